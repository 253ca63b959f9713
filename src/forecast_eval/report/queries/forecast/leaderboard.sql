-- The best ranked models and the drawn ones wherever they rank, with how they call surprises against their benchmark.
with {{ forecast.drawn() }},

board as (
    select
        board.*,
        drawn.slot,
        models.origin,
        case when models.origin = 'predictions' and board.role = 'model' and board.verdict like 'worse%' then 1 else 0 end as is_losing,
        comparisons.n_surprises,
        comparisons.surprise_hit_rate,
        comparisons.surprise_base_rate,
        comparisons.surprise_p_value,
        comparisons.surprise_verdict
    from {{ ref('forecast_leaderboard') }} as board
    inner join {{ ref('int_forecast_models') }} as models on board.dataset = models.dataset and board.model = models.model
    left join drawn on board.dataset = drawn.dataset and board.model = drawn.model
    left join {{ ref('forecast_comparisons') }} as comparisons
        on board.dataset = comparisons.dataset and board.model = comparisons.model and board.benchmark_model = comparisons.reference_model
),

counted as (
    select board.*, sum(is_losing) over (partition by dataset) as n_losing from board
)

{{ steps.first_rows('counted', 'slot nulls last, counted.rank nulls last, model') }}
