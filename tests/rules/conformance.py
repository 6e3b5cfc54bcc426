"""What every game must do. A game in the catalog gets these checks by having a probe.
They run on every version of its rules.

The probe, `tests/rules/games/<id>/probe.py`, is all that the suite knows about a game's insides.
It works on states and never calls `view`, so that it is a second opinion on what is secret.

cards(state) -> Counter
    Every card, wherever it is.
redeal(state, seat, rng) -> state
    An unfinished game with everything that the seat (`None`: a spectator) must not know dealt
    again, the seed included. What the seat has been shown earlier stays true.
reveals(before, answers, after, seat) -> bool
    Whether the rules let this step show the seat something that `redeal` may have changed, such
    as a card it draws. Twins are compared until this is true in either world. Both worlds get
    the same answers, so a card that an answer names openly is no revelation.
LEAKS: dict[str, Game]
    Copies of the game, made with `dataclasses.replace`, that each leak in one way.
EXTRA_OPTIONS (optional)
    Options that the settings alone do not reach, such as a very small deck.
EXTRA_SETUPS (optional)
    The same as set-ups, for a game whose versions have different types of options.
MOST_GAMES (optional)
    How many of the options are played to the end, evenly spaced, if not all of them.

A game outside the catalog puts `GAME` and its probe in one module, as `tiny.py` does, and passes
that module's name to `subject`. Write a game's playthroughs with
`python -m tests.rules.playthrough NAME`.
"""

import os
import subprocess
import sys
from dataclasses import fields, replace
from enum import IntEnum
from pathlib import Path

import msgspec
import pytest

from lantable_rules import Match, Reason, Refused, Rng, seed_from
from lantable_rules.bots import play_out
from lantable_rules.game import LEVELS, Step, Told
from lantable_rules.match import replay
from lantable_rules.setup import Setup
from tests.rules.playthrough import digest, path_of, playthroughs
from tests.rules.subject import LONGEST_GAME, spread, startable, table_choices
from tests.rules.twins import Leak, deal_twin_test, twin_test

CHECKS = []


def check(function):
    CHECKS.append(function)
    return function


def viewers(position):
    return (*range(position.seats), None)


@check
def every_player_count_starts_and_no_other(tested):
    game = tested.game
    assert game.usual_players in game.players
    for players in game.players:
        assert game.seats(game.options(players)) == players
    for players in (game.players[0] - 1, game.players[-1] + 1):
        with pytest.raises(Refused):
            game.options(players)


@check
def an_empty_deck_is_refused(tested):
    game = tested.game
    empty = tuple((0,) * len(row) for row in game.deck.default)
    with pytest.raises(Refused):
        game.configure(Setup(({},) * game.usual_players, deck=empty))


@check
def cards_are_conserved(tested):
    for match in tested.finished:
        dealt, *later = (tested.probe.cards(position.state) for position in match.history())
        assert dealt.total() > 0
        for step, cards in enumerate(later, 1):
            # Comparing items is much faster than `Counter.__eq__`.
            assert cards.items() == dealt.items() or cards == dealt, (step, match.options)


@check
def exactly_the_asked_seats_have_a_move(tested):
    for position in tested.positions + tested.finished:
        asked = position.pending.seats if position.pending else ()
        for seat in viewers(position):
            legal = position.legal(seat)
            assert bool(legal) == (seat in asked)
            assert len(set(legal)) == len(legal)


@check
def the_fallback_is_legal(tested):
    for position in tested.positions:
        for seat in position.pending.seats:
            assert tested.game.fallback(position.view(seat)) in position.legal(seat)


@check
def a_game_has_an_outcome_exactly_when_nobody_is_asked(tested):
    assert all(position.outcome is None for position in tested.positions)
    for match in tested.finished:
        winners, reason = match.outcome
        assert winners and set(winners) <= set(range(match.seats))
        assert reason.key.startswith(f"{tested.game.id}.")
        summary = tested.game.summary(match.state)
        assert summary.rounds >= 1 and len(summary.traits) == match.seats


def _wild(action):
    for field in fields(action):
        value = getattr(action, field.name)
        if type(value) is int:
            for number in (-1, value + 1, 99, 2**63):
                yield replace(action, **{field.name: number})
        elif isinstance(value, IntEnum):
            yield replace(action, **{field.name: 99})
        elif type(value) is tuple:
            for items in ((), value[1:], value * 2):
                yield replace(action, **{field.name: items})


def _attempts(tested):
    """Positions, each with actions that are legal there, legal elsewhere, or legal nowhere."""
    rng, by_type = Rng(seed_from("attempts")), {}
    for position in tested.positions:
        for action in position.legal(position.pending.seats[0]):
            by_type.setdefault(type(action), []).append(action)
    for position in tested.positions:
        seat = rng.choice(position.pending.seats)
        near = spread(position.legal(seat), 4)
        far = [rng.choice(actions) for actions in by_type.values()]
        yield position, seat, [*near, *far, *_wild(rng.choice(near))]


def _fallbacks(position):
    return {seat: position.game.fallback(position.view(seat)) for seat in position.pending.seats}


@check
def why_not_agrees_with_legal(tested):
    game = tested.game
    for position, seat, actions in _attempts(tested):
        for viewer in (seat, (seat + 1) % position.seats, None):
            view = position.view(viewer)
            legal = set(game.legal(view))
            for action in actions:
                reason = game.why_not(view, action)
                assert reason is None if action in legal else isinstance(reason, Reason), action


@check
def answers_are_taken_exactly_when_legal_and_never_touch_the_old_state(tested):
    for position, seat, actions in _attempts(tested):
        before, others, legal = repr(position.state), _fallbacks(position), position.legal(seat)
        for action in actions:
            if action in legal:
                position.play({**others, seat: action})
            else:
                with pytest.raises(Refused) as refused:
                    position.play({**others, seat: action})
                # The reason follows from the view alone, so it gives nothing away.
                assert refused.value.reason == tested.game.why_not(position.view(seat), action)
        assert repr(position.state) == before


@check
def only_the_asked_seats_may_answer(tested):
    for position in tested.of_each_kind(40):
        answers = _fallbacks(position)
        seat, action = next(iter(answers.items()))
        strangers = [other for other in range(-1, position.seats + 1) if other not in answers]
        rest = {other: answer for other, answer in answers.items() if other != seat}
        added = [{**some, other: action} for some in (answers, rest) for other in strangers]
        for wrong in (rest, *added):
            with pytest.raises(Refused):
                position.play(wrong)
    for match in tested.finished:
        for late in (match.answers, {}):
            with pytest.raises(Refused):
                match.play(late)
        seat, action = next(iter(match.answers.items()))
        assert tested.game.why_not(match.view(seat), action) is not None


@check
def a_record_replays_to_the_same_state(tested):
    for match in spread(tested.finished, 30):
        replayed, error = replay(tested.newest, match.record())
        assert error is None and replayed.game is tested.game
        assert (replayed.state, replayed.log(0)) == (match.state, match.log(0))


@check
def a_damaged_record_replays_as_far_as_it_is_valid(tested):
    for match in spread(tested.finished, 5):
        record, step = match.record(), match.step // 2
        damaged = (*record.answers[:step], {}, *record.answers[step:])
        replayed, error = replay(tested.newest, replace(record, answers=damaged))
        assert isinstance(error, Reason)
        assert (replayed.step, replayed.state) == (step, match.history()[step].state)
        with pytest.raises(Refused):
            replay(tested.newest, replace(record, rules_version=tested.newest.rules_version + 1))


@check
def a_sample_fits_the_view_and_can_be_played(tested):
    game, cards, rng = tested.game, tested.probe.cards, Rng(seed_from("sample"))
    for position in tested.positions:
        for seat in (position.pending.seats[0], rng.choice(viewers(position))):
            view = position.view(seat)
            world = game.sample(view, rng)
            assert game.view(world, seat) == view
            assert cards(world) == cards(position.state)
            assert game.pending(world) == position.pending
            asked = position.pending.seats
            game.apply(world, {s: rng.choice(game.legal(game.view(world, s))) for s in asked})


def _assert_round_trip(value, annotation):
    packed = msgspec.msgpack.encode(msgspec.to_builtins(value))
    # A named tuple equals a plain one and an enum its number, so compare more strictly.
    assert repr(msgspec.convert(msgspec.msgpack.decode(packed), annotation)) == repr(value)


@check
def everything_for_the_wire_survives_it(tested):
    game = tested.game
    for types in (game.action_types, game.event_types):
        assert len({kind.__name__ for kind in types}) == len(types)
    for position in tested.positions + tested.finished:
        assert not isinstance(position.state, game.view_type)
        _assert_round_trip(position.options, game.options_type)
        _assert_round_trip(position.view(position.step % position.seats), game.view_type)
        _assert_round_trip(game.open_view(position.state), game.view_type)
    actions, events = {}, {}
    for position in tested.everywhere:
        actions.update(dict.fromkeys(position.answers.values()))
        for public, private in position.events:
            events.update(dict.fromkeys((public, *private.values())))
    events.pop(None, None)
    for values, types in ((actions, game.action_types), (events, game.event_types)):
        assert set(map(type, values)) <= set(types)
        for value in spread(list(values), 2000):
            _assert_round_trip(value, type(value))


@check
def twins_look_the_same(tested):
    twin_test(tested.game, tested.probe, tested.positions)


@check
def planted_leaks_are_caught(tested):
    assert len(tested.probe.LEAKS) >= 3
    for name, leaky in tested.probe.LEAKS.items():
        with pytest.raises(Leak):
            twin_test(leaky, tested.probe, tested.positions)
            pytest.fail(f"the twin test missed this leak: {name}")


def _table_setups(game):
    seats = ({},) * game.usual_players
    return startable(game, (Setup(seats, table) for table in table_choices(game)))


@check
def twin_deals_sound_the_same(tested):
    deal_twin_test(tested.game, _table_setups(tested.game))


@check
def a_deal_that_tells_a_seat_too_much_is_caught(tested):
    game = tested.game

    def overheard(state, events):
        return [Told(None, {0: told.private[1]}) for told in events if 1 in told.private]

    def whole_state(state, events):
        return [Told(None, {0: state})]

    for extra in (overheard, whole_state):

        def start(options, seed, extra=extra):
            state, events = game.start(options, seed)
            return Step(state, (*events, *extra(state, events)))

        with pytest.raises(Leak):
            deal_twin_test(replace(game, start=start), _table_setups(game))


@check
def bots_and_hints_are_legal_and_repeatable(tested):
    game, seed = tested.game, seed_from("bots")
    assert tuple(game.bots) == LEVELS
    for position in tested.of_each_kind(12):
        seat = position.pending.seats[-1]
        view, log = position.view(seat), position.log(seat)
        for level, bot in game.bots.items():
            action = bot(view, log, Rng(seed))
            assert action in game.legal(view), level
            assert action == bot(view, log, Rng(seed)), level
        hint = game.hint(view, log, Rng(seed))
        assert hint.action in game.legal(view)
        assert hint.reason.key.startswith(f"{game.id}.")


@check
def normal_bots_finish_their_games(tested):
    game, rng = tested.game, Rng(seed_from("normal"))
    for options in spread(tested.options, 5):
        match = Match.start(game, options, rng.new_seed())
        assert play_out(match, [game.bots["normal"]] * match.seats, LONGEST_GAME // 10).outcome


@check
def another_process_plays_the_same_games(tested):
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    version = str(tested.game.rules_version)
    child = subprocess.run(
        [sys.executable, "-m", "tests.rules.playthrough", "--digest", tested.name, version],
        cwd=Path(__file__).parents[2],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert child.stdout.strip() == digest(tested), child.stderr


@check
def the_committed_playthroughs_still_hold(tested):
    committed = path_of(tested.game).read_text(encoding="utf-8")
    assert playthroughs(tested).splitlines() == committed.splitlines(), (
        "If the rules were meant to change, raise rules_version and run "
        f"`python -m tests.rules.playthrough {tested.name}`"
    )
