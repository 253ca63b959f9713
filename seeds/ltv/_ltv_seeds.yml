seeds:
  - name: demo_ltv_export
    description: Synthetic, from scripts/make_ltv_demo.py. A game's cohorts with revenue and a prediction per horizon.
    config: &demo_only
      enabled: "{{ project_name == 'forecast_eval' }}"
  - name: demo_ltv_customers
    description: Synthetic, from scripts/make_ltv_demo.py. A shop's customers, which stand for installs.
    config: *demo_only
  - name: demo_ltv_orders
    description: Synthetic, from scripts/make_ltv_demo.py. The shop's orders and refunds.
    config: *demo_only
  - name: demo_ltv_scores
    description: Synthetic, from scripts/make_ltv_demo.py. Two invented models' predictions for the shop's customers.
    config: *demo_only
