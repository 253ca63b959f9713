-- One row per series and cutoff: the model with the best record on the periods known by then. The newest cutoff of
-- each series is always here; the earlier ones only where the champion is scored.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set registry = forecast_eval.leaderboard_registry() %}
{%- set has_known_at = forecast_eval.uses('known_at') %}
{%- set losses = {'predicted': {}, 'each_baseline': {}, 'last_known': {}} %}
{%- for name, metric in registry.metrics.items() %}
    {%- set term = registry.sums[metric.of] if metric.is_loss else {'row': 'abs({error})'} %}
    {#- A share that is perfect at 1 counts hits, so its loss is the misses. #}
    {%- set counts_hits = metric.is_loss and metric.shape == 'ratio' and metric.perfect == metric.max %}
    {%- for column, by_metric in losses.items() %}
        {%- set loss = forecast_eval.row_term(term, {'predicted': column, 'actual': 'actual_then'}) %}
        {%- do by_metric.update({name: '1 - ' ~ loss if counts_hits else loss}) %}
    {%- endfor %}
{%- endfor %}
{%- set totals = {} %}
{%- for column, by_metric in losses.items() %}
    {%- do totals.update({column: 'sum(' ~ forecast_eval.by_metric(by_metric) ~ ')'}) %}
{%- endfor %}

with next_cutoffs as (
    select * from {{ ref('forecast_eval', 'int_forecast_next_cutoffs') }}
    where dataset_key in (select dataset_key from {{ ref('forecast_eval', 'int_forecast_datasets') }} where scores_champion)
),
{%- if has_known_at %}

-- A record holds actuals as first published. One that came out after that of a later period joins it after that period.
published as (
    select
        series_key,
        period_index,
        value,
        least(
            greatest(period_index, coalesce(1 + max(period_index) over (
                partition by series_key order by known_at, period_index rows between unbounded preceding and 1 preceding
            ), period_index)),
            max(period_index) over (partition by series_key)
        ) as usable_from_index
    from {{ ref('forecast_eval', 'int_forecast_actuals') }}
    where dataset_key in ({{ forecast_eval.dataset_keys('known_at') }})
),
{%- endif %}
{%- for name in ['entries', 'exam'] %}

{{ name }} as (
    select
        scored.*,
        settings.metric,
        next_cutoffs.cutoff_index as known_from_index,
        {{ 'coalesce(published.value, scored.actual)' if has_known_at else 'scored.actual' }} as actual_then
    from {{ ref('forecast_eval', 'int_forecast_' ~ name) }} as scored
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on scored.dataset_key = settings.dataset_key
    {%- if has_known_at %}
    left join published on scored.series_key = published.series_key and scored.period_index = published.period_index
    {%- endif %}
    left join next_cutoffs
        on
            scored.dataset_key = next_cutoffs.dataset_key
            and {{ 'coalesce(published.usable_from_index, scored.period_index)' if has_known_at else 'scored.period_index' }}
            = next_cutoffs.period_index
    where scored.actual is not null and scored.last_known is not null
),
{%- endfor %}

baseline_records as (
    {{ forecast_eval.aggregate_by_baseline(
        'exam', ['series_key', 'known_from_index'], {'n': 'count(*)', 'loss': totals.each_baseline, 'naive_loss': totals.last_known}) }}
),

-- Records are kept against the last known actual on the same rows, so a model gains nothing by taking easy rows only.
records as (
    select series_key, model_key, known_from_index, count(*) as n, {{ totals.predicted }} as loss, {{ totals.last_known }} as naive_loss
    from entries
    group by series_key, model_key, known_from_index

    union all

    select series_key, baseline_key, known_from_index, n, loss, naive_loss
    from baseline_records
),

cutoffs as (
    select
        cutoffs.series_key,
        cutoffs.cutoff_index,
        cutoffs.n_next > 0 as is_newest
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on cutoffs.dataset_key = settings.dataset_key
    where settings.scores_champion or cutoffs.n_next > 0
),

timeline as (
    select series_key, model_key, coalesce(known_from_index, -1000000000000) as cutoff_index, 0 as is_cutoff, false as is_newest, n, loss,
        naive_loss
    from records

    union all

    select cutoffs.series_key, entrants.model_key, cutoffs.cutoff_index, 1, cutoffs.is_newest, null, null, null
    from cutoffs
    inner join (select distinct series_key, model_key from records) as entrants on cutoffs.series_key = entrants.series_key
),

running as (
    {%- set so_far = 'over (partition by series_key, model_key order by cutoff_index, is_cutoff '
        ~ 'rows between unbounded preceding and current row)' %}
    select
        series_key,
        model_key,
        cutoff_index,
        is_cutoff,
        is_newest,
        sum(n) {{ so_far }} as n,
        sum(loss) {{ so_far }} as loss,
        sum(naive_loss) {{ so_far }} as naive_loss
    from timeline
),

candidates as (
    select
        running.*,
        models.model,
        models.baseline_bit,
        max(running.n) over (partition by running.series_key, running.cutoff_index) as most_rows
    from running
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on running.model_key = models.model_key
    where running.is_cutoff = 1 and running.n > 0 and models.role <> 'benchmark'
),

-- A model needs half as many rows as the longest record. A tie goes to the simplest baseline, then by name.
ranked as (
    select
        *,
        count(*) over (partition by series_key, cutoff_index) as n_candidates,
        row_number() over (
            partition by series_key, cutoff_index
            order by {{ forecast_eval.toughest_first('naive_loss', 'loss', 0) }}, coalesce(baseline_bit, 1000), model
        ) as place
    from candidates
    where 2 * n >= most_rows and loss is not null
),

favourites as (
    select
        models.dataset_key,
        ranked.model_key,
        row_number() over (partition by models.dataset_key order by count(*) desc, ranked.model) as place
    from ranked
    inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on ranked.model_key = models.model_key
    where ranked.place = 1 and ranked.is_newest
    group by models.dataset_key, ranked.model_key, ranked.model
)

select
    series_key,
    cutoff_index,
    is_newest,
    model_key,
    cast(n as bigint) as n,
    n_candidates,
    {{ forecast_eval.ratio('loss', 'naive_loss') }} as loss_relative_to_naive
from ranked
where place = 1

union all

-- A series with no record yet ends up with the model that most of the others chose.
select
    newest.series_key,
    newest.cutoff_index,
    true as is_newest,
    favourites.model_key,
    0 as n,
    0 as n_candidates,
    null as loss_relative_to_naive
from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as newest
inner join favourites on newest.dataset_key = favourites.dataset_key and favourites.place = 1
left join ranked on newest.series_key = ranked.series_key and ranked.is_newest and ranked.place = 1
where newest.n_next > 0 and ranked.series_key is null
