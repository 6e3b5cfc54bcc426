"""The twin test: two worlds that differ only in what a seat must not know look the same to it."""

from dataclasses import replace

from lantable_rules import Rng, seed_from
from lantable_rules.game import heard

STEPS_TOGETHER = 4
DEALS = 100
COMMON_COPIES = 50


class Leak(AssertionError):
    pass


def _same(what, seat, one, other):
    if one != other:
        raise Leak(f"the {what} of seat {seat} depends on a secret:\n{one}\n{other}")


def _compare(game, seat, state, twin):
    view, twin_view = game.view(state, seat), game.view(twin, seat)
    _same("view", seat, view, twin_view)
    _same("legal actions", seat, list(game.legal(view)), list(game.legal(twin_view)))
    _same("pending decision", seat, game.pending(state), game.pending(twin))


def _answers_for_both(game, state, twin, rng):
    answers = {}
    for seat in game.pending(state).seats:
        in_twin = set(game.legal(game.view(twin, seat)))
        shared = [action for action in game.legal(game.view(state, seat)) if action in in_twin]
        if not shared:
            return None
        answers[seat] = rng.choice(shared)
    return answers


def follow_twins(game, probe, state, seat, rng):
    """Raises `Leak`, or returns how many steps the two worlds took together."""
    twin = probe.redeal(state, seat, rng)
    assert probe.cards(twin) == probe.cards(state), "the probe's redeal changed the cards"
    _compare(game, seat, state, twin)
    for steps in range(STEPS_TOGETHER):
        answers = game.pending(state) and _answers_for_both(game, state, twin, rng)
        if not answers:
            return steps
        step, twin_step = game.apply(state, answers), game.apply(twin, answers)
        worlds = ((state, step.state), (twin, twin_step.state))
        if any(probe.reveals(before, answers, after, seat) for before, after in worlds):
            return steps
        _same("events", seat, heard(step.events, seat), heard(twin_step.events, seat))
        state, twin = step.state, twin_step.state
        _compare(game, seat, state, twin)
    return STEPS_TOGETHER


def twin_test(game, probe, positions):
    """Tries each position as an asked seat, as any seat and as a spectator."""
    rng, steps = Rng(seed_from("twins")), 0
    for position in positions:
        seats = (rng.choice(position.pending.seats), rng.below(position.seats), None)
        for seat in dict.fromkeys(seats):
            steps += follow_twins(game, probe, position.state, seat, rng)
    assert steps >= len(positions), "the twins hardly moved, so their events went unchecked"


def _with_few_faces(deck):
    """Mostly two cards, so that a seat often gets the same hand while the others do not."""
    common = iter((COMMON_COPIES, COMMON_COPIES))
    return tuple(tuple(count and next(common, 1) for count in row) for row in deck)


def deal_twin_test(game, setups):
    """Deals that give a seat the same view must also tell it the same.

    A deal has no earlier state to redeal, so its twins are found among many deals. `twin_test`
    shows that the view itself holds no secret.
    """
    deck, rng, seated_twins = _with_few_faces(game.deck.default), Rng(seed_from("deals")), 0
    for setup in setups:
        options, told = game.configure(replace(setup, deck=deck)), {}
        for _ in range(DEALS):
            state, events = game.start(options, rng.new_seed())
            # Whoever starts may have drawn already, and a hand does not show which cards came last.
            starting = game.pending(state).seats
            for seat in (*range(game.seats(options)), None):
                if seat in starting:
                    continue
                view, log = game.view(state, seat), heard(events, seat)
                seated_twins += seat is not None and view in told
                _same("deal", seat, told.setdefault(view, log), log)
    assert seated_twins >= 20, "too few deals looked alike, so their events went unchecked"
