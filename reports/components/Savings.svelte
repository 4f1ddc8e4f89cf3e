<!-- Rows of the source `costs`, under the period and prices of each fold and kind among them. -->
<script>
	import { Column } from '@evidence-dev/core-components';
	import Show from './Show.svelte';
	import Table from './Table.svelte';

	export let data;
	export let empty;

	const listBases = (rows) => [
		...new Set(rows.map((row) => `${row.kind_label}, fold ${row.fold_id}. ${row.basis}`))
	];
</script>

<Show {data} height={20} let:rows>
	{#each listBases(rows) as basis}
		<p class="my-2 break-words text-sm text-base-content-muted">{basis}</p>
	{/each}
</Show>

<Table {data} {empty}>
	<Column id="experiment_name" title="Forecast" />
	<Column id="fold_id" title="Fold" />
	<Column id="kind_label" title="Kind" />
	<Column id="total_cost_gbp" title="Total cost" fmt="gbp0" />
	<Column id="net_saving_gbp" title="Net saving" fmt="gbp0" />
	<Column id="net_saving_ci_low" title="From" colGroup="95% interval" fmt="gbp0" />
	<Column id="net_saving_ci_high" title="To" colGroup="95% interval" fmt="gbp0" />
	<Column id="finding" title="Finding" />
	<Column id="procurement_level" title="Level" fmt="num2" />
</Table>

<Show {data} height={20} let:rows>
	{#each rows.filter((row) => row.note) as row}
		<p class="my-1 break-words text-sm text-base-content-muted">
			{row.experiment_name} ({row.kind_label}, fold {row.fold_id}): {row.note}
		</p>
	{/each}
</Show>
