"""The simulated meters.

An observation is an increasing function of a hidden standard normal state. The function holds all
that the experiments know (calendar, temperature, sun, planned switching), and the state all that
they must forecast. So a distribution for the state gives an exact distribution for the observation.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridscore.demo import climate
from gridscore.demo.noise import Values, draw_autocorrelated

Indices = NDArray[np.int64]
# Power as a share of the meter's size, given indices into TIMES and the states there.
Shape = Callable[[Indices, Values], Values]


def _make_gaussian_peak(hour: float, width_hours: float) -> NDArray[Any]:
    return np.asarray(np.exp(-0.5 * ((climate.LOCAL_HOUR - hour) / width_hours) ** 2))


def make_demand_shape(business_share: float) -> Shape:
    """Homes peak in the evening, businesses close on days off, and both heat in the cold."""
    homes = (
        0.38
        + 0.2 * _make_gaussian_peak(8, 1.5)
        + 0.15 * _make_gaussian_peak(13, 3)
        + 0.42 * _make_gaussian_peak(18.5, 2.2)
    )
    opening = np.select([climate.IS_HOLIDAY, climate.IS_WEEKEND], [0.1, 0.35], 1)
    businesses = 0.35 + 0.55 * opening * _make_gaussian_peak(12.5, 3.8)
    heating = 1 + 0.018 * np.maximum(15 - climate.TEMPERATURE_C, 0)
    profile = (heating * (homes + business_share * (businesses - homes))).astype(np.float32)
    return lambda indices, state: profile[indices] * np.exp(0.08 * state)


def compute_solar_shape(indices: Indices, state: Values) -> Values:
    return np.asarray(climate.CLEAR_SKY_WM2[indices] / 1000 * climate.compute_clearness(state))


def make_wind_shape() -> Shape:
    season = (0.25 * climate.WINTER - 0.45).astype(np.float32)
    return lambda indices, state: 0.5 + 0.5 * np.tanh(season[indices] + 0.7 * state)


def make_exporter_shape() -> Shape:
    """A village behind a solar farm several times its size. A low state is a clear sky."""
    village = make_demand_shape(business_share=0.1)
    return lambda indices, state: (
        0.3 * village(indices, state) - compute_solar_shape(indices, -state)
    )


def make_battery_shape() -> Shape:
    """Charges at night, and discharges in a short evening spike that exposes timing errors."""
    schedule = (1.4 * _make_gaussian_peak(17.5, 0.8) - 0.7 * _make_gaussian_peak(3, 1.3)).astype(
        np.float32
    )
    return lambda indices, state: np.tanh(schedule[indices] + 0.15 * state)


class Event(NamedTuple):
    event_type: str
    start_time: str
    end_time: str
    power_factor: float = 1


@dataclass(frozen=True)
class Meter:
    time_series_id: int
    name: str
    kind: str
    size_mw: float
    shape: Shape
    units: str = "MW"
    substation_type: str | None = None
    is_generator: bool = False
    # 1 where high power strains the network, and -1 where low power does.
    direction_sign: int = 1
    firm_rating_mw: float | None = None
    # The correlation of the meter's state with the region's sky.
    sky_correlation: float = 0
    events: tuple[Event, ...] = ()

    @cached_property
    def state(self) -> Values:
        own = draw_autocorrelated(f"state of {self.name}", len(climate.TIMES))
        mixed = self.sky_correlation * climate.SKY + (1 - self.sky_correlation**2) ** 0.5 * own
        return np.asarray(mixed, np.float32)

    @cached_property
    def _scale_mw(self) -> Values:
        scale = np.full(len(climate.TIMES), self.size_mw, np.float32)
        for event in self.events:
            during = slice(
                climate.get_time_index(event.start_time), climate.get_time_index(event.end_time)
            )
            scale[during] *= event.power_factor
        return scale

    def compute_power(self, indices: Indices, state: Values) -> Values:
        return self._scale_mw[indices] * self.shape(indices, state)


METERS = [
    Meter(
        1,
        "Town primary",
        "demand",
        18,
        make_demand_shape(business_share=0.3),
        substation_type="Primary",
        firm_rating_mw=18,
        events=(
            Event("switching", "2024-05-13 09:00", "2024-05-22 15:00", 0.75),
            Event("switching", "2025-03-10 09:00", "2025-03-21 15:00", 0.75),
            Event("hard_example", "2025-12-24 00:00", "2025-12-28 00:00"),
        ),
    ),
    Meter(
        2,
        "Business park primary",
        "demand",
        11,
        make_demand_shape(business_share=0.85),
        substation_type="Primary",
        firm_rating_mw=20,
        events=(Event("load_shift", "2025-09-08 09:00", "2025-09-29 15:00", 1.2),),
    ),
    Meter(
        3,
        "Rural primary",
        "demand",
        5,
        make_demand_shape(business_share=0.15),
        units="MVA",
        substation_type="Primary",
    ),
    Meter(4, "Solar farm", "solar", 12, compute_solar_shape, is_generator=True, sky_correlation=1),
    Meter(5, "Wind farm", "wind", 20, make_wind_shape(), is_generator=True),
    Meter(
        6,
        "Exporting feeder",
        "net_demand",
        8,
        make_exporter_shape(),
        substation_type="Primary",
        direction_sign=-1,
        firm_rating_mw=5.5,
        sky_correlation=-0.8,
    ),
    Meter(7, "Battery", "battery", 10, make_battery_shape()),
]
