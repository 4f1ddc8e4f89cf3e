<script>
	import '@evidence-dev/tailwind/fonts.css';
	import '../app.css';
	import { onMount } from 'svelte';
	import { EvidenceDefaultLayout } from '@evidence-dev/core-components';
	import assumed from '$lib/assumed.json';
	import builds from '$lib/about.json';
	import suspects from '$lib/suspects.json';

	export let data;

	const [about] = builds;

	// Tells a browser test that the page is live and its database has loaded.
	let isReady = false;
	onMount(() => data.__db.load().then(() => (isReady = true)));
</script>

<EvidenceDefaultLayout
	{data}
	title="gridscore"
	homePageName="Leaderboard"
	maxWidth={1500}
	builtWithEvidence={false}
	hideBreadcrumbs
	hideTOC
	neverShowQueries
>
	<div slot="content">
		{#if about?.is_simulated}
			<p class="mb-3 inline-block rounded-md border border-warning/50 bg-warning/10 px-2 py-1 text-xs">
				<strong>Simulated data.</strong> It says nothing about any real network or forecaster.
			</p>
		{/if}
		{#if about && !about.has_observations}
			<p id="no-observations" class="mb-3 inline-block rounded-md border border-base-300 bg-base-200 px-2 py-1 text-xs">
				<strong>Observations are left out,</strong> with every value in a series' own units that could reveal one.
			</p>
		{/if}
		{#each suspects as suspect}
			<p class="leakage mb-3 break-words rounded-md border border-negative/50 bg-negative/10 px-2 py-1 text-xs">
				<strong>“{suspect.experiment_name}” is suspected of leakage,</strong> so do not rely on its scores. {suspect.leakage_evidence}
			</p>
		{/each}
		{#if assumed.length}
			<p class="assumed mb-3 break-words text-xs text-base-content-muted">
				<strong>Assumed origins: {assumed.map((row) => `“${row.experiment_name}”`).join(', ')}.</strong>
				{assumed[0].origin_caveat}
			</p>
		{/if}
		<slot />
		{#if about}
			<footer data-ready={isReady} class="mt-10 break-words border-t border-base-300 pt-3 text-xs text-base-content-muted">
				{#if about.data_credit}<p>{about.data_credit}</p>{/if}
				<p>Scored {about.built_at} by gridscore {about.product_version}. Epoch {about.epoch_id}.</p>
			</footer>
		{/if}
	</div>
</EvidenceDefaultLayout>

<style>
	:global([data-theme='dark']) {
		color-scheme: dark;
	}

	/* A long name wraps, so that the scores beside it stay in view. */
	div :global(td a) {
		display: inline-block;
		width: max-content;
		max-width: min(22rem, 28vw);
		white-space: normal;
		overflow-wrap: anywhere;
	}
</style>
