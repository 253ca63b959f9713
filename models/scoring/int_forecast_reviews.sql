-- One row per timeline and scored cutoff, numbered from 0, and a last one for the present: when champions are chosen.
-- A timeline is a dataset, or a series where those have their own dates. A choice stands from one review to the next.
-- noqa: disable=AM06
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set actuals, datasets = ref('forecast_eval', 'int_forecast_actuals'), ref('forecast_eval', 'int_forecast_datasets') %}
{%- set in_order = 'over (partition by timeline_key order by cutoff_index nulls last)' %}
{%- set now = 9000000000000000 %}

with cutoffs as (
    select
        cutoffs.dataset_key,
        {{ forecast_eval.timeline_key('cutoffs') }} as timeline_key,
        case when cutoffs.n_next = 0 then cutoffs.cutoff_index end as cutoff_index,
        settings.has_known_at,
        {{ forecast_eval.to_seconds('min(cutoffs.cutoff)') }} as cutoff_second
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    inner join {{ datasets }} as settings on cutoffs.dataset_key = settings.dataset_key
    group by 1, 2, 3, 4  -- noqa: disable=AM06
),

timelines as (
    select * from cutoffs
    where cutoff_index is not null

    union all

    select distinct dataset_key, timeline_key, cast(null as bigint), false, {{ now }} from cutoffs
),
{%- if forecast_eval.uses('known_at') %}

published as (
    {{ forecast_eval.latest_index_at(
        '(select timeline_key as series_key, cutoff_index as moment from timelines where has_known_at) as probes',
        '(select series_key, known_from_index as moment, ' ~ forecast_eval.to_seconds('known_at') ~ ' as period_index from ' ~ actuals
            ~ ' where dataset_key in (' ~ forecast_eval.dataset_keys('known_at') ~ ')) as events') }}
),

-- Other series see a record once all of it is published. A choice is made then too, but before the next period ends:
-- a history loaded years later must not show it what happened in the meantime.
{%- set next_end = 'timelines.cutoff_index + case when series.is_observed then 1 else 2 end' %}
{%- set end_time = forecast_eval.series_period('(' ~ next_end ~ ')', 'series', 'observed') %}
timed as (
    select
        timelines.*,
        greatest(timelines.cutoff_second, coalesce(published.period_index, timelines.cutoff_second)) as known_second,
        coalesce({{ forecast_eval.to_seconds(end_time) }} - 1, {{ now }}) as last_second
    from timelines
    left join published on timelines.timeline_key = published.series_key and timelines.cutoff_index = published.moment
    left join {{ ref('forecast_eval', 'int_forecast_series') }} as series on published.series_key = series.series_key
    {{ forecast_eval.join_observed('observed', 'series.series_key', next_end) }}
),
{%- else %}

timed as (
    select *, cutoff_second as known_second, cutoff_second as last_second from timelines
),
{%- endif %}

numbered as (
    select
        dataset_key,
        timeline_key,
        cutoff_index,
        coalesce(lag(cutoff_index) {{ in_order }} + 1, cutoff_index) as first_index,
        row_number() {{ in_order }} - 1 as place,
        count(*) over (partition by timeline_key) - 1 as last_review,
        known_second,
        least(known_second, last_second) as decided_second
    from timed
),

-- The first 32 cutoffs are all reviews. After them there are 16 each time that the record doubles.
spaced as (
    select *, cast(floor(power(2, floor(ln(greatest(place, 16)) / ln(2) + 1e-9) - 4) + 0.5) as bigint) as stride
    from numbered
),

-- Whether most actuals are zero is judged on those known at the dataset's first cutoff.
sparse_datasets as (
    select actuals.dataset_key
    from {{ actuals }} as actuals
    inner join (select dataset_key, min(decided_second) as first_second from numbered group by dataset_key) as starts
        on actuals.dataset_key = starts.dataset_key
    where
        actuals.dataset_key in (select dataset_key from {{ ref('forecast_eval', 'int_forecast_series') }} where n_nonzero < n_actuals)
        and {{ forecast_eval.to_seconds('actuals.period') }} <= starts.first_second
        {%- if forecast_eval.uses('known_at') %}
        and coalesce({{ forecast_eval.to_seconds('actuals.known_at') }} <= starts.first_second, true)
        {%- endif %}
    group by actuals.dataset_key
    having count(*) >= 10 and 2 * count(nullif(actuals.value, 0)) < count(*)
)

select
    spaced.dataset_key,
    timeline_key,
    cutoff_index,
    first_index,
    place = last_review or mod(place, stride) = 0 as is_review,
    case when place = last_review then place else place - mod(place, stride) end as review,
    least(place - mod(place, stride) + stride, last_review) as next_review,
    min(case when place >= last_review - 100 then cutoff_index end) over (partition by timeline_key) as first_recent_index,
    known_second,
    decided_second,
    sparse_datasets.dataset_key is not null as is_sparse
from spaced
left join sparse_datasets on spaced.dataset_key = sparse_datasets.dataset_key
