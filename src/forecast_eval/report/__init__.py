"""The HTML report. It draws the tables that dbt built, and computes no metric of its own."""
