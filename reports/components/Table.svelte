<!-- A DataTable that allows for no rows. It has no download: a spreadsheet would run a name that starts with "=". -->
<script>
	import { DataTable } from '@evidence-dev/core-components';
	import Show from './Show.svelte';

	export let data;
	export let empty = '';
	export let needsObservations = false;
</script>

<Show {data} {empty} {needsObservations} let:rows>
	<DataTable data={rows} rows={25} downloadable={false} wrapTitles={true} formatColumnTitles={false} {...$$restProps}>
		<slot />
	</DataTable>
</Show>
