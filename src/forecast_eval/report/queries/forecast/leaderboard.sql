-- The best ranked models, and the drawn ones wherever they rank, with the verdict against the benchmark.
{% import 'steps.sql' as steps with context %}
with {{ steps.drawn() }},

board as (
    select
        board.*,
        drawn.slot,
        models.origin,
        comparisons.n_surprises,
        comparisons.surprise_hit_rate,
        comparisons.surprise_base_rate
    from {{ ref('forecast_leaderboard') }} as board
    inner join {{ ref('int_forecast_models') }} as models on board.dataset = models.dataset and board.model = models.model
    left join drawn on board.dataset = drawn.dataset and board.model = drawn.model
    left join {{ ref('forecast_comparisons') }} as comparisons
        on board.dataset = comparisons.dataset and board.model = comparisons.model and board.benchmark_model = comparisons.reference_model
)

{{ steps.first_rows('board', 'slot nulls last, board.rank nulls last, model') }}
