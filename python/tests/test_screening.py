"""The rules that find faulty observations, on simulated series."""

from collections import defaultdict

import numpy as np
import pytest

from gridscore.stats.screening.batches import screen_series
from gridscore.stats.screening.faults import Fault, find_faults, find_later_faults

DAY = 48
SIZE = 200 * DAY
TIMES = 1_700_006_400 + 1800 * np.arange(SIZE)
HOURS = TIMES / 3600 % 24
INTERVAL = slice(100 * DAY + 7, 103 * DAY + 7)


@pytest.fixture(params=range(3))
def generator(request):
    return np.random.default_rng(request.param)


def draw_weather(generator):
    """Return standard normal values that are correlated over about a day."""
    return np.interp(np.arange(SIZE) / DAY, np.arange(201), generator.normal(0, 1.2, 201))


def draw_demand(generator):
    cycle = 5 * np.cos(2 * np.pi * (HOURS - 18) / 24)
    return 20 + cycle + 2 * draw_weather(generator) + generator.normal(0, 0.5, SIZE)


def draw_solar(generator):
    return np.maximum(-np.cos(2 * np.pi * HOURS / 24), 0) * generator.uniform(5, 10, SIZE)


def draw_wind(generator):
    return np.clip(5 + 4 * draw_weather(generator) + generator.normal(0, 0.3, SIZE), 0, 10)


def draw_dispatches(generator, idle_power, length):
    power = idle_power + np.zeros(SIZE)
    for start in generator.integers(0, SIZE - length, 4):
        power[start : start + length] = 20
    return power


def replace(power, rows, values):
    power = power.copy()
    power[rows] = values(power[rows]) if callable(values) else values
    return power


def list_faults(faults):
    return {Fault(code): np.flatnonzero(faults == code).tolist() for code in set(faults) if code}


def list_indexes(rows):
    return np.arange(SIZE)[rows].tolist()


@pytest.mark.parametrize(
    ("fault", "rows", "values"),
    [
        (Fault.SENTINEL, slice(5, None, 300), -9999),
        (Fault.SENTINEL, slice(0, 150 * DAY), 65535),
        (Fault.SENTINEL, INTERVAL, float(np.float32(-999.9))),
        (Fault.SENTINEL, [500], -9999 * 1e-3),
        (Fault.SPIKE, [500], 1e9),
        (Fault.SPIKE, [0, 700, SIZE - 1], [400, -300, 250]),
        (Fault.SPIKE, slice(500, 520), lambda power: 1000 * power),
        (Fault.SPIKE, INTERVAL, 777),
        (Fault.STUCK, slice(500, 508), 17.3),
        (Fault.STUCK, slice(60 * DAY, None), 17.3),
        (Fault.STUCK, INTERVAL, 1),
        (Fault.STUCK, slice(60 * DAY, 90 * DAY), 35),
        (Fault.FALSE_ZERO, slice(5, None, 100), 0),
        (Fault.FALSE_ZERO, slice(0, 45 * DAY), 0),
        (Fault.FALSE_ZERO, slice(90 * DAY, None), lambda power: 1e-4 * np.sin(1e3 * power)),
        (Fault.SIGN_FLIP, slice(40 * DAY + 7, None), np.negative),
        (Fault.SIGN_FLIP, slice(100 * DAY + 7, 106 * DAY), np.negative),
        (Fault.SIGN_FLIP, slice(0, 6 * DAY), np.negative),
    ],
)
def test_fault_in_demand_is_found_exactly(generator, fault, rows, values):
    power = replace(draw_demand(generator), rows, values)
    assert list_faults(find_faults(TIMES, power)) == {fault: list_indexes(rows)}


def test_interpolation_keeps_end_points(generator):
    power = replace(draw_demand(generator), INTERVAL, np.linspace(17, 22, 3 * DAY))
    expected = {Fault.INTERPOLATED: list_indexes(INTERVAL)[1:-1]}
    assert list_faults(find_faults(TIMES, power)) == expected
    assert list_faults(find_faults(TIMES, power.round(3))) == expected


def test_solar_stuck_through_nights_is_found(generator):
    power = replace(draw_solar(generator), INTERVAL, 4.2)
    assert list_faults(find_faults(TIMES, power)) == {Fault.STUCK: list_indexes(INTERVAL)}


def test_only_long_zero_run_is_false_where_flow_reverses(generator):
    power = replace(replace(draw_demand(generator) - 15, INTERVAL, 0), [50, 900], 0)
    assert list_faults(find_faults(TIMES, power)) == {Fault.FALSE_ZERO: list_indexes(INTERVAL)}


def test_noise_about_zero_is_dead_meter(generator):
    assert (find_faults(TIMES, generator.normal(0, 1e-4, SIZE)) == Fault.DEAD_METER).all()


REAL_SERIES = {
    "overload": lambda g: replace(draw_demand(g), INTERVAL, lambda power: power + 50),
    "brief overload": lambda g: replace(draw_demand(g), [500], 90),
    "saturated meter": lambda g: replace(draw_demand(g), INTERVAL, 60),
    "linear overload": lambda g: replace(draw_demand(g), INTERVAL, np.linspace(20, 60, 3 * DAY)),
    "overload to 999 kW": lambda g: replace((20 * draw_demand(g)).round(), [500], 999),
    "9999 MW in range": lambda g: replace((500 * draw_demand(g)).round(), [500], 9999),
    "load transfer": lambda g: replace(draw_demand(g), INTERVAL, lambda power: power / 10),
    "reverse flow": lambda g: replace(draw_demand(g), slice(90 * DAY + 9, None), lambda x: x - 40),
    "coarse quantisation": lambda g: (draw_demand(g) / 8).round(),
    "solar": draw_solar,
    "solar outage": lambda g: replace(draw_solar(g), slice(50 * DAY, 90 * DAY), 0),
    "solar that imports": lambda g: replace(draw_solar(g), slice(50 * DAY, 90 * DAY), 0) - 0.02,
    "wind at its rating": lambda g: replace(draw_wind(g), slice(50 * DAY, 60 * DAY), 10),
    "wind at a setpoint": lambda g: replace(draw_wind(g), np.arange(SIZE) % 2000 < 30, 6),
    "baseload outage": lambda g: replace(g.normal(10, 0.1, SIZE), INTERVAL, 0),
    "idle generator": lambda g: draw_dispatches(g, 0, 8),
    "idle generator with noise": lambda g: draw_dispatches(g, g.normal(0, 1e-3, SIZE), 1),
    "idle battery": lambda g: replace(draw_demand(g) - 20, slice(50 * DAY, 70 * DAY), 0),
    "frequency response": lambda g: g.normal(0, 1, SIZE),
    "household in MW": lambda g: draw_demand(g) / 4e4,
    "nation in W": lambda g: draw_demand(g) * 1e9,
    "zero": lambda g: np.zeros(SIZE),
    "constant": lambda g: np.full(SIZE, 7.0),
    "staircase": lambda g: np.repeat([5.0, 7, 6, 9], SIZE // 4),
    "steepening staircase": lambda g: np.repeat(np.cumsum([2.0] * 50 + [50.0] * 150), DAY),
    "ramp": lambda g: np.arange(SIZE) / 100,
}


@pytest.mark.parametrize("name", REAL_SERIES)
def test_real_behaviour_is_kept(generator, name):
    assert list_faults(find_faults(TIMES, REAL_SERIES[name](generator))) == {}


def test_short_series_loses_only_impossible_values(generator):
    power = replace(draw_demand(generator), [3, 5, 7, 9], [-9999, 1e9, 500, 0])
    power[100:200] = 17.3
    short, long = slice(14 * DAY - 1), slice(14 * DAY)
    impossible = {Fault.SENTINEL: [3], Fault.SPIKE: [5]}
    assert list_faults(find_faults(TIMES[short], power[short])) == impossible
    assert list_faults(find_faults(TIMES[long], power[long])) == {
        Fault.SENTINEL: [3],
        Fault.SPIKE: [5, 7],
        Fault.FALSE_ZERO: [9],
        Fault.STUCK: list(range(100, 200)),
    }


@pytest.mark.parametrize("power", [[1.0], [0.0, 0.0], [-9999.0], [1e12, 2e12], [-9999.0] * 999])
def test_degenerate_series_loses_only_sentinels(power):
    faults = find_faults(TIMES[: len(power)], np.array(power))
    assert faults.tolist() == [Fault.SENTINEL * (value == -9999) for value in power]


@pytest.mark.parametrize("history_days", [0, 5, 60])
def test_later_faults_stay_when_days_are_appended(generator, history_days):
    power = replace(draw_demand(generator), INTERVAL, 17.3)
    # Zeros become the series' habit, which must not excuse the earlier one.
    power[[90 * DAY, *range(150 * DAY, SIZE, 3)]] = 0
    is_history = np.arange(SIZE) < history_days * DAY
    before = find_later_faults(TIMES[: 110 * DAY], power[: 110 * DAY], is_history[: 110 * DAY])
    assert list_faults(np.pad(before, (history_days * DAY, 0))) == {
        Fault.FALSE_ZERO: [90 * DAY],
        Fault.STUCK: list_indexes(INTERVAL),
    }
    assert (find_later_faults(TIMES, power, is_history)[: len(before)] == before).all()


def screen(power, is_reserved=False, may_be_idle=False, **events):
    is_reserved = np.broadcast_to(is_reserved, SIZE)
    columns = {
        "time": TIMES.astype("datetime64[s]").astype("datetime64[us]"),
        "power": power,
        "is_history": ~is_reserved,
        "is_reserved": is_reserved,
        "may_be_idle": np.full(SIZE, may_be_idle),
    }
    spans = {name: [tuple(TIMES[[r.start, r.stop]] * 10**6)] for name, r in events.items()}
    return list_faults(screen_series(columns, defaultdict(list, spans)))


def test_reserved_observations_do_not_affect_others(generator):
    power, is_reserved = draw_demand(generator), np.arange(SIZE) >= 150 * DAY
    # A run across the boundary, and reserved values that would make the spike ordinary.
    power[150 * DAY - 3 : 151 * DAY] = 17.3
    power[160 * DAY :] *= 30
    power[500] = 400
    assert screen(power, is_reserved) == {
        Fault.SPIKE: [500],
        Fault.STUCK: list(range(150 * DAY, 151 * DAY)),
    }


def test_zeros_are_real_for_plant_and_during_switching(generator):
    power = replace(draw_demand(generator), INTERVAL, 0)
    assert screen(power) == {Fault.FALSE_ZERO: list_indexes(INTERVAL)}
    assert screen(power, may_be_idle=True) == {}
    assert screen(power, switching=INTERVAL) == screen(power, load_shift=INTERVAL) == {}


def test_bad_data_event_hides_fault_from_rules(generator):
    rows = slice(50 * DAY, 90 * DAY)
    power = replace(draw_demand(generator), rows, np.negative)
    assert screen(power, bad_data=rows) == {Fault.BAD_DATA: list_indexes(rows)}
