"""The tracker, the previews and private notes: all from what the player knows."""

from dataclasses import replace

import pytest

from lantable_client.games.cheers import cards
from lantable_client.games.cheers.teaching.notation import card
from lantable_client.ui.nodes import Image, Sprite
from lantable_rules.games.cheers.actions import Play
from lantable_rules.games.cheers.cards import Glass
from tests.client.games.cheers.positions import Seated, after, position

ONE_YELLOW_SHORT = "Gb Rb Bg Yr"


def needed(window, row):
    kinds = {cards.need(kind): kind.name[0] for kind in Glass}
    sprites = (node for node in window.drawn_in(("row", row)) if isinstance(node, Sprite))
    return "".join(kinds.get(sprite.picture, "") for sprite in sprites)


def marks(window, row, icon):
    images = (node for node in window.drawn_in(("row", row)) if isinstance(node, Image))
    return sum(image.name == f"common/icons/{icon}" for image in images)


def test_the_tracker_covers_the_teams_rows_and_no_others():
    window = Seated(position("Gb Gb Pb Yr", "Pb", "Rb Pg Py"))
    assert [needed(window, row) for row in range(4)] == ["RBY", "", "GBYY", ""]
    assert [marks(window, row, "close") for row in range(4)] == [1, 0, 2, 0]


def test_hovering_a_row_previews_its_toast():
    window = Seated(position("", "Rb", "Bg"))
    window.click(("hand", 0))
    window.hover(("row", 2))
    assert not window.says("cheers_table.ask.toast_other", name="王堃")
    window.hover(("row", 1))
    assert window.says("cheers_table.ask.toast_other", name="王堃")


@pytest.mark.parametrize(
    ("match", "settings", "named"),
    [
        (position("", "", ONE_YELLOW_SHORT), {}, True),
        (position("", "", ONE_YELLOW_SHORT), {"hide_secrets": True}, False),
        (position("", "", ONE_YELLOW_SHORT, variant="masquerade"), {}, False),
        (position("", "", "", "Gb Rb Bg Yr", goals=("GRBYY",) * 2), {}, False),
    ],
    ids=["teammate", "secrets hidden", "unknown teammate", "opponent"],
)
def test_a_winning_move_is_named_only_if_the_player_can_know(match, settings, named):
    row = next(row for row, cards in enumerate(match.state.rows) if cards)
    assert after(match, Play(card("Yp"), row)).outcome
    window = Seated(match, **settings)
    window.click(("hand", 1))
    window.hover(("row", row))
    assert window.says("cheers_table.ask.wins") == named
    assert ("Wins!" in window.texts()) == named


def test_the_trims_that_win_are_marked():
    match = after(position("Gb Rb Bg Yr Gy Gy"), Play(card("Yp"), 0))
    assert marks(Seated(match), 0, "trophy") == 3
    assert marks(Seated(match, hide_secrets=True), 0, "trophy") == 0


@pytest.mark.parametrize("variant", ["classic", "master", "masquerade"])
def test_a_table_with_secrets_hidden_is_the_same_whatever_the_goal_and_team(variant):
    one = position("Gb Pb", "", "Rb", variant=variant)
    other = position("Gb Pb", "", "Rb", variant=variant, goals=("BBPPY", "GRBYY"))
    if variant == "masquerade":
        other = replace(other, state=other.state._replace(teams=(1, 0, 0, 1)))
    secrets_hidden = [Seated(match, hide_secrets=True).app.frame() for match in (one, other)]
    assert secrets_hidden[0] == secrets_hidden[1]
    assert Seated(one).app.frame() != Seated(other).app.frame()


def test_an_apprentices_guesses_drive_the_tracker():
    window = Seated(position("", "", "Gb Pb Rb", variant="master"), seat=2)
    assert (needed(window, 2), marks(window, 2, "close")) == ("", 0)
    window.click(*[("glass", Glass.GREEN)] * 2, *[("glass", Glass.PURPLE)] * 3)
    assert (needed(window, 2), marks(window, 2, "close")) == ("G", 1)
    assert (needed(window, 0), needed(window, 1)) == ("GG", "")
    assert window.sent == []


def test_a_suspected_teammate_gets_the_tracker():
    window = Seated(position("", ONE_YELLOW_SHORT, variant="masquerade"))
    seen = []
    for _ in range(3):
        window.click(("team", 1))
        seen.append(needed(window, 1))
    assert seen == ["Y", "", ""]


def test_a_teammates_row_says_whose_it_is():
    assert Seated(position("", "", ONE_YELLOW_SHORT)).shows("Team Sun · teammate")


def test_an_opponents_revealed_goal_is_not_called_a_teammates():
    window = Seated(after(position("", "", ONE_YELLOW_SHORT), Play(card("Yp"), 2)))
    assert needed(window, 1)
    texts = [node.text for node in window.drawn_in(("row", 1)) if hasattr(node, "text")]
    assert "Team Moon · opponent" in texts


def test_a_masked_row_says_in_words_what_is_guessed_of_it():
    window = Seated(position(variant="masquerade"))
    assert window.says("cheers_table.team_unknown")
    window.click(("team", 1), ("team", 1))
    assert window.shows("Your guess: Team Moon")
