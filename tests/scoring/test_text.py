import pytest
from hypothesis import given
from hypothesis import strategies as st

from scoring.text import from_cell, terminal_safe, to_cell


def test_a_terminal_is_shown_control_characters_and_never_obeys_them():
    assert terminal_safe("Åsa\x1b[2J\n\u202e李") == "Åsa\\x1b[2J\\n\\u202e李"


@pytest.mark.parametrize("text", ["=1+1", "+1", "-8 X", "@SUM(A1)", " =1", "\tx", "'=1"])
def test_a_formula_is_guarded(text):
    assert to_cell(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "Ann-Marie", "'t Hooft"])
def test_ordinary_text_is_left_alone(text):
    assert to_cell(text) == from_cell(text) == text


@given(st.text("'=+-@ \ta"))
def test_a_cell_reads_back_unchanged(text):
    assert from_cell(to_cell(text)) == text
