{#
    The registry: one line for each published metric. A metric listed here is summed in the scoring
    pass, and reaches forecast_metrics, population_metrics, repair_effects, MLflow and the site.
    Its formula is SQL on a collapsed point: see define_score() and define_metric().
#}
{% macro list_metrics() %}
    {% set headline = {} %}
    {% for score in list_headline_scores() %}
        {% do headline.update({score.name: score}) %}
    {% endfor %}

    {% set metrics = [
        define_metric('mae', 'all', headline.absolute_error),
        define_metric('mae', 'mean', define_score('absolute_mean_error', 'abs(mean_error)')),
        define_metric('mae', 'p95', headline.absolute_p95_error),
        define_metric('mbe', 'all', headline.mean_error),
        define_metric('mbe', 'p50', define_score('median_error', 'median_error')),
        define_metric('mbe', 'p95', headline.p95_error),
        define_metric(
            'nmae', 'all', headline.normalised_absolute_error,
            status=get_capacity_status(), reads=[headline.tail_brier], is_always_listed=true
        ),
        define_metric('mase', 'all', headline.absolute_error, compute_mase(), get_mase_status()),
        define_metric('rmse', 'all', headline.squared_error, 'sqrt(squared_error)'),
        define_metric('crps', 'all', define_score('crps', 'crps')),
        define_metric(
            'spread_skill_ratio', 'all', headline.squared_error, compute_mean_spread_skill(),
            status=get_spread_skill_status(), reads=[headline.variance]
        ),
        define_metric('mean_pinball_loss', 'all', headline.mean_pinball),
        define_metric('wis', 'all', define_score('wis', 'wis')),
    ] %}
    {% for percent in get_definition('delivery_percents') %}
        {% set loss = define_score('pinball_p' ~ percent, 'pinball_p' ~ percent, [percent]) %}
        {% do metrics.append(define_metric('pinball_loss', 'p' ~ percent, loss)) %}
    {% endfor %}
    {% for band in list_bands() %}
        {% set lower, upper = 'p' ~ band.percents[0], 'p' ~ band.percents[1] %}
        {% for name, prefix, sql in [
            ('picp', 'inside_', band_coverage('observed', lower, upper)),
            ('interval_width', 'width_', compute_band_width(lower, upper)),
        ] %}
            {% set band_score = define_score(prefix ~ band.name, sql, band.percents) %}
            {% do metrics.append(define_metric(name, band.name, band_score)) %}
        {% endfor %}
    {% endfor %}
    {% for percent in get_definition('exceedance_percents') %}
        {% do metrics.append(
            define_metric('exceedance_rate', 'p' ~ percent, define_exceedance_score(percent))
        ) %}
    {% endfor %}
    {% for percent in get_definition('threshold_percents') %}
        {% set event = is_beyond('observed', 'historical_p' ~ percent, 'direction_sign') %}
        {% for name, sql in [
            ('twcrps', 'twcrps_p' ~ percent),
            ('brier', brier_score('probability_p' ~ percent, event)),
        ] %}
            {% set tail = define_score(name ~ '_p' ~ percent, sql) %}
            {% do metrics.append(define_metric(
                name, 'historical_p' ~ percent, tail,
                status=get_tail_status(tail.name), reads=[headline.variance], is_always_listed=true
            )) %}
        {% endfor %}
    {% endfor %}
    {{ return(metrics) }}
{% endmacro %}
