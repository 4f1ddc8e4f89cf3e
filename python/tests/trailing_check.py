"""Run a build's check `must_not_trail` again with another tolerance, which needs no new build."""

from harness import Build

CHECK = "no_experiment_trails_its_baseline"


def list_shortfalls(out_dir, tolerance):
    [path] = out_dir.glob(f".work/target/compiled/**/{CHECK}.sql")
    settings = f"(select '{tolerance}' as must_not_trail_tolerance)"
    sql = path.read_text("utf-8").replace('"work"."main"."stg_settings"', settings)
    return sorted(Build(out_dir, []).query(sql).shortfall)
