from gridscore.stats.calibration import simulate_references


def model(dbt, session):
    counts = dbt.ref("int_member_counts").filter("n_members > 0")
    sizes = counts.project("n_members").distinct().fetchall()
    return simulate_references(size for (size,) in sizes)
