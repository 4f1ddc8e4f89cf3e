<!-- A week of the source fan_charts, joined to its series' units and limits. -->
<script>
	import { ECharts } from '@evidence-dev/core-components';

	export let rows;

	const [teal, orange, grey] = ['#14b8a6', '#ea7317', '#8b8b94'];
	const utc = (time) => new Date(time).toUTCString().slice(0, 22);
	const number = (value) => (value == null ? '–' : value.toFixed(2));

	function line(name, value, color, style = {}) {
		const data = Array.from(rows, (row) => [row.valid_time, value(row)]);
		const lineStyle = { width: 1.5 };
		return { name, data, color, lineStyle, type: 'line', showSymbol: data.length < 15, ...style };
	}

	// A band is its width, stacked on its unseen lower edge.
	function band(low, high, opacity) {
		const name = `${low}–${high}`;
		const width = (row) => (row[low] == null || row[high] == null ? null : row[high] - row[low]);
		const style = { stack: name, stackStrategy: 'all', showSymbol: false, lineStyle: { opacity: 0 } };
		return [
			line('', (row) => row[low], teal, style),
			line(name, width, teal, { ...style, areaStyle: { opacity }, itemStyle: { opacity: 2 * opacity } })
		];
	}

	function limit(name, value, color, type) {
		const style = { showSymbol: false, lineStyle: { width: 1, type, color } };
		return value == null ? [] : [line(name, () => value, color, style)];
	}

	// Only numbers and times go in here, as a tooltip is HTML.
	function describe([{ dataIndex }]) {
		const row = rows[dataIndex];
		return [
			`<b>${utc(row.valid_time)} UTC</b>`,
			`Observation: ${number(row.observed)}`,
			`Median: ${number(row.p50)}`,
			`p5 to p95: ${number(row.p5)} to ${number(row.p95)}`,
			`Run of ${utc(row.origin)}`
		].join('<br>');
	}

	$: series = rows[0];
	$: lines = [
		line('Observation', (row) => row.observed, grey, { z: 5 }),
		line('Median', (row) => row.p50, teal, { z: 4 }),
		...band('p20', 'p80', 0.28),
		...band('p10', 'p90', 0.18),
		...band('p5', 'p95', 0.12),
		...limit('Historical P90', series.historical_p90, grey, 'dotted'),
		...limit('Historical P98', series.historical_p98, grey, 'dashed'),
		...limit('Historical P99', series.historical_p99, grey, 'solid'),
		...limit('Firm rating', series.firm_limit, orange, 'solid')
	];
	$: config = {
		useUTC: true,
		animation: false,
		grid: { left: 4, right: 12, top: 32, bottom: 102, containLabel: true },
		legend: {
			show: true,
			top: 308,
			textStyle: { padding: [0, 0, 0, 2] },
			type: 'plain',
			selectedMode: false,
			itemWidth: 22,
			data: lines
				.filter(({ name }) => name)
				.map(({ name, areaStyle }) => ({
					name,
					icon: areaStyle ? 'rect' : 'inherit',
					...(areaStyle ? {} : { itemStyle: { opacity: 0 } })
				}))
		},
		tooltip: { trigger: 'axis', confine: true, formatter: describe },
		xAxis: { type: 'time', axisLabel: { formatter: '{ee} {d} {MMM}\n{yyyy}', hideOverlap: true }, minInterval: 864e5 },
		yAxis: { type: 'value', scale: true, name: series.units, splitLine: { show: false } },
		series: lines
	};
</script>

{#key config}
	<ECharts {config} data={rows} height="386px" seriesColors={{ Observation: 'base-heading' }} />
{/key}
