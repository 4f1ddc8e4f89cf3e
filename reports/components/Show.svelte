<!-- Its contents once a query has rows, which they get as `rows`. With none, the `empty` text. -->
<script>
	import { QueryLoad } from '@evidence-dev/core-components';
	import builds from './about.json';

	export let data;
	export let empty = '';
	export let height = 120;
	/** Whether --no-observations removes these rows. */
	export let needsObservations = false;

	const isWithheld = needsObservations && builds[0]?.has_observations === false;
	$: message = isWithheld ? 'This is not shown, because this site leaves out observations.' : empty;
</script>

<QueryLoad {data} {height} let:loaded>
	<svelte:fragment slot="skeleton">
		<div aria-busy="true" class="my-2 animate-pulse rounded-md bg-base-200" style:height="{height}px" />
	</svelte:fragment>
	<svelte:fragment slot="empty">
		{#if message}
			<p role="note" class="my-3 rounded-md bg-base-200 p-3 text-sm text-base-content-muted">{message}</p>
		{/if}
	</svelte:fragment>
	<p slot="error" let:loaded role="alert" class="text-sm text-negative">{loaded.error.message}</p>
	<slot rows={loaded} />
</QueryLoad>
