-- Arithmetic on a grid of periods. A grid is a struct of `step_seconds`, the `origin` of one period
-- and a `timezone` on whose clock both are measured, which is null for UTC.

create macro get_seconds_between(start_time, end_time) as
(epoch_us(end_time) - epoch_us(start_time)) / 1e6;

create macro round_to(seconds, unit) as round(seconds / unit) * unit;

create macro convert_to_clock(instant, zone) as
if(zone is null, instant, timezone(zone, make_timestamptz(epoch_us(instant))));

create macro convert_from_clock(clock_time, zone) as
if(zone is null, clock_time, convert_to_utc(timezone(zone, clock_time)));

create macro add_clock_seconds(instant, seconds, zone) as
convert_from_clock(convert_to_clock(instant, zone) + to_seconds(seconds), zone);

-- The seconds from the last multiple of `step_seconds` since 1970.
create macro get_phase(clock_time, step_seconds) as
(cast(floor(epoch(clock_time)) as bigint) % step_seconds + step_seconds) % step_seconds;

create macro get_period_start(period_index, grid) as
convert_from_clock(grid.origin + to_seconds(period_index * grid.step_seconds), grid.timezone);

create macro get_clock_index(instant, grid) as cast(floor(
    get_seconds_between(grid.origin, convert_to_clock(instant, grid.timezone)) / grid.step_seconds
) as bigint);

-- The period that contains `instant`. A boundary in a repeated hour is at its second pass.
create macro get_period_index(instant, grid) as get_clock_index(instant, grid)
- cast(get_period_start(get_clock_index(instant, grid), grid) > instant as integer);

-- Whether a gap is one step, allowing for a clock change.
create macro is_one_step(gap_seconds, step_seconds) as
gap_seconds = step_seconds or (step_seconds > 3600 and abs(gap_seconds - step_seconds) = 3600);

-- An aggregate function. The bounds keep the mean of equal values exact.
create macro get_weighted_mean(value, weight) as
least(greatest(sum(value * weight) / sum(weight), min(value)), max(value));
