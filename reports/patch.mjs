import { readFileSync, writeFileSync } from 'node:fs';

function replace(name, text, replacement) {
	const file = `node_modules/@evidence-dev/universal-sql/src/client-duckdb/${name}`;
	const code = readFileSync(file, 'utf8');
	const patched = code.replace(text, replacement);
	if (patched === code) throw new Error(`${file} no longer has: ${text}`);
	writeFileSync(file, patched);
}

// Later versions of duckdb-wasm fetch their Parquet reader from another host. The pinned one has
// it built in, but refuses two settings with which Evidence asks for that version's own behaviour.
for (const name of ['node.js', 'browser.js']) {
	for (const setting of ['ieee_floating_point_ops = false', 'old_implicit_casting = true']) {
		replace(name, `await connection.query('SET ${setting};');`, '');
	}
}

// Creating a source's view downloads it, and Evidence creates them all before any query runs.
// Wait until a query names the source, so that no page pays for another's data.
replace('browser.js', 'let initializing = false;', '$&\nconst views = new Map();');
replace(
	'browser.js',
	/await connection\.query\(\s*(?=`CREATE OR REPLACE VIEW)/,
	'views.set(table, '
);
replace(
	'browser.js',
	'// Now we can safely execute our query',
	`for (const word of new Set(sql.match(/\\w+/g))) {
		if (typeof views.get(word) === 'string') views.set(word, connection.query(views.get(word)));
		await views.get(word);
	}`
);
