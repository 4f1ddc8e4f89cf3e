<!-- What a page says, from a query of one row: headline, detail and concern (0, 1 or 2). -->
<script>
	import Show from './Show.svelte';

	export let data;
	export let empty;

	const colours = ['#0d9488', '#a1a1aa', '#ea7317'];
</script>

<Show {data} {empty} height={96} let:rows>
	<div id="takeaway" class="my-3 break-words rounded-md border-l-4 bg-base-200 px-4 py-3" style:border-color={colours[rows[0].concern]}>
		<p class="text-lg font-semibold leading-snug text-base-heading">{rows[0].headline}</p>
		<p class="mt-1 text-base">{rows[0].detail ?? ''}</p>
	</div>
</Show>
