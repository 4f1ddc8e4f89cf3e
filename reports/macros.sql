-- For the queries in sources/ and bundled/.

-- What stands for a user's name in addresses and in page queries.
create temporary macro get_url_key(name) as left(md5(name), 12);

-- Evidence's chart tooltips read labels as HTML, so a user's name needs this before it labels one.
create temporary macro get_chart_label(name) as translate(name, '<>', '‹›');

-- One of gridscore's own identifiers as a phrase: days_3_4 becomes "Days 3–4".
create temporary macro format_identifier(identifier) as
    upper(identifier[1])
    || replace(regexp_replace(identifier[2:], '(\d)_(\d)', '\1–\2'), '_', ' ');

create temporary macro format_sentence(clause) as upper(clause[1]) || clause[2:] || '.';

create temporary macro quote_name(name) as '“' || name || '”';

create temporary macro format_percent(share) as printf('%.1f%%', 100 * share);

create temporary macro get_verdict_label(verdict) as
    case verdict
        when 'no_tails' then 'None given'
        when 'not_judged' then '–'
        else format_identifier(verdict)
    end;

-- Where a mart's outcome lies on the colour scale `concern`.
create temporary macro get_outcome_concern(outcome) as
    case
        when outcome in ('better', 'clear', 'reliable', 'adopted', 'met', 'pass') then 0
        when outcome in ('worse', 'overconfident', 'rejected', 'not_met', 'fail', 'silent') then 2
        else 1
    end;

-- A share of capacity in points, rounded so that a source compresses well.
create temporary macro format_points(share) as round(100 * share, 4);

create temporary macro get_horizon_label(horizon_slice) as
    case horizon_slice
        when 'all' then 'All lead times'
        when 'intraday' then 'Intraday (under 6 h)'
        when 'day_ahead' then 'Day ahead (6 to 36 h)'
        when 'short_medium_range' then '36 h to 7 days'
        when 'extended_range' then '7 days and beyond'
    end;

create temporary macro get_horizon_index(horizon_slice) as
    list_position(
        ['all', 'intraday', 'day_ahead', 'short_medium_range', 'extended_range'], horizon_slice
    );

create temporary macro get_metric_label(metric_name) as
    case metric_name
        when 'nmae' then 'NMAE'
        when 'ncrps' then 'CRPS'
        when 'ntwcrps' then 'twCRPS'
        when 'npinball' then 'Pinball loss'
    end;

set variable rank_by = (select coalesce(settings ->> 'rank_by', 'nmae') from build_info);

create temporary macro select_by_rank_metric(by_nmae, by_crps, by_twcrps, by_pinball) as
    case getvariable('rank_by')
        when 'nmae' then by_nmae
        when 'ncrps' then by_crps
        when 'ntwcrps' then by_twcrps
        when 'npinball' then by_pinball
    end;

-- The leaderboard, with the rank, score and skill in the metric of the setting `rank_by`.
create temporary view ranked_leaderboard as
select
    *,
    select_by_rank_metric(rank_nmae, rank_crps, rank_twcrps, rank_pinball) as rank,
    select_by_rank_metric(nmae, ncrps, ntwcrps, npinball) as score,
    select_by_rank_metric(nmae_skill, crps_skill, twcrps_skill, pinball_skill) as skill
from leaderboard;

create temporary macro get_group_label(series_group) as
    replace(replace(format_identifier(series_group), 'Signed mw', 'Signed MW'), 'Mva', 'MVA');

create temporary macro get_threshold_name(threshold, time_series_id) as
    concat_ws(' ', threshold, time_series_id);

create temporary macro list_reference_names() as table
    select distinct reference_name as experiment_name from comparison_findings where headline is not null;

-- The historical thresholds, and the 12 firm ratings that are passed most often.
create temporary macro list_shown_thresholds() as table
    select threshold, time_series_id, get_threshold_name(threshold, time_series_id) as shown_threshold
    from threshold_scores
    group by threshold, time_series_id
    qualify row_number() over (partition by threshold order by max(n_events) desc, time_series_id) <= 12;

-- A mart's rows at those thresholds, under the keys that the pickers set.
create temporary macro filter_shown_thresholds(mart) as table
    select
        * exclude (board, threshold),
        get_url_key(experiment_name) as experiment,
        get_url_key(marts.board) as board,
        get_url_key(fold_id) as fold,
        get_url_key(horizon_slice) as horizon,
        get_url_key(get_threshold_name(marts.threshold, time_series_id)) as threshold
    from query_table(mart) as marts
    where get_threshold_name(marts.threshold, time_series_id) in (select shown_threshold from list_shown_thresholds());
