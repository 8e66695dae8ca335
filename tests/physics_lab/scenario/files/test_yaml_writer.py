from pathlib import Path

import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from physics_lab.scenario.files.yaml_reader import read_yaml
from physics_lab.scenario.files.yaml_writer import to_yaml

WORDS = (
    "yes No ON off y n ~ = << Null 1_000 0b11 0o17 017 0x1F 1:30 1. .5 ._1 1e3 −1 2026-01-02 .inf"
)


def reads_the_same(value):
    data = {"plain": value, "flow": {"on": [value]}, "rows": [value, "long row"]}
    text = to_yaml(data)
    assert yaml.safe_load(text) == data == read_yaml(text, Path("a.yaml"))[0].data, text


@pytest.mark.parametrize(
    "value", [*WORDS.split(), "", "2026-01-02 10:00:00", "a,\xa0b", "a \nb", "\x85", 1e-9, -1e22]
)
def test_pyyaml_and_our_reader_read_what_was_meant(value):
    reads_the_same(value)


@given(
    st.text("019._-+:,eEx#'\"[{ \n\t\xa0\u2028\\", max_size=6)
    | st.text(max_size=4)
    | st.floats(allow_nan=False)
)
@settings(max_examples=150)
def test_so_they_do_with_any_text_or_number(value):
    reads_the_same(value)
