{#- Steps that several queries share. -#}

{#- The one of a score table's columns that `chooser` names in its `metric`. -#}
{% macro error(scores, chooser='drawn') -%}
    case {{ chooser }}.metric {% for name in metrics %}when '{{ name }}' then {{ scores }}.{{ name }} {% endfor %}end
{%- endmacro %}


{#- The first rows of `rows` in each `per`, with their `place` in that order and the `n_total` there were. -#}
{% macro first_rows(rows, order, limit=limits.table_rows, per='dataset') -%}
select * from (
    select
        {{ rows }}.*,
        row_number() over (partition by {{ per }} order by {{ order }}) as place,
        count(*) over (partition by {{ per }}) as n_total
    from {{ rows }}
) as numbered
where place <= {{ limit }}
order by {{ per }}, place
{%- endmacro %}


{#- How many of a dataset's gates or expectations fail the build, and how many only warn. -#}
{% macro failure_counts() -%}
count(case when not passed and severity = 'error' then 1 end) over (partition by dataset) as n_failed,
count(case when not passed and severity = 'warn' then 1 end) over (partition by dataset) as n_warnings
{%- endmacro %}


{#- A query with the drawn models' error at the first `limit` values of a score table's `column`, in `direction`.
    `last_step` is where they would end with no limit. -#}
{% macro errors_along(table, column, direction, limit) -%}
with {{ drawn() }}

select * from (
    select
        scores.dataset, scores.model, scores.{{ column }}, scores.n, {{ error('scores') }} as error,
        dense_rank() over (partition by scores.dataset order by scores.{{ column }} {{ direction }}) as place,
        {{ 'max' if direction == 'asc' else 'min' }}(scores.{{ column }}) over (partition by scores.dataset) as last_step
    from {{ ref(table) }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model
) as numbered
where place <= {{ limit }}
{%- endmacro %}


{#- `drawn`: the models in the charts, by `slot`. The first is the lead, which the verdict is about: the best ranked of
    the user's models, or failing those of the fitted ones, benchmarks or baselines. Its benchmark and baseline come
    next. The champion is left out, as it repeats the others' predictions. -#}
{% macro drawn() -%}
ranked as (
    select
        board.dataset, board.model, board.role, board.metric, board.baseline_model, board.benchmark_model, models.perfect,
        row_number() over (
            partition by board.dataset
            order by
                case when board.n > 0 then 0 else 1 end,
                case board.role when 'model' then 0 when 'benchmark' then 1 else 2 end,
                case when models.origin = 'predictions' then 0 else 1 end,
                board.rank nulls last,
                board.model
        ) as standing
    from {{ ref('forecast_leaderboard') }} as board
    inner join {{ ref('int_forecast_models') }} as models on board.dataset = models.dataset and board.model = models.model
    where models.origin <> 'champion'
),

drawn as (
    select * from (
        select
            ranked.dataset, ranked.model, ranked.role, ranked.metric, ranked.perfect,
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


{#- `drawn`, and `chosen`: the lead's worst series and its largest, each with how many periods there is room for. -#}
{% macro chosen() -%}
{{ drawn() }},

series_errors as (
    select scores.dataset, scores.series_id, scores.n, scores.sum_abs_actual, drawn.perfect, {{ error('scores') }} as error
    from {{ ref('forecast_scores_by_series') }} as scores
    inner join drawn on scores.dataset = drawn.dataset and scores.model = drawn.model and drawn.slot = 1
),

chosen as (
    select
        ordered.*,
        greatest({{ limits.fewest_periods }}, least({{ limits.most_periods }}, {{ limits.periods_in_all }} / count(*) over ())) as room
    from (
        select
            dataset, series_id, n, error,
            row_number() over (partition by dataset order by abs(error - perfect) desc nulls last, series_id) as place,
            row_number() over (partition by dataset order by sum_abs_actual desc, series_id) as size_place,
            count(*) over (partition by dataset) as n_total
        from series_errors
    ) as ordered
    where place <= {{ limits.worst_series }} or size_place <= {{ limits.largest_series }}
)
{%- endmacro %}


{#- `drawn`: each LTV dataset's first models by name. -#}
{% macro drawn_ltv() -%}
drawn as (
    select * from (
        select
            dataset,
            model,
            row_number() over (partition by dataset order by model) as slot,
            count(*) over (partition by dataset) as n_models
        from {{ ref('ltv_weighted_errors') }}
        group by dataset, model
    ) as slotted
    where slot <= {{ limits.drawn_models }}
)
{%- endmacro %}
