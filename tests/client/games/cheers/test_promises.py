"""Each sentence that foretells something, held against what the engine then does."""

import itertools
import re
from collections import Counter

import pytest

from lantable_client.games.cheers import LOOK, cards, wording
from lantable_client.games.cheers.board.prompt import draw_prompt
from lantable_client.games.cheers.knowledge import Knowledge
from lantable_client.games.cheers.teaching.notation import card
from lantable_client.i18n import catalog
from lantable_rules.game import heard
from lantable_rules.games.cheers import GAME, events
from lantable_rules.games.cheers.actions import Give, Play, Push
from lantable_rules.games.cheers.cards import Glass
from lantable_rules.games.cheers.goals import gap
from tests.client.driver import NAMES
from tests.client.games.cheers.positions import (
    Seated,
    after,
    drawing,
    position,
    random_game,
    stage_at,
    written,
)

POSITIONS = (
    position("Gb Rb Bg Yr", "Rb Gy"),
    position("Gb Rb Bg Yr Gy Gy"),
    position("Gb Rb Bg Yr Yr Pb", "Rb Ry Bg Gg Gy Yy"),
    position("Gb Rb Bg Yr Yr Pb", hand="Gp"),
    position("Gb", "", "", "Rb", players=3),
    position("Gb", "Rb", variant="masquerade"),
    after(position("Rb"), Play(card("Gr"), 0), Give(card("Gr"), 2)),
    after(position("Gb Rb Bg Yr Gy Gy", hand="Bp"), Play(card("Bp"), 0)),
    *random_game(5, 40).history()[10::3],
    *random_game(5, 30, variant="masquerade").history()[10::5],
    *random_game(4, 30, variant="master").history()[10::5],
)


def prompt_of(stage, over=None):
    def draw(canvas, rect, stage):
        draw_prompt(canvas, rect, Knowledge(stage, stage.view))

    return written(drawing(stage, draw, (1200, 44), over))


def gaps(match, row):
    state = match.state
    return gap(state.rows[row], state.goals[state.teams[row]])


def settled(match):
    """Past the choice of a toast's partner."""
    if match.state.phase == "clink":
        return after(match, match.legal(match.pending.seats[0])[0])
    return match


def wins(before, action, then, _):
    return then.outcome and before.pending.seats[0] in then.outcome.winners


def wins_by_trim(before, action, then, said):
    trims = then.legal(then.pending.seats[0])
    return len(then.state.rows[action.row]) == 7 and any(
        wins(before, action, after(then, trim), said) for trim in trims
    )


def gives_away(giver):
    def check(before, action, then, said):
        then = settled(then)
        toast, asked = then.state.toast, then.pending.seats[0]
        return (
            toast.cards[0] == action.card and len(toast.cards) == 2 and giver(before, asked, said)
        )

    return check


def named_row(before, said):
    stage = stage_at(before, before.pending.seats[0])
    rows = range(len(before.state.rows))
    return stage.words, next(row for row in rows if wording.row_of(stage, row) == said["row"])


def cannot_win(before, action, then, said):
    words, row = named_row(before, said)
    blocks = gaps(then, row).unwanted
    return action.card in blocks and wording.card(words, action.card).startswith(said["glass"])


def loses_needed(before, action, then, said):
    words, row = named_row(before, said)
    lost = Counter(gaps(settled(then), row).missing) - Counter(gaps(before, row).missing)
    return wording.glasses(words, lost.elements()) == said["glass"]


def never_toasts(before, action, then, _):
    return isinstance(action, Push) and then.state.toast is None


def to_an_opponent(before, action, then, _):
    teams = before.state.teams
    return teams[action.row] != teams[before.state.toast.row]


def takes_the_turn(before, action, then, _):
    seat = before.pending.seats[0]
    drawn = [e.count for e in heard(then.events, seat) if isinstance(e, events.Drew)]
    fresh = then.state.hands[seat]
    return then.state.turn == before.state.turn + 1 and sum(drawn) == len(fresh) > 0


def trims_needed(before, action, then, _):
    row = before.state.focus
    return len(gaps(then, row).missing) > len(gaps(before, row).missing)


PROMISES = {
    "ask.wins": wins,
    "ask.wins_by_trim": wins_by_trim,
    "ask.toast_own": gives_away(lambda before, asked, _: asked == before.pending.seats[0]),
    "ask.toast_other": gives_away(lambda _, asked, said: NAMES[asked] == said["name"]),
    "ask.toast_virtual": gives_away(lambda b, asked, _: b.state.teams[asked] == b.state.teams[-1]),
    "harm.forbidden": cannot_win,
    "harm.needed": loses_needed,
    "harm.toast": loses_needed,
    "ask.trim_needed": trims_needed,
    "ask.push_where": never_toasts,
    "ask.give_opponent": to_an_opponent,
    "ask.discard_sure": takes_the_turn,
}


def pattern(key):
    text = catalog("en", "cheers_table")[f"cheers_table.{key}"][0]
    slots = re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+)", re.escape(text))
    return re.compile(slots.replace("<name>.+", "<name>" + "|".join(NAMES)))


def test_what_the_prompt_says_of_a_move_comes_true():
    patterns, met = {key: pattern(key) for key in PROMISES}, set()
    for match in POSITIONS:
        seat = match.pending.seats[0]
        for path, action in stage_at(match, seat).picker.actions.items():
            text = prompt_of(stage_at(match, seat, *path[:-1]), over=path[-1])
            text = re.sub("^(Yes, discard|Discard hand) ", "", text)
            for key, check in PROMISES.items():
                if said := patterns[key].fullmatch(text):
                    met.add(key)
                    assert check(match, action, after(match, action), said), (text, action)
    assert met == set(PROMISES)


@pytest.mark.parametrize(("players", "teams"), [(3, "two"), (4, "two"), (5, "three"), (6, "two")])
@pytest.mark.parametrize("game", [GAME, *GAME.earlier], ids=lambda game: game.rules_version)
def test_the_player_tagged_next_is_the_next_to_play(game, players, teams):
    history = random_game(players, 16, game, teams=teams).history()
    turns = list({match.state.turn: match for match in history[::-1]}.values())[::-1]
    for now, then in itertools.pairwise(turns):
        canvas = drawing(stage_at(now, None))
        tag = next(node for node in canvas.scene.nodes if getattr(node, "text", "") == "Next")
        assert canvas.anchors["row", then.pending.seats[0]].contains(tag.rect.centre)


@pytest.mark.parametrize("game", [GAME, *GAME.earlier], ids=lambda game: game.rules_version)
@pytest.mark.parametrize(
    ("players", "row", "enough"),
    [(3, "Gb Rb", 3), (3, "Yb", 3), (4, "Gb Rb Bg", 4), (5, "Gb Rb Bg", 4)],
)
def test_fewer_glasses_are_promised_just_where_they_win(game, players, row, enough):
    start = position(
        "", row, players=players, goals=("GRBYY",) * 2, game=game, variant="masquerade"
    )
    end = after(start, Play(card("Yp"), 1))
    won = end.outcome is not None
    assert won == (game is GAME and players != 4)
    for seat in range(players):
        assert (f"any {enough} of" in written(drawing(stage_at(start, seat), LOOK.intro))) == won
        assert (f"Any {enough} will" in written(drawing(stage_at(start, seat)))) == won
    if won:
        assert f"Team Moon: any {enough}" in written(drawing(stage_at(end, 0), LOOK.reveal))
        table = drawing(stage_at(end, 0))
        in_row = (n for n in table.scene.nodes if table.anchors["row", 1].contains(n.rect.centre))
        assert not any(getattr(node, "picture", 0) in map(cards.need, Glass) for node in in_row)


def test_a_row_wins_once_the_cards_that_must_go_have_gone():
    match = position("Gb Rb Bg Yr Yr Pb")
    assert Seated(match).says("cheers_table.must_go", n=1)
    assert after(match, Push(card("Pb"), 1)).outcome


@pytest.mark.parametrize(
    ("match", "clicks", "settings", "warned"),
    [
        (position(hand="Pg"), [("hand", 0), ("row", 0)], {}, True),
        (position(hand="Pg"), [("hand", 0), ("row", 2)], {}, True),
        (position(hand="Pg"), [("hand", 0), ("row", 1)], {}, False),
        (position(hand="Pg"), [("hand", 0), ("row", 0)], {"secrets_hidden": True}, False),
        (position(hand="Pg", variant="masquerade"), [("hand", 0), ("row", 2)], {}, False),
        (position("Pb", hand="Pp"), [("hand", 0), ("row", 0)], {}, False),
        (position("Gb"), [("card", 0, 0), ("row", 1)], {}, True),
        (position("Gb"), [("card", 0, 0), ("row", 2)], {}, False),
        (position("Gb Gb"), [("card", 0, 0), ("row", 1)], {}, False),
    ],
    ids=[
        "forbidden, own row",
        "forbidden, teammate",
        "opponent",
        "secrets hidden",
        "unknown teammate",
        "toasts it away",
        "needed, to an opponent",
        "needed, to a teammate",
        "spare",
    ],
)
def test_a_move_that_plainly_hurts_is_named(match, clicks, settings, warned):
    stage = stage_at(match, 0, clicks[0], **settings)
    assert ("Careful:" in prompt_of(stage, over=clicks[1])) == warned
