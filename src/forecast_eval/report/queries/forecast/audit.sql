-- What became of every input row.
select * from {{ ref('forecast_input_audit') }}
order by input, n_rows desc, status
