"""The tutorial: a short game in which the learner meets every rule and wins."""

from collections import Counter

from lantable_client.games.cheers.teaching.notation import card, card_list, goal
from lantable_client.table.look import Beat, Lesson
from lantable_rules.game import all_seats
from lantable_rules.games.cheers import GAME
from lantable_rules.games.cheers.actions import Clink, Discard, Give, Play, Push, Trim
from lantable_rules.games.cheers.cards import cards_in
from lantable_rules.games.cheers.seating import seat_players
from lantable_rules.games.cheers.state import State

# With three players the learner has every other turn, and a virtual teammate.
_RIGHT, _YOU, _LEFT = all_seats(3)
_MATE = 3

_BEATS = (
    Beat("cheers_lesson.welcome", points_at=(("row", _YOU), ("row", _MATE))),
    Beat("cheers_lesson.goal", points_at=("goal",)),
    Beat("cheers_lesson.play", {_YOU: Play(card("Yg"), _YOU)}),
    Beat("cheers_lesson.spoiled", {_RIGHT: Play(card("Pg"), _YOU)}, (("row", _RIGHT),)),
    Beat("cheers_lesson.toast", {_YOU: Play(card("Bp"), _YOU)}),
    Beat("cheers_lesson.clink", {_YOU: Clink(card("Pg"))}),
    Beat("cheers_lesson.give_mate", {_YOU: Give(card("Bp"), _MATE)}),
    Beat("cheers_lesson.give_rival", {_YOU: Give(card("Pg"), _RIGHT)}),
    Beat("cheers_lesson.pushed", {_LEFT: Push(card("Gr"), _YOU)}, (("row", _LEFT),)),
    Beat("cheers_lesson.push", {_YOU: Push(card("Pb"), _LEFT)}),
    Beat("cheers_lesson.spare", {_RIGHT: Play(card("Rp"), _YOU)}, (("row", _RIGHT),)),
    Beat("cheers_lesson.new_hand", {_YOU: Discard()}),
    Beat("cheers_lesson.rival", {_LEFT: Play(card("Gg"), _LEFT)}, (("row", _LEFT),)),
    Beat("cheers_lesson.last_glass", {_YOU: Play(card("Yp"), _YOU)}),
    Beat("cheers_lesson.trim", {_YOU: Trim(card("Rp"))}),
    Beat("cheers_lesson.done", points_at=(("row", _YOU),)),
)


def lesson() -> Lesson:
    options = GAME.options(3)
    seating = seat_players(options, _YOU)
    rows = tuple(map(card_list, ("Py Gb", "Rb Rr Bb Pb", "Bg Gr", "Ry")))
    hands = tuple(map(card_list, ("Pg Rp Yy", "Yg Bp Gp Pr", "Gg By Pp")))
    # No yellow reaches the learner until the new hand, which has one that toasts and one that wins.
    top = card_list("Rg Gy Br By Yr Yp Gb Bg")
    rest = Counter(cards_in(options.deck)) - Counter(sum((*rows, *hands), top))
    state = State(
        options=options,
        seating=seating,
        teams=tuple(team for team in seating.teams if team is not None),
        goals=(goal("GGBPP"), goal("GRBYY")),
        rows=rows,
        hands=hands,
        deck=(*top, *rest.elements()),
        face_up=(),
        face_down=((),) * options.players,
        seed=bytes(32),
        counter=0,
    )
    return Lesson(options, state, _YOU, _BEATS)
