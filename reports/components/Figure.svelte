<!-- A chart's title and a line on how to read it, around the guard of Show. -->
<script>
	import Show from './Show.svelte';

	export let data;
	export let title;
	export let how;
	export let empty;
	export let height;
</script>

<figure class="mb-4 mt-2 min-w-0 sm:pr-4">
	<figcaption>
		<p class="text-sm font-semibold text-base-heading">{title}</p>
		<p class="text-sm text-base-content-muted">{how}</p>
	</figcaption>
	<Show {data} {empty} {height} let:rows><slot rows={Array.from(rows)} /></Show>
</figure>
