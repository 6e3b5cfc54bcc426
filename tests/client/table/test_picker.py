"""Clicks that add up to a move."""

from lantable_client.table.picker import Picker

PICKER = Picker({("a", 1): "a1", ("a", 2): "a2", ("b", 1): "b1", ("go",): "go"})


def test_clicks_narrow_the_options_to_one():
    assert PICKER.offered == {"a", "b", "go"}
    assert PICKER.after("a").offered == {1, 2}
    assert PICKER.after("a").after(2).action == "a2"
    assert PICKER.after("b").after(2) is None


def test_changing_ones_mind_never_makes_a_move():
    assert PICKER.after("a").after("a") == PICKER
    assert PICKER.after("a").after("b").selection == ("b",)
    assert PICKER.after("a").after("go") is None
