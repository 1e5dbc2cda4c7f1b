import tomllib

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from game.formats.toml.editing import value_text, written

SCALARS = st.text() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.floats(allow_nan=False)


@given(
    st.dictionaries(st.text(), SCALARS | st.lists(SCALARS) | st.dictionaries(st.text(), SCALARS), min_size=1)
)
def test_any_key_and_value_reads_back(values):
    assert tomllib.loads(written({"table": values})) == {"table": values}


def test_values_are_laid_out_as_a_person_would():
    assert value_text({"at": [np.int64(1), 2], "a b": True}) == '{ at = [1, 2], "a b" = true }'
    assert value_text(".O\nO.\n") == "'''\n.O\nO.\n'''"
    assert value_text(["x" * 60] * 2) == "[\n" + f'    "{"x" * 60}",\n' * 2 + "]"
