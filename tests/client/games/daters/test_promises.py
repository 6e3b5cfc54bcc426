"""Whatever the table says will happen is what then happens, over many random games."""

import re
from collections import Counter
from functools import cache

import pytest

from lantable_client.games.daters import knowledge
from lantable_client.games.daters.knowledge import next_seat
from lantable_client.i18n import Words
from lantable_rules import seed_from
from lantable_rules.game import heard
from lantable_rules.games.daters import GAME
from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.cards import Kind
from lantable_rules.games.daters.roles import LEADS, Side
from lantable_rules.games.daters.state import Phase
from tests.client.driver import PHONES
from tests.client.games.daters.positions import Seated
from tests.rules.games.daters.positions import Scene
from tests.rules.subject import play_randomly

WORDS = Words("en")


@cache
def steps():
    """(before, answers, events, after) for both versions of the rules, with signs."""
    found = []
    for number in range(36):
        game = GAME.earlier[0] if number % 3 == 2 else GAME
        binding = {"petition": "binding"} if number % 3 == 1 else {}
        options = game.options(5 + number // 3 % 5, zodiac="on", **binding)
        history = play_randomly(game, options, seed_from("promises", number)).history()
        found += [(m.previous, m.answers, heard(m.events, None), m) for m in history[1:]]
    return found


def having(events, kind):
    return [event for event in events if isinstance(event, kind)]


def successes(*, match_point):
    """Each date that succeeded, as it last stood before anyone saw the result."""
    for before, answers, events, after in steps():
        if [date for date in having(events, ev.DateSucceeded) if date.match_point == match_point]:
            date = before.state.date
            for seat, action in answers.items():
                date = knowledge.date_after(before.view(seat), action) or date
            yield before, date, events, after


def test_a_date_brings_the_charm_and_cards_that_it_promised():
    said = set()
    for before, date, events, after in successes(match_point=False):
        text = knowledge.prospect(WORDS, before.view(None), date)
        assert text == knowledge.prospect(WORDS, before.view(date.guest), date)
        said.add(re.sub(r"\d", "N", text))
        sides, drawn = before.state.table.sides, Counter()
        for event in having(events, ev.Drew):
            drawn[event.seat] += event.count

        def promised(pattern, text=text):
            return int(found[1]) if (found := re.search(rf"\b{pattern} (\d)", text)) else 0

        for seat in date.partners:
            who = "he" if sides[seat] is Side.MEN else "she"
            gained = after.state.charm[seat] - before.state.charm[seat]
            assert gained == promised(f"(?:each|{who}) gains"), text
        if "Same side" in text:
            assert drawn[date.inviter] == promised("would draw"), text
            assert drawn[date.guest] == promised("the guest"), text
    assert len(said) >= 6


def test_a_match_point_ends_as_each_seat_was_told_that_it_could():
    allowed = {
        "suitors": {"goes on"},
        "ends": {"won", "lost"},
        "may_end": {"won", "lost", "goes on"},
        "wins": {"won"},
        "may_win": {"won", "goes on"},
        "loses": {"lost"},
        "may_lose": {"lost", "goes on"},
    }
    by_text, said = {WORDS(f"daters_table.stakes.{name}"): name for name in allowed}, set()
    for before, date, _, after in successes(match_point=True):
        for seat in range(before.seats):
            ended = after.outcome and ("won" if seat in after.outcome.winners else "lost")
            for view in (before.view(seat), knowledge.public_roles(before.view(seat))):
                said.add(name := by_text[knowledge.prospect(WORDS, view, date)])
                assert (ended or "goes on") in allowed[name]
    assert said == set(allowed)


def test_a_warning_comes_true():
    checked = Counter()
    for before, answers, events, _ in steps():
        played = {event.seat for event in having(events, ev.Objected)}
        for seat, action in answers.items():
            warning, roles = knowledge.caution(before.view(seat), action), before.state.roles
            if warning == "hideaway" and seat in played:
                assert having(events, ev.Sheltered)
                assert not having(events, ev.DateBroken)
            elif warning == "scorpio" and seat in played:
                assert [took.target for took in having(events, ev.Took)] == [seat]
            elif warning == "own_partner":
                assert {roles[seat], roles[action.target]} == set(LEADS)
            elif warning is None and seat in played:
                assert not having(events, ev.Sheltered | ev.Took)
            else:
                continue
            checked[warning] += 1
    assert set(checked) == {None, "hideaway", "scorpio", "own_partner"}


def test_the_prices_and_amounts_on_prompts_and_cards_are_true():
    """Wrath and a first Grace cost 1, a second gift is free, and a skill does what it says."""
    for before, _, events, after in steps():
        change = [b - a for a, b in zip(before.state.charm, after.state.charm, strict=True)]
        for objected in having(events, ev.Objected):
            assert change[objected.seat] == -objected.wrath
        for gift in having(events, ev.Gave):
            assert change[gift.seat] == (0 if before.state.phase is Phase.GRACE else -1)
        for skill in having(events, ev.SkillPlayed):
            amount = re.search(r"-?\d", WORDS(f"daters_table.gist.{skill.card.kind.name.lower()}"))
            if skill.card.kind is Kind.SHOPPING_TRIP:
                assert sum(drew.count for drew in having(events, ev.Drew)) == int(amount[0])
            else:
                assert sum(change) == (int(amount[0]) if amount else 0)


def test_whoever_is_called_next_plays_next():
    for before, _, events, _ in steps():
        for began in having(events, ev.TurnBegan):
            assert began.seat == next_seat(before.view(None))


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
@pytest.mark.parametrize(
    ("seats", "clicks", "warning"),
    [
        ("ML 6 invite+ | FL | MS | FS 6 | MM", ("invite+", 3), None),
        ("ML 6 invite+ | FL 6 | MS | FS | MM", ("invite+", 1), None),
        ("MS 5 invite+ roses+ | FL | ML | FS", ("invite+", "roses+", 1), "wasted"),
        ("MS 4 invite+ roses+ | FL | ML | FS", ("invite+", "roses+", 1), None),
        ("MS 2 invite+ roses+ | FL | ML | FS", ("invite+", "roses+", 2), "wasted"),
    ],
)
def test_a_harmful_move_is_flagged_before_it_is_made(seats, clicks, warning, size):
    me = Seated(Scene(seats), 0, size=size)
    *first, last = (me.held(each) if isinstance(each, str) else ("seat", each) for each in clicks)
    me.click(*first)
    me.hover(last)
    assert me.says(f"daters_table.caution.{warning}") if warning else not me.shows("Careful")
    assert me.sent == []
    assert me.faults() == []


def test_a_losing_date_and_a_spoilt_win_are_flagged_only_for_those_who_know():
    scene = Scene("ML 6 invite+ | FL 6 | MS break_up- | FS 6 | MM break_up-")
    invite = next(a for a in scene.legal(0) if isinstance(a, act.Invite) and a.target == 3)
    assert knowledge.caution(scene.view(0), invite) is None
    scene.state = scene.state._replace(revealed=(3,))
    assert knowledge.caution(scene.view(0), invite) == "losing_date"
    scene.invite(1).accept()
    for seat, hidden, warned in ((4, False, True), (4, True, False), (2, False, False)):
        me = Seated(scene, seat, hide_secrets=hidden)
        me.click(me.held("break_up-"))
        assert me.says("daters_table.caution.winning_date") == warned


def test_picking_roses_changes_the_promise_before_the_guest_accepts():
    me = Seated(Scene("ML 2 invite+ | FL 2 roses+ | MS | FS").invite(1), 1)
    assert me.shows("each gains 1 charm")
    me.click(me.held("roses+"))
    assert me.shows("he gains 1 charm and she gains 2")
