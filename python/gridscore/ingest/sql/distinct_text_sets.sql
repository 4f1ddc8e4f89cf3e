-- The time texts of each file, once for all the files that have the same ones.
select
    list(file_index) as file_indices,
    list_filter(any_value(texts), lambda text: text is not null) as texts
from column_texts
group by list_bit_xor(list_transform(texts, lambda text: hash(text)));
