<!--
	A chart of columns against the column x, with a line on how to read it. A column's name is its
	label. The first must have values, and any other without them is left out. The columns low and
	high, if filled, are shaded.
-->
<script>
	import { ECharts } from '@evidence-dev/core-components';
	import Figure from './Figure.svelte';

	export let data;
	export let title;
	export let how;
	export let empty;
	/** Draws only the rows with this value in their column `chart`, so that one query serves many. */
	export let chart = undefined;
	/** The columns to draw as bars, as lines and as large dots. */
	export let bars = [];
	export let lines = [];
	export let dots = [];
	/** The column to draw dashed. `x` gives the diagonal. */
	export let dashed = undefined;
	/** The labels of x = 0, 1, 2 and so on. */
	export let categories = undefined;
	export let xTitle = '';
	export let yTitle = '';
	/** Keys of `formats`. */
	export let xFormat = 'percent';
	export let yFormat = 'percent';
	export let xRange = [];
	export let yRange = [];

	const colours = ['#14b8a6', '#ea7317', '#818cf8'];
	// The third line lies lowest, and is wide enough to show under the others.
	const widths = [2, 2, 5];
	const grey = '#8b8b94';
	const inStyle = (style) => new Intl.NumberFormat('en-GB', { maximumSignificantDigits: 3, ...style }).format;
	const formats = {
		number: inStyle({}),
		percent: inStyle({ style: 'percent' }),
		gbp: inStyle({ style: 'currency', currency: 'GBP', notation: 'compact' }),
		time: (time) => new Date(time).toUTCString().slice(0, 22) + ' UTC'
	};
	const isTime = xFormat === 'time';

	const has = (rows, column) => rows.some((row) => row[column] != null);
	const columns = [...bars, ...lines];
	const chosen = (rows) =>
		rows.filter((row) => row.chart === chart && row.x != null && (isTime || columns.some((name) => row[name] != null)));

	function band(rows) {
		const edge = (column) => rows.filter((row) => row[column] != null).map((row) => [row.x, row[column]]);
		const data = [...edge('low'), ...edge('high').reverse()];
		const style = { fill: grey, opacity: 0.25 };
		const renderItem = ({ dataIndex }, { coord }) =>
			dataIndex ? null : { type: 'polygon', shape: { points: data.map(coord) }, style };
		return { type: 'custom', data, renderItem, silent: true, clip: true, tooltip: { show: false } };
	}

	function series(rows) {
		const draw = (name, style) => ({
			name,
			// A gap in time is drawn as a gap.
			data: rows.filter((row) => isTime || row[name] != null).map((row) => [row.x, row[name]]),
			encode: { x: 0, y: 1, tooltip: 1 },
			...style
		});
		const line = { type: 'line', symbol: 'circle', symbolSize: 5, showSymbol: rows.length < 35 };
		const dash = { type: 'line', color: grey, symbol: 'none', lineStyle: { type: 'dashed', width: 1.5 } };
		const diagonal = { ...dash, data: [[0, 0], [1, 1]], tooltip: { show: false } };
		return [
			...bars.map((name, index) => draw(name, { type: 'bar', color: colours[index], barCategoryGap: categories ? '35%' : '12%' })),
			...lines.map((name, index) => draw(name, { ...line, color: colours[bars.length + index], z: 6 - index, lineStyle: { width: widths[index] } })),
			...dots.map((name) => draw(name, { type: 'scatter', color: grey, symbol: 'diamond', symbolSize: 14, z: 7 })),
			...(dashed ? [dashed === 'x' ? diagonal : draw(dashed, dash)] : [])
		].filter(({ data }) => data.some(([, y]) => y != null));
	}

	function xAxis(rows) {
		const named = { name: xTitle, nameLocation: 'middle', nameGap: 26, splitLine: { show: false }, axisLine: { onZero: false } };
		if (categories) return { ...named, type: 'category', data: categories, axisLabel: { interval: 0 } };
		const axisPointer = { label: { formatter: ({ value }) => formats[xFormat](value) } };
		if (isTime) {
			return { ...named, axisPointer, type: 'time', minInterval: 864e5, axisLabel: { formatter: '{d} {MMM}', hideOverlap: true } };
		}
		const axisLabel = { formatter: formats[xFormat], hideOverlap: true };
		let [min, max] = xRange;
		if (bars.length && min === undefined) {
			// Leave room for the outer halves of the end bars.
			const [first, last] = [rows[0].x, rows.at(-1).x];
			const room = (last - first) / (rows.length - 1) || 0.01;
			[min, max] = [first - 0.6 * room, last + 0.6 * room];
			Object.assign(axisLabel, { showMinLabel: false, showMaxLabel: false });
		}
		return { ...named, axisPointer, axisLabel, type: 'value', min, max, minInterval: xFormat === 'number' ? 1 : 0 };
	}

	function config(rows) {
		const drawn = series(rows);
		const names = drawn.map(({ name }) => name).filter(Boolean);
		// Four names take two lines on a phone.
		const legendHeight = names.length > 3 ? 44 : names.length > 1 ? 24 : 0;
		const valueFormatter = (value) => (value == null ? '–' : formats[yFormat](value));
		return {
			useUTC: true,
			animation: false,
			grid: { left: 4, right: 18, top: 30, bottom: legendHeight + (xTitle ? 26 : 8), containLabel: true },
			legend: { show: legendHeight > 0, data: names, top: 300 - legendHeight, padding: 4, type: 'plain', itemWidth: 18, textStyle: { padding: [0, 0, 0, 2] } },
			tooltip: { trigger: 'axis', confine: true, axisPointer: { axis: 'x' }, valueFormatter },
			xAxis: xAxis(rows),
			yAxis: {
				type: 'value',
				name: yTitle,
				nameTextStyle: { align: 'left' },
				min: yRange[0],
				max: yRange[1],
				axisLine: { show: false, onZero: false },
				axisTick: { show: false },
				axisLabel: { formatter: formats[yFormat] }
			},
			series: has(rows, 'low') ? [...drawn, band(rows)] : drawn
		};
	}
</script>

<Figure {data} {title} {how} {empty} height={300} let:rows>
	{#if has(chosen(rows), columns[0])}
		<ECharts config={config(chosen(rows))} data={rows} height="300px" />
	{:else}
		<p role="note" class="my-3 rounded-md bg-base-200 p-3 text-sm text-base-content-muted">{empty}</p>
	{/if}
</Figure>
