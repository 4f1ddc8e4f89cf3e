<!--
	A forest plot of rows of label and value, and optionally low, high, note and is_chosen.
	It is plain HTML, so it needs no script to show, and long names wrap.
-->
<script>
	import Figure from './Figure.svelte';

	export let data;
	export let title;
	export let how;
	export let empty;
	export let unit = '';
	export let higherIsBetter = false;

	const [teal, orange, grey] = ['#14b8a6', '#ea7317', '#8b8b94'];
	// A long plot starts folded to its two ends.
	const [head, tail, longest] = [15, 5, 25];
	let isUnfolded = false;

	function colour({ value, low, high }) {
		if (low === undefined) [low, high] = [value, value];
		if (low == null || (low <= 0 && high >= 0)) return grey;
		return low > 0 === higherIsBetter ? teal : orange;
	}

	function lines(rows, isUnfolded) {
		const ends = rows.flatMap(({ value, low, high }) => [value ?? 0, low ?? 0, high ?? 0]);
		const [min, max] = [Math.min(0, ...ends), Math.max(0, ...ends)];
		// The middling row sets the digits, so one wide interval cannot round the others to nothing.
		const sizes = rows.map(({ value, low, high }) => Math.max(...[value, low, high].map((end) => Math.abs(end ?? 0))));
		const size = sizes.sort((a, b) => a - b)[Math.floor(rows.length / 2)] || Math.max(-min, max) || 1;
		const digits = Math.min(4, Math.max(1, 2 - Math.floor(Math.log10(size))));
		const toOffset = (value) => 3 + (94 * (value - min)) / (max - min || 1);
		const text = (value) => (value > 0 ? '+' : '') + value.toFixed(digits);
		const isFolded = !isUnfolded && rows.length > longest;
		return rows.map((row, index) => ({
			...row,
			colour: colour(row),
			zero: toOffset(0),
			dot: toOffset(row.value),
			from: toOffset(row.low ?? row.value),
			to: toOffset(row.high ?? row.value),
			estimate: row.value == null ? '–' : text(row.value) + unit,
			interval: row.low == null ? '' : `${text(row.low)} to ${text(row.high)}`,
			isHidden: isFolded && index >= head && index < rows.length - tail && !row.is_chosen,
			startsFold: isFolded && index === head
		}));
	}
</script>

<Figure {data} {title} {how} {empty} height={200} let:rows>
	<ul class="forest mt-2 text-sm" class:has-intervals={rows[0].low !== undefined}>
		{#each lines(rows, isUnfolded) as line}
			{#if line.startsFold}
				<li><button class="py-1 text-left text-primary" on:click={() => (isUnfolded = true)}>Show all {rows.length}</button></li>
			{/if}
			{#if !line.isHidden}
				<li class="border-b border-base-200" class:font-semibold={line.is_chosen}>
					<span class="name">{line.label} <small class="text-base-content-muted">{line.note ?? ''}</small></span>
					<span class="track" aria-hidden="true">
						<span class="zero" style:left="{line.zero}%" />
						{#if line.value != null}
							<span class="range" style:left="{line.from}%" style:width="{line.to - line.from}%" style:background={line.colour} />
							<span class="dot" style:left="{line.dot}%" style:background={line.colour} />
						{/if}
					</span>
					<span class="numbers"><span class="estimate">{line.estimate}</span> <small class="interval text-base-content-muted">{line.interval}</small></span>
				</li>
			{/if}
		{/each}
	</ul>
</Figure>

<style>
	ul {
		container-type: inline-size;
		--numbers: 4rem;
	}
	ul.has-intervals {
		--numbers: 10.5rem;
	}
	li {
		display: grid;
		grid-template: 'name numbers' 'track track' 1rem / minmax(0, 1fr) auto;
		align-items: center;
		column-gap: 0.75rem;
	}
	@container (min-width: 28rem) {
		li {
			grid-template: 'name track numbers' minmax(1.6rem, auto) / min(21rem, 34%) minmax(0, 1fr) var(--numbers);
		}
		.has-intervals .interval {
			display: inline-block;
			min-width: 6.25rem;
		}
	}
	.name {
		grid-area: name;
		overflow-wrap: anywhere;
	}
	.numbers {
		grid-area: numbers;
		text-align: right;
		white-space: nowrap;
		font-variant-numeric: tabular-nums;
	}
	.track {
		grid-area: track;
		position: relative;
		align-self: stretch;
	}
	.track span {
		position: absolute;
		top: 50%;
		print-color-adjust: exact;
	}
	.zero {
		height: 100%;
		border-left: 1px solid #8b8b94;
		translate: 0 -50%;
	}
	.range {
		height: 2px;
		translate: 0 -50%;
	}
	.dot {
		width: 9px;
		height: 9px;
		border-radius: 50%;
		translate: -50% -50%;
	}
</style>
