select
    chunks.time_series_id,
    chunks.chunk_id,
    patterns.horizon_slice,
    bool_or(patterns.board = 'all') as is_on_main_board,
    max(nullif(patterns.board, 'all')) as type_board
from {{ ref('int_board_patterns') }} as patterns
semi join {{ ref('int_contenders') }} using (board, horizon_slice)
inner join {{ ref('int_chunks') }} as chunks using (pattern_id)
where patterns.fold_id = 'all'
group by all
