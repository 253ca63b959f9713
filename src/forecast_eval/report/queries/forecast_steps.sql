{#- Steps that the queries of forecast datasets share. -#}

{#- The one of a score table's columns that `chooser` names in its `metric`. -#}
{% macro error(scores, chooser='drawn') -%}
    case {{ chooser }}.metric {% for name in metrics %}when '{{ name }}' then {{ scores }}.{{ name }} {% endfor %}end
{%- endmacro %}


{#- The segments that follow the calendar, which are drawn whole and in its order. -#}
{% macro calendar_segments() %}('weekday', 'time_of_day', 'weekday_time', 'month_of_year'){% endmacro %}


{#- `drawn`: the models in the charts, by `slot`. The first is the lead, which the verdict is about: the best ranked of
    the user's models that have nearly as many rows as any, or failing those of the fitted ones, benchmarks or baselines.
    Its benchmark and baseline come next. The champion is left out, as it repeats the others' predictions. -#}
{% macro drawn() -%}
candidates as (
    select
        board.dataset, board.model, board.role, board.metric, board.averaging, board.baseline_model, board.benchmark_model,
        board.n, board.rank, models.perfect, models.origin,
        max(board.n) over (partition by board.dataset, board.role, models.origin) as most_rows
    from {{ ref('forecast_leaderboard') }} as board
    inner join {{ ref('int_forecast_models') }} as models on board.dataset = models.dataset and board.model = models.model
    where models.origin <> 'champion'
),

ranked as (
    select
        candidates.*,
        row_number() over (
            partition by dataset
            order by
                case when n > 0 then 0 else 1 end,
                case role when 'model' then 0 when 'benchmark' then 1 else 2 end,
                case when origin = 'predictions' then 0 else 1 end,
                case when n >= 0.9 * most_rows then 0 else 1 end,
                candidates.rank nulls last,
                model
        ) as standing
    from candidates
),

drawn as (
    select * from (
        select
            ranked.dataset, ranked.model, ranked.role, ranked.metric, ranked.averaging, ranked.perfect,
            row_number() over (
                partition by ranked.dataset
                order by
                    case ranked.model when leads.model then 0 when leads.benchmark_model then 1 when leads.baseline_model then 2 else 3 end,
                    ranked.standing
            ) as slot
        from ranked
        inner join ranked as leads on ranked.dataset = leads.dataset and leads.standing = 1
        where ranked.role <> 'baseline' or ranked.model = leads.baseline_model or leads.role = 'baseline' and ranked.standing <= 3
    ) as slotted
    where slot <= {{ limits.drawn_models }}
)
{%- endmacro %}


{#- `drawn`, and `along`: the drawn models' error at the first `limit` values of a score table's `column`, in `direction`.
    `last_step` is where they would end with no limit. -#}
{% macro errors_along(table, column, direction, limit) -%}
{{ drawn() }},

along as (
    select * from (
        select
            scores.dataset, scores.model, scores.{{ column }}, scores.n, {{ error('scores') }} as error,
            dense_rank() over (partition by scores.dataset order by scores.{{ column }} {{ direction }}) as place,
            {{ 'max' if direction == 'asc' else 'min' }}(scores.{{ column }}) over (partition by scores.dataset) as last_step
        from {{ ref(table) }} as scores
        inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
    ) as numbered
    where place <= {{ limit }}
)
{%- endmacro %}


{#- `drawn`, and `chosen`: the lead's series that the page lists, worst first, each with how many periods there is `room` for.
    The featured ones share the room. The others are there to be searched for. -#}
{% macro chosen() -%}
{{ drawn() }},

series_errors as (
    select
        scores.dataset, scores.series_id, scores.n, scores.sum_abs_actual, scores.sum_abs_error, scores.bias_ratio,
        drawn.perfect, monitor.finding, monitor.priority, {{ error('scores') }} as error
    from {{ ref('forecast_scores_by_series') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model and drawn.slot = 1
    left join {{ ref('forecast_monitor') }} as monitor
        on scores.dataset = monitor.dataset and scores.model = monitor.model and scores.series_id = monitor.series_id
),

-- A series that is predicted and sells nothing has no relative error, yet is among the worst. Sparse data has thousands,
-- so only the costliest go first.
series_misses as (
    select
        series_errors.*,
        case when error is null and sum_abs_error > 0 then
            row_number() over (partition by dataset order by case when error is null then sum_abs_error end desc nulls last, series_id)
        end as undefined_place,
        row_number() over (partition by dataset order by case when finding is not null then priority end nulls last, series_id) as finding_place,
        row_number() over (partition by dataset order by sum_abs_actual desc, series_id) as size_place
    from series_errors
),

series_places as (
    select
        series_misses.*,
        row_number() over (
            partition by dataset
            order by
                case when undefined_place <= {{ limits.short_list }} then undefined_place end nulls last,
                abs(error - perfect) desc nulls last, sum_abs_error desc, series_id
        ) as place,
        count(*) over (partition by dataset) as n_total
    from series_misses
),

listed as (
    select
        series_places.*,
        case
            when place <= {{ limits.worst_series }} or size_place <= {{ limits.short_list }} then 1
            when finding is not null and finding_place <= {{ limits.short_list }} then 1
            else 0
        end as is_featured
    from series_places
),

chosen as (
    select
        listed.*,
        case
            when is_featured = 0 then {{ limits.brief_periods }}
            else greatest({{ limits.fewest_periods }}, least(
                {{ limits.most_periods }}, {{ limits.periods_in_all }} / n_datasets / sum(is_featured) over (partition by dataset)))
        end as room
    from listed
    cross join (select count(*) as n_datasets from drawn where slot = 1) as leads
    where is_featured = 1 or n_total <= {{ limits.all_series }}
)
{%- endmacro %}
