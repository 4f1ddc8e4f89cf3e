import math

import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from gridscore.kernels.list_functions import sort_members


@given(st.lists(st.lists(st.none() | st.floats(width=32), max_size=6), min_size=2, max_size=8))
def test_sort_members_drops_missing_values(lists):
    sliced = pa.chunked_array([pa.array(lists, pa.list_(pa.float32())).slice(1)])
    expected = [sorted(x for x in each if x is not None and not math.isnan(x)) for each in lists]
    assert sort_members(sliced).to_pylist() == expected[1:]
