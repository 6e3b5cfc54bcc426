"""What hints and reviews say about a move."""

from collections import defaultdict
from functools import cache
from statistics import fmean

import pytest

from lantable_client.i18n import LANGUAGES, Words
from lantable_rules import Rng, seed_from
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.actions import Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.bots.normal import steps_left
from lantable_rules.games.cheers.bots.reasons import criticise, describe, explain
from lantable_rules.games.cheers.cards import Glass, big
from lantable_rules.games.cheers.goals import gap
from tests.benchmarks.strength import play
from tests.rules.games.cheers.positions import card, do, position
from tests.rules.games.cheers.test_bots import built
from tests.rules.subject import spread

P = card("P")
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo"]
TABLES = [(4, "classic"), (3, "classic"), (5, "master"), (5, "masquerade"), (6, "classic")]


def known(match):
    (seat,) = match.pending.seats
    return match.view(seat), match.log(seat)


def rival_close(row="R/p R/p B/p", hand="G/r P", **rows):
    match = built(position({0: rows.get("own", "")}, {0: hand}), 1, row)
    return do(match, Discard(), Discard())


def apprentice():
    return do(built(position(hands={2: "Y/p"}, variant="master"), 0, "Y/p R/p G/p"), Discard())


def masked():
    return built(position(hands={0: "R/p"}, variant="masquerade"), 3, "Y/p Y/p G/p")


@pytest.mark.parametrize(
    ("match", "action", "key"),
    [
        (position({0: "G R B Y Y P"}), Push(P, 1), "win"),
        (position({0: "Y", 2: "G R B B Y P"}), Push(card("Y"), 2), "win_by_trim"),
        (position({0: "G", 2: "G R B Y"}, {0: "Y/g"}), Play(card("Y/g"), 0), "toast_wins"),
        (position(), Discard(), "hand_useless"),
        (position({2: "G R B"}, {0: "G/p"}), Discard(), "hand_seeks"),
        (position(hands={0: "G"}), Play(card("G"), 2), "adds_known"),
        (position({0: "P"}), Push(P, 1), "clears_known"),
        (position({2: "P"}, {0: "G/p"}), Play(card("G/p"), 2), "clears_known"),
        (position({2: "G G"}, {0: "G"}), Play(card("G"), 2), "frees_known"),
        (position({3: "G"}, {0: "G"}, players=3), Play(card("G"), 3), "blocks_taking_virtual"),
        (rival_close(), Play(card("G/r"), 1), "blocks_taking_player"),
        (do(rival_close(), Play(card("G/r"), 1)), Give(card("G/r"), 3), "adds_known"),
        (rival_close("G/p R/p B/p Y/p"), Play(P, 1), "stops_adding_player"),
        (
            do(position({0: "B", 2: "G G R R Y B"}), Push(card("B"), 2)),
            Trim(card("G")),
            "spare_known",
        ),
        (position({2: "R"}, {0: "R/p"}), Play(card("R/p"), 2), "insures"),
        (apprentice(), Play(card("Y/p"), 2), "adds_guessed"),
        (masked(), Play(card("R/p"), 3), "adds_masked"),
        (position(), Play(card("P/g"), 0), "draws"),
    ],
)
def test_a_reason_says_what_the_move_achieves(match, action, key):
    view, log = known(match)
    assert action in GAME.legal(view)
    assert explain(view, log, action).key == f"cheers.why.{key}"


@pytest.mark.parametrize(
    ("match", "made", "key"),
    [
        (position({2: "G R"}), Play(card("P/b"), 2), "spoiled_known"),
        (position({2: "G R"}), Play(card("P/g"), 2), "lost_known"),
        (rival_close("R/p R/p B/p B/p", "G/y"), Play(card("G/y"), 1), "risked_player"),
        (
            do(built(position({3: "Y"}, {0: "G/y"}), 1, "R/p R/p B/p B/p"), Discard(), Discard()),
            Play(card("G/y"), 3),
            "armed_player",
        ),
    ],
)
def test_a_mistake_is_explained_by_the_harm_that_it_did(match, made, key):
    assert criticise(*known(match), Discard(), made).key == f"cheers.why.{key}"


def test_a_glass_that_goes_to_a_teammate_who_needs_it_is_not_called_lost():
    match, better = position({0: "B", 2: "G R"}, {0: "Y/p"}), Play(card("Y/p"), 2)
    assert criticise(*known(match), better, Push(card("B"), 2)).key == "cheers.why.adds_known"
    assert criticise(*known(match), better, Push(card("B"), 1)).key == "cheers.why.lost_known"


def test_a_missed_block_is_named_before_harm_to_ones_own_row():
    match = rival_close("G/p R/p B/p Y/p")
    assert criticise(*known(match), Play(P, 1), Play(P, 0)).key == "cheers.why.stops_adding_player"


def test_the_risk_of_a_gift_allows_for_a_short_masked_team():
    """A lone player wins with three glasses (C17)."""
    table = position(hands={0: "G/y"}, players=3, lineup=(0, 1, 0), variant="masquerade")
    match = do(built(table, 1, "R/p B/p"), Discard())
    made = Play(card("G/y"), 1)
    assert do(match, made).outcome.winners == (1,)
    assert criticise(*known(match), Discard(), made).key == "cheers.why.risked_player"


@cache
def positions():
    bots = [GAME.bots["normal"]] * 6
    games = (
        play(GAME, GAME.options(players, variant=variant), seed_from("reasons", n), bots)
        for players, variant in TABLES
        for n in range(2)
    )
    return [each for game in games for each in spread(game.history()[:-1], 10)]


def borne_out(before, action, reason):
    """Whether the game, with all its secrets, does what the reason says."""
    after, (seat,) = do(before, action), before.pending.seats
    state, name = before.state, reason.key.removeprefix("cheers.why.")
    own = state.teams[seat]
    glass = Glass[reason.args.get("term_glass", "green").rpartition(".")[2].upper()]

    def wins(match, depth=4):
        if match.outcome or match.state.turn > state.turn or not depth:
            return bool(match.outcome) and seat in match.outcome.winners
        (asked,) = match.pending.seats
        moves = match.legal(asked) if state.teams[asked] == own else ()
        return any(wins(do(match, move), depth - 1) for move in moves)

    def lacks(match, row):
        missing, unwanted = gap(match.state.rows[row], state.goals[state.teams[row]])
        return missing.count(glass), list(map(big, unwanted)).count(glass)

    rows = range(len(state.rows))
    moved = {row: (lacks(before, row), lacks(after, row)) for row in rows}
    ours = [change for row, change in moved.items() if state.teams[row] == own]
    old, new = moved.get(reason.args.get("seat"), (None, None))
    match name.removesuffix("_player").removesuffix("_virtual").split("_"):
        case ["win", *_] | ["toast", "wins"]:
            return wins(after)
        case ["adds", _]:
            return any(new[0] < old[0] for old, new in ours)
        case ["clears", _]:
            return any(new[1] < old[1] for old, new in ours) or after.pending.kind == "clink"
        case ["spare", _]:
            return all(new[0] <= old[0] for old, new in ours)
        case ["insures"]:
            held = list(map(big, after.state.rows[action.row])).count(glass)
            return held > state.goals[own].count(glass) > 0
        case ["frees", _]:
            freed = map(big, after.state.toast.cards)
            return any(old[0] for old, _ in ours) and (
                glass in freed or after.pending.kind == "clink"
            )
        case ["stops" | "blocks", _]:
            return sum(new) > sum(old)
        case ["no", "use"]:
            return new[0] == old[0]
        case ["far", "off"]:
            return after.outcome is None
        case ["hand", "useless" | "unpromising"]:
            known_rows = before.view(seat).own_rows
            plays = [a for a in before.legal(seat) if isinstance(a, Play) and a.row in known_rows]
            goal = state.goals[own]
            return not any(
                len(state.rows[a.row]) < 6
                and steps_left(do(before, a).state.rows[a.row], goal)
                < steps_left(state.rows[a.row], goal)
                for a in plays
            )
        case ["hand", "seeks"]:
            return any(old[0] for old, _ in ours)
        case ["hand", "waits"]:
            return after.state.rows == state.rows
        case ["keeps", "hand"]:
            return after.state.hands == state.hands
        case ["draws"] | ["must", "go"]:
            return big(action.card) == glass
    raise AssertionError(f"nothing checks {name}")


def test_a_hints_reason_is_borne_out_by_what_then_happens():
    results = defaultdict(list)
    for match in positions():
        action, reason = GAME.hint(*known(match), Rng(seed_from(match.step)))
        sentence = Words("en").reason(reason, NAMES)
        guess = "probably" in sentence or "looks like" in sentence
        results[guess].append((borne_out(match, action, reason), reason.key))
    assert [key for held, key in results[False] if not held] == []
    assert min(map(len, results.values())) > 30
    assert fmean(held for held, _ in results[True]) > 2 / 3


def test_every_move_and_reason_has_a_sentence_in_every_language():
    reasons = []
    for match in positions()[::3]:
        view, log = known(match)
        moves = GAME.legal(view)
        reasons += [describe(view, move) for move in moves]
        for move in spread(moves, 4):
            reasons += [explain(view, log, move), criticise(view, log, moves[-1], move)]
    assert len({reason.key for reason in reasons}) > 30
    for words in map(Words, LANGUAGES):
        assert not any("cheers." in words.reason(reason, NAMES) for reason in reasons)
