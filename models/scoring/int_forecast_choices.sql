-- One row per series and cutoff: the model with the best record on the periods known by then. The newest cutoff of
-- each series is always here; the earlier ones only where the champion is scored.
{{ config(enabled=forecast_eval.has_forecasts()) }}

{%- set registry = forecast_eval.leaderboard_registry() %}
{%- set columns = forecast_eval.scored_columns() | reject('eq', 'champion') | list %}
{%- set actual_then = 'coalesce(first_actual, actual)' if forecast_eval.uses('revisions') else 'actual' %}
{%- set totals = {} %}
{%- for column in ['each_column', 'last_known'] %}
    {%- set losses = {} %}
    {%- for name, metric in registry.metrics.items() %}
        {%- set term = registry.sums[metric.of] if metric.is_loss else {'row': 'abs({error})'} %}
        {#- A share that is perfect at 1 counts hits, so its loss is the misses. #}
        {%- set counts_hits = metric.is_loss and metric.shape == 'ratio' and metric.perfect == metric.max %}
        {%- do losses.update({name: ('1 - ' if counts_hits else '') ~ forecast_eval.row_term(term, {'predicted': column, 'actual': actual_then})}) %}
    {%- endfor %}
    {%- do totals.update({column: 'sum(' ~ forecast_eval.term_by_metric(losses) ~ ')'}) %}
{%- endfor %}

-- A row joins the record at the dataset's first cutoff at which its actual was known.
with stretches as (
    select
        dataset_key,
        cutoff_index,
        coalesce(lag(cutoff_index) over (partition by dataset_key order by cutoff_index), cutoff_index) + 1 as first_index
    from (select distinct dataset_key, cutoff_index from {{ ref('forecast_eval', 'int_forecast_cutoffs') }}) as dataset_cutoffs
    where dataset_key in (select dataset_key from {{ ref('forecast_eval', 'int_forecast_datasets') }} where scores_champion)
),

next_cutoffs as (
    select stretches.dataset_key, periods.i as period_index, stretches.cutoff_index
    from stretches
    {{ forecast_eval.join_integers('periods', 'stretches.first_index', 'stretches.cutoff_index') }}
),

scored as (
    select
        scored.*,
        settings.metric,
        next_cutoffs.cutoff_index as counts_from_index,
        {{ forecast_eval.column_set(['predicted']) }} + case when is_target then {{ forecast_eval.column_set(forecast_eval.baselines_in_use()) }} else 0 end as column_set
    from {{ ref('forecast_eval', 'int_forecast_baselines') }} as scored
    inner join {{ ref('forecast_eval', 'int_forecast_datasets') }} as settings on scored.dataset_key = settings.dataset_key
    left join next_cutoffs
        on
            scored.dataset_key = next_cutoffs.dataset_key
            and scored.{{ 'known_from_index' if forecast_eval.uses('known_at') else 'period_index' }} = next_cutoffs.period_index
    where scored.status = 'scored' and scored.last_known is not null
),

-- Records are kept against the last known actual on the same rows, so a model gains nothing by taking easy rows only.
records as (
    select series_key, column_key as model_key, counts_from_index, n, loss, naive_loss
    from (
        {{ forecast_eval.aggregate_by_column('scored', columns, ['series_key', 'counts_from_index'],
            {'n': 'count(*)', 'loss': totals.each_column, 'naive_loss': totals.last_known}) }}
    ) as by_column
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
    select series_key, model_key, coalesce(counts_from_index, -1000000000000) as cutoff_index, 0 as is_cutoff, false as is_newest, n, loss,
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
        case when models.role = 'baseline' then models.column_bit end as baseline_order,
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
            order by {{ forecast_eval.toughest_first('naive_loss', 'loss', 0) }}, baseline_order nulls last, model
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
),

choices as (
    select
        series_key, cutoff_index, model_key, cast(n as bigint) as n, n_candidates,
        {{ forecast_eval.ratio('loss', 'naive_loss') }} as loss_relative_to_naive
    from ranked
    where place = 1

    union all

    -- A series with no record yet ends up with the model that most of the others chose.
    select newest.series_key, newest.cutoff_index, favourites.model_key, 0, 0, null
    from {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as newest
    inner join favourites on newest.dataset_key = favourites.dataset_key and favourites.place = 1
    left join ranked on newest.series_key = ranked.series_key and ranked.is_newest and ranked.place = 1
    where newest.n_next > 0 and ranked.series_key is null
)

select
    choices.*,
    cutoffs.cutoff,
    cutoffs.n_next > 0 as is_newest,
    models.column_bit,
    champions.model_key as champion_key
from choices
inner join {{ ref('forecast_eval', 'int_forecast_cutoffs') }} as cutoffs
    on choices.series_key = cutoffs.series_key and choices.cutoff_index = cutoffs.cutoff_index
inner join {{ ref('forecast_eval', 'int_forecast_models') }} as models on choices.model_key = models.model_key
left join {{ ref('forecast_eval', 'int_forecast_models') }} as champions on models.dataset_key = champions.dataset_key and champions.origin = 'champion'
