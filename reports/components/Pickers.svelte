<!--
	A row of pickers from bundled/choices.sql. Each sets inputs.NAME to a key, and keeps it in the
	address. Only a listed key is taken from the address, so nothing else can reach a page's SQL.
-->
<script>
	import { onMount, tick } from 'svelte';
	import { getInputContext } from '@evidence-dev/sdk/utils/svelte';
	import choices from './choices.json';

	/** The pickers' names, with spaces between. */
	export let names;
	/** Whether the horizons include the decision windows. */
	export let withWindows = false;

	const inputs = getInputContext();
	const pickers = names.split(' ').map((name) => ({
		name,
		title: name.split('_').at(-1),
		options: choices.filter((choice) => choice.picker === name && (withWindows || !choice.is_window))
	}));

	// A page must start on its defaults, as those are the results that it was built with.
	for (const { name, options } of pickers) $inputs[name] = options[0]?.key ?? 'none';

	onMount(async () => {
		await tick();
		const asked = new URLSearchParams(location.search);
		for (const { name, options } of pickers) {
			if (options.some(({ key }) => key === asked.get(name))) $inputs[name] = asked.get(name);
		}
	});

	function pick(name, key) {
		$inputs[name] = key;
		const address = new URL(location.href);
		address.searchParams.set(name, key);
		history.replaceState(history.state, '', address);
	}
</script>

<div class="mb-5 mt-4 grid grid-cols-2 gap-3 sm:flex sm:flex-wrap">
	{#each pickers.filter(({ options }) => options.length) as { name, title, options }}
		<label class="flex flex-col gap-1 text-xs">
			<span class="capitalize text-base-content-muted">{title}</span>
			<select
				{name}
				class="h-9 w-full rounded-md border border-base-300 bg-base-100 px-2 text-sm sm:w-48"
				style:appearance="auto"
				on:change={(event) => pick(name, event.target.value)}
			>
				{#each options as { key, label }}
					<option value={key} selected={key === $inputs[name]}>{label}</option>
				{/each}
			</select>
		</label>
	{/each}
</div>
