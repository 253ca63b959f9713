-- One row per series and cutoff: its champion, chosen on what was known by then as docs/champions.md describes. The newest
-- cutoff of each series is always here; the earlier ones only where the champion is scored.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set models, reviews = ref('forecast_eval', 'int_forecast_models'), ref('forecast_eval', 'int_forecast_reviews') %}
{%- set baselines = forecast_eval.baselines_in_use() %}
{%- set terms, naive_terms = forecast_eval.champion_terms('each_column'), forecast_eval.champion_terms('last_known') %}
{%- set absolute, rooted = "'" ~ terms.absolute | join("', '") ~ "'", "'" ~ terms.rooted | join("', '") ~ "'" %}
{%- set columns = forecast_eval.scored_columns() | reject('eq', 'champion') | list %}
{%- set known_from = 'known_from_index' if forecast_eval.uses('known_at') else 'period_index' %}
{%- set or_squared = 'sum(case when is_squared then ({0} - actual_then) * ({0} - actual_then) else {1} end)' %}
{%- set totals = ['n', 'loss', 'last_known_loss', 'per', 'surplus', 'positive'] %}
{%- set predicts_nothing = 'surplus <= 1e-9 * abs(positive) + 1e-40 and positive >= 0' %}
{%- set so_far = 'rows between unbounded preceding and current row' %}

with datasets as (
    select
        settings.*,
        reviews.is_sparse and settings.metric in ({{ absolute }}) as is_squared,
        settings.metric in ({{ rooted }}) as has_root,
        case when settings.scores_champion then 1 else {{ forecast_eval.floor_divide('coalesce(sizes.n_series, 1) + 4999', 5000) }} end
            as sample_step
    from {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings
    inner join (select distinct dataset_key, is_sparse from {{ reviews }}) as reviews on settings.dataset_key = reviews.dataset_key
    left join (
        select dataset_key, count(*) as n_series from {{ ref('forecast_eval', 'int_forecast_series') }} group by dataset_key
    ) as sizes on settings.dataset_key = sizes.dataset_key
),

-- A tie goes to the simplest baseline, then by name.
candidates as (
    select
        models.dataset_key,
        models.model_key,
        models.averaging,
        datasets.is_squared or datasets.has_root as is_rooted,
        row_number() over (
            partition by models.dataset_key order by case when models.role = 'baseline' then models.column_bit end nulls last, models.model
        ) as tie_order
    from {{ models }} as models
    inner join datasets on models.dataset_key = datasets.dataset_key
    where
        models.role <> 'benchmark' and models.origin <> 'champion'
        and coalesce(replace(datasets.champion_candidates, '|' || models.model || '|', '') <> datasets.champion_candidates, true)
),

-- A row joins the record at the first review at which its actual was known, or else at the last.
first_reviews as (
    select
        reviews.timeline_key,
        periods.i as period_index,
        case when reviews.is_review then reviews.review else reviews.next_review end as review
    from {{ reviews }} as reviews
    {{ forecast_eval.join_integers('periods', 'reviews.first_index', 'reviews.cutoff_index') }}
    where reviews.cutoff_index is not null
),

predictions as (
    select
        predictions.*,
        {{ 'coalesce(first_actual, actual)' if forecast_eval.uses('revisions') else 'actual' }} as actual_then,
        settings.metric,
        settings.is_squared,
        {{ forecast_eval.timeline_key('predictions') }} as timeline_key,
        {{ forecast_eval.column_set(['predicted']) }}
        + case when is_target then {{ forecast_eval.column_set(baselines) }} else 0 end as column_set
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as predictions
    inner join datasets as settings on predictions.dataset_key = settings.dataset_key
    -- As one expression, this does not lead DuckDB to take the predictions for the smaller side of their join.
    where case predictions.status when 'pending' then true when 'scored' then predictions.last_known is not null end
),

reviewed as (
    select predictions.*, first_reviews.review
    from predictions
    left join first_reviews
        on
            predictions.timeline_key = first_reviews.timeline_key
            and case when predictions.status = 'scored' then predictions.{{ known_from }} end = first_reviews.period_index
),

-- Losses are kept beside those of the last known actual on the same rows, so a model gains nothing by taking easy rows.
-- `surplus` is above zero for a model that predicts over half of the total, and `positive` for actuals that mostly are.
{#- Integers keep the many groups small. #}
{%- set period = 'cast(period_index as integer)' %}
{%- set aggregates = {
    'n': 'count(actual_then)',
    'n_coming': 'count(*) - count(actual_then)',
    'loss': or_squared.format('each_column', forecast_eval.term_by_metric(terms.loss)),
    'last_known_loss': or_squared.format('last_known', forecast_eval.term_by_metric(naive_terms.loss)),
    'per': 'sum(case when actual_then is null then null when is_squared then scale_squared else '
        ~ forecast_eval.term_by_metric(naive_terms.per) ~ ' end)',
    'surplus': 'sum(2 * each_column - actual_then)',
    'positive': 'sum(2 * actual_then - abs(actual_then))',
    'n_periods': 'max(case when actual_then is not null then ' ~ period ~ ' end) - min(' ~ period ~ ') + 1',
    'reach': 'max(case when actual_then is not null then cast(horizon as integer) end)',
} %}
{%- set sums = forecast_eval.row_per_column(
    'side_by_side', columns, ['timeline_key', 'series_key', 'block_review', 'last_review', 'is_followed'], aggregates) %}
-- Where the champion is not scored, earlier choices only show whether leaving pays, and some 5,000 series are followed for that.
side_by_side as (
    select
        summed.*,
        coalesce(summed.review, ends.review) as block_review,
        ends.review as last_review,
        mod(summed.series_key, datasets.sample_step) = 0 as is_followed
    from ({{ forecast_eval.aggregate_side_by_side('reviewed', columns, ['timeline_key', 'series_key', 'review'], aggregates) }}) as summed
    inner join datasets on summed.dataset_key = datasets.dataset_key
    inner join {{ reviews }} as ends on summed.timeline_key = ends.timeline_key and ends.cutoff_index is null
    where {{ forecast_eval.worked_out_once() }}
),

-- A block is what one review adds to a record. It weighs as much as its number, so that the recent past counts most.
blocks as (
    select
        timeline_key,
        series_key,
        is_followed,
        column_key as model_key,
        case when is_followed then block_review else last_review end as review,
        cast(sum(n) as bigint) as n,
        sum(n_coming) > 0 as is_coming
        {%- for name in totals[1:] %},
        {{ forecast_eval.as_double('coalesce(sum(' ~ name ~ ' * block_review), 0)') }} as {{ name }}
        {%- endfor %}
    from ({{ sums }}) as sums
    where block_review > 0
    group by 1, 2, 3, 4, 5  -- noqa: disable=AM06
),

entrants as (
    select distinct timeline_key, series_key, is_followed, model_key from blocks
),

earlier as (
    select
        entrants.series_key,
        candidates.*,
        reviews.review,
        reviews.next_review,
        reviews.cutoff_index is null as is_newest,
        reviews.known_second,
        reviews.decided_second,
        coalesce(blocks.is_coming, false) as is_coming
        {%- for name in totals %},
        coalesce(blocks.{{ name }}, 0) as new_{{ name }},
        coalesce(sum({{ forecast_eval.as_double('blocks.' ~ name) }}) over (
            partition by entrants.series_key, entrants.model_key order by reviews.review rows between unbounded preceding and 1 preceding
        ), 0) as old_{{ name }}
        {%- endfor %}
    from entrants
    inner join candidates on entrants.model_key = candidates.model_key
    inner join {{ reviews }} as reviews on entrants.timeline_key = reviews.timeline_key and reviews.is_review and reviews.review > 0
    left join blocks
        on entrants.series_key = blocks.series_key and entrants.model_key = blocks.model_key and reviews.review = blocks.review
    where entrants.is_followed or reviews.cutoff_index is null
),

records as (
    select
        dataset_key, series_key, model_key, review, next_review, is_newest, known_second, decided_second, is_coming,
        new_n, new_surplus, new_positive, n, loss, last_known_loss,
        {{ predicts_nothing }} as predicts_nothing,
        {{ forecast_eval.record_order('loss', 'last_known_loss', 'tie_order') }} as own_order,
        {{ forecast_eval.series_score('loss', 'last_known_loss', 'per') }} as score,
        {{ forecast_eval.series_score('old_loss', 'old_last_known_loss', 'old_per') }} as old_score,
        {{ forecast_eval.series_score('last_known_loss', 'loss', 'per') }}
        - {{ forecast_eval.series_score('old_last_known_loss', 'old_loss', 'old_per') }} as new_naive_score
    from (
        select
            *
            {%- for name in totals %},
            old_{{ name }} + new_{{ name }} as {{ name }}
            {%- endfor %}
        from earlier
    ) as running
    where (n > 0 or is_coming) and {{ forecast_eval.worked_out_once() }}
),

-- The dataset's order of the candidates at each moment, from what every series had made known by then.
moments as (
    select dataset_key, known_second as moment from {{ reviews }} where is_review
    union distinct
    select dataset_key, decided_second from {{ reviews }} where is_review
),

news as (
    select
        model_key, known_second, sum(new_n) as n, sum(score - old_score) as score, sum(new_naive_score) as naive_score,
        sum(new_surplus) as surplus, sum(new_positive) as positive
    from records
    group by model_key, known_second
),

dataset_records as (
    select
        candidates.dataset_key,
        candidates.model_key,
        candidates.tie_order,
        moments.moment
        {%- for name in ['n', 'score', 'naive_score', 'surplus', 'positive'] %},
        coalesce(sum(news.{{ name }}) over (partition by candidates.model_key order by moments.moment {{ so_far }}), 0) as {{ name }}
        {%- endfor %}
    from candidates
    inner join moments on candidates.dataset_key = moments.dataset_key
    left join news on candidates.model_key = news.model_key and moments.moment = news.known_second
),

dataset_order as (
    select
        dataset_key,
        model_key,
        moment,
        most_rows > 0 as has_record,
        row_number() over (
            partition by dataset_key, moment
            order by
                case when n = 0 then 2 when {{ predicts_nothing }} then 3 when 2 * n < most_rows then 1 else 0 end,
                {{ forecast_eval.record_order('score', 'naive_score', 'tie_order') }}
        ) as place
    from (select *, max(n) over (partition by dataset_key, moment) as most_rows from dataset_records) as sized
),

-- A series starts from the first in that order that it has. Until others' records are out, it goes by its own.
placed as (
    select
        records.*,
        case
            when dataset_order.has_record then dataset_order.place
            else records.own_order + case when records.predicts_nothing then 1000000000000000 else 0 end
        end as place
    from records
    inner join dataset_order on records.model_key = dataset_order.model_key and records.decided_second = dataset_order.moment
    where dataset_order.has_record or records.n > 0
),

defaults as (
    select
        series_key,
        review,
        {{ forecast_eval.value_at_max('model_key', '-place') }} as model_key,
        {{ forecast_eval.value_at_max('coalesce(score / nullif(loss, 0), 0)', '-place') }} as score_per_loss,
        max(n) as most_rows,
        count(nullif(n, 0)) as n_candidates
    from placed
    group by series_key, review
),

challengers as (
    select
        records.dataset_key, records.series_key, records.review, records.next_review, records.decided_second,
        defaults.model_key as default_key,
        defaults.score_per_loss,
        {{ forecast_eval.value_at_max('records.model_key', '-records.own_order') }} as model_key
    from records
    inner join defaults on records.series_key = defaults.series_key and records.review = defaults.review
    where records.n > 0 and 2 * records.n >= defaults.most_rows and not records.predicts_nothing and records.review >= 5
    group by
        records.dataset_key, records.series_key, records.review, records.next_review, records.decided_second,
        defaults.model_key, defaults.score_per_loss
),

rivals as (
    select distinct series_key, case when sides.i = 1 then model_key else default_key end as model_key
    from challengers
    {{ forecast_eval.join_integers('sides', 1, 2) }}
    where model_key <> default_key
),

rival_blocks as (
    select
        sums.timeline_key,
        sums.series_key,
        rivals.model_key,
        sums.block_review as review,
        cast(sum(sums.n) as bigint) as n,
        {%- for name in ['loss', 'last_known_loss'] %}
        {{ forecast_eval.as_double('coalesce(sum(sums.' ~ name ~ ' * sums.block_review), 0)') }} as {{ name }},
        {%- endfor %}
        max(sums.n_periods) as n_periods,
        max(sums.reach) as reach
    from ({{ sums }}) as sums
    inner join rivals on sums.series_key = rivals.series_key and sums.column_key = rivals.model_key
    group by sums.timeline_key, sums.series_key, rivals.model_key, sums.block_review
),

-- Where both have the same rows, a block's gain is the difference of their losses.
gains as (
    select
        challengers.*,
        own.review <= challengers.review as is_known,
        own.timeline_key,
        own.n_periods,
        own.reach,
        abs(own.last_known_loss) + abs(other.loss) as magnitude,
        ((other.loss - other.last_known_loss) / other.n - (own.loss - own.last_known_loss) / own.n) * least(own.n, other.n) as gain
    from challengers
    inner join rival_blocks as own on challengers.series_key = own.series_key and challengers.model_key = own.model_key
    inner join rival_blocks as other
        on own.series_key = other.series_key and challengers.default_key = other.model_key and own.review = other.review
    where challengers.model_key <> challengers.default_key and own.review <= challengers.next_review and own.n > 0 and other.n > 0
),

-- A series may leave where the gains add up to twice the root of their squares, over twice the longest horizon or more.
{%- set known_gain = 'sum(case when is_known then gain end)' %}
departures as (
    select
        dataset_key, timeline_key, series_key, review, next_review, decided_second, model_key,
        sum(case when not is_known then gain * score_per_loss end) as later_gain
    from gains
    group by dataset_key, timeline_key, series_key, review, next_review, decided_second, model_key
    having
        {{ known_gain }} > 2.000001 * sqrt(sum(case when is_known then gain * gain end))
        and {{ known_gain }} > 1e-9 * sum(case when is_known then magnitude end)
        and sum(case when is_known then n_periods end) >= 2 * max(case when is_known then reach end)
),

-- Each departure is judged on the block after it, and none takes place while together they have lost.
outcomes as (
    select departures.dataset_key, reviews.known_second, sum(departures.later_gain) as gain, sum(abs(departures.later_gain)) as magnitude
    from departures
    inner join {{ reviews }} as reviews
        on departures.timeline_key = reviews.timeline_key and departures.next_review = reviews.review and reviews.is_review
    group by departures.dataset_key, reviews.known_second
),

verdicts as (
    select
        moments.dataset_key,
        moments.moment,
        coalesce(sum(outcomes.gain + 1e-9 * outcomes.magnitude) over (
            partition by moments.dataset_key order by moments.moment {{ so_far }}
        ), 0) >= 0 as leaving_pays
    from moments
    left join outcomes on moments.dataset_key = outcomes.dataset_key and moments.moment = outcomes.known_second
),

choices as (
    select
        defaults.series_key,
        defaults.review,
        defaults.n_candidates,
        case when verdicts.leaving_pays then departures.model_key else defaults.model_key end as model_key,
        verdicts.leaving_pays
    from defaults
    left join departures on defaults.series_key = departures.series_key and defaults.review = departures.review
    left join verdicts on departures.dataset_key = verdicts.dataset_key and departures.decided_second = verdicts.moment
),

newest_records as (
    select * from placed where is_newest
),

stand_ins as (
    select series_key, {{ forecast_eval.value_at_max('model_key', '-place') }} as model_key
    from newest_records
    where is_coming
    group by series_key
),

favourites as (
    select dataset_order.dataset_key, dataset_order.model_key
    from dataset_order
    inner join (select dataset_key, max(moment) as moment from moments group by dataset_key) as ends
        on dataset_order.dataset_key = ends.dataset_key and dataset_order.moment = ends.moment
    where dataset_order.place = 1 and dataset_order.has_record
),

cutoffs as (
    select
        cutoffs.dataset_key,
        cutoffs.series_key,
        cutoffs.cutoff_index,
        cutoffs.cutoff,
        cutoffs.n_next > 0 as is_newest,
        reviews.review,
        reviews.first_recent_index
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    inner join datasets as settings on cutoffs.dataset_key = settings.dataset_key
    inner join {{ reviews }} as reviews
        on
            {{ forecast_eval.timeline_key('cutoffs') }} = reviews.timeline_key
            and case when cutoffs.n_next > 0 then -1000000000000 else cutoffs.cutoff_index end
            = coalesce(reviews.cutoff_index, -1000000000000)
    where settings.scores_champion or cutoffs.n_next > 0
)

select
    cutoffs.series_key,
    cutoffs.cutoff_index,
    cutoffs.cutoff,
    cutoffs.is_newest,
    models.model_key,
    models.column_bit,
    champions.model_key as champion_key,
    -- The rest describes the newest choice only.
    case when own.is_coming then own.model_key when cutoffs.is_newest then stand_ins.model_key end as next_model_key,
    cutoffs.first_recent_index,
    favourites.model_key as favourite_key,
    choices.leaving_pays,
    datasets.is_squared,
    cast(coalesce(own.n, 0) as bigint) as n,
    coalesce(choices.n_candidates, 0) as n_candidates,
    {{ forecast_eval.ratio('own.loss', 'own.last_known_loss') }} as loss_relative_to_naive
from cutoffs
inner join datasets on cutoffs.dataset_key = datasets.dataset_key
left join choices on cutoffs.series_key = choices.series_key and cutoffs.review = choices.review
left join favourites on case when cutoffs.is_newest then cutoffs.dataset_key end = favourites.dataset_key
inner join {{ models }} as models on coalesce(choices.model_key, favourites.model_key) = models.model_key
left join {{ models }} as champions on cutoffs.dataset_key = champions.dataset_key and champions.origin = 'champion'
left join newest_records as own on cutoffs.series_key = own.series_key and cutoffs.review = own.review and models.model_key = own.model_key
left join stand_ins on cutoffs.series_key = stand_ins.series_key
