-- Each row says what is wrong with the data directory, where, and what to do.
select * from {{ ref('int_violations') }}
