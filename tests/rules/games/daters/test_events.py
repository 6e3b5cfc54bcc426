"""What the table hears of each rule, in order."""

from lantable_rules.games.daters import actions as act
from lantable_rules.games.daters import events as ev
from lantable_rules.games.daters.events import Cause
from lantable_rules.games.daters.roles import Role
from tests.rules.games.daters.positions import Scene, card, cards

INVITE, BUSY, BREAK_UP, ROSES = cards("invite+ busy+ break_up- roses+")


def test_a_date_that_is_broken_up():
    scene = Scene("ML invite+ roses+ | FL | MS break_up- | FS")
    assert scene.invite(1, "roses+").accept().play(act.BreakUp(BREAK_UP)).heard() == [
        ev.Invited(0, 1, INVITE, False, None),
        ev.Attached(0, ROSES),
        ev.Accepted(1, 0),
        ev.ObjectionsOpened((2,)),
        ev.Objected(2, BREAK_UP, False),
        ev.DateBroken(0, 1),
        ev.Detached(0, ROSES),
    ]


def test_a_granted_petition_for_two_suitors_at_match_point():
    scene = Scene("MS 6 busy+ | FS 6 | ML | FL | MM").play(act.Petition(BUSY, 1), act.Grant())
    assert scene.outcome is None
    assert scene.accept().heard() == [
        ev.Petitioned(0, 1, BUSY, True),
        ev.PetitionGranted(4, 0),
        ev.Invited(0, 1, None, True, None),
        ev.Accepted(1, 0),
        ev.DateSucceeded(0, 1, True),
        ev.Revealed(0, Role.MALE_SUITOR),
        ev.Revealed(1, Role.FEMALE_SUITOR),
        ev.CharmChanged(0, -1, 5, Cause.TWO_SUITORS),
        ev.CharmChanged(1, -1, 5, Cause.TWO_SUITORS),
    ]


def test_a_refused_petition():
    scene = Scene("ML busy+ | FL | MS | FS | MM roses+")
    scene.play(act.Petition(BUSY, 1), act.Refuse(ROSES))
    assert scene.heard()[1:] == [ev.PetitionRefused(4, 0, ROSES)]


def test_skills_and_discards_are_face_up():
    scene = Scene(f"ML virgo makeover+ roses+ {'busy+ ' * 3} | FL | MS | FS")
    scene.play(act.PlaySkill(card("makeover+")), act.Redraw(ROSES))
    assert scene.play(act.EndTurn(), act.Discard(BUSY)).heard((ev.SkillPlayed, ev.Discarded)) == [
        ev.SkillPlayed(0, card("makeover+"), None),
        ev.Discarded(0, ROSES, Cause.VIRGO),
        ev.Discarded(0, BUSY, Cause.TURN),
    ]
