"""Edited positions, from each game's checks to the file and the command line."""

from pathlib import Path

import pytest

from lantable_client.cli import launch, main
from lantable_client.i18n import LANGUAGES, Words
from lantable_net.record.game_record import read_record
from lantable_net.record.journal import entry, preamble, read_journal
from lantable_net.record.position_file import read_position, write_position
from lantable_rules import Match, Refused, Rng, seed_from
from lantable_rules.bots import play_out
from lantable_rules.catalog import GAMES
from lantable_rules.editing import edited, editing_for, typed_seed_of
from tests.client.driver import NAMES
from tests.client.positions import games_at

FIXTURES = Path(__file__).parent / "fixtures"


def dealt(game, players, **table):
    return Match.start(GAMES[game], GAMES[game].options(players, **table), seed_from(1))


def changed(match, changes):
    values = editing_for(match.game.id).read(match.state)
    return edited(match, {**values, **{key: tuple(text.split()) for key, text in changes.items()}})


@pytest.mark.parametrize("game", GAMES)
def test_what_is_read_builds_the_same_position_and_bots_play_on(game):
    editing = editing_for(game)
    for finished in games_at(game, 5):
        calm = [step for step in finished.history()[:-1] if step.pending.kind in ("turn", "play")]
        for match in (calm[0], calm[len(calm) // 2]):
            values = editing.read(match.state)
            position = edited(match, values)
            assert editing.read(position.state) | {"top": ()} == values | {"top": ()}
            assert editing.read(position.state)["top"][: len(values["top"])] == values["top"]
            assert position.pending == match.pending
            for level, steps in (("normal", 30), ("hard", 3)):
                later = play_out(position, [match.game.bots[level]] * 5, steps)
                assert later.outcome or later.step == steps


@pytest.mark.parametrize("game", GAMES)
def test_any_edit_is_refused_in_words_or_can_be_played(game):
    editing, rng, verdicts = editing_for(game), Rng(seed_from(game)), set()
    for finished in games_at(game, 6):
        match = finished.history()[0]
        values, fields = editing.read(match.state), editing.fields(match.state)
        for _ in range(25):
            field = rng.choice(fields)
            count = rng.below(8) if field.many else 1
            tried = values | {field.key: tuple(rng.choice([*field.choices]) for _ in range(count))}
            try:
                position = edited(match, tried)
            except Refused as refused:
                verdicts.add("refused")
                assert all(Words(each).reason(refused.reason, NAMES) for each in LANGUAGES)
            else:
                verdicts.add("played")
                values, later = tried, play_out(position, [match.game.bots["normal"]] * 6, 6)
                assert all(match.game.fits(later.view(s), later.log(s), 6) for s in range(6))
    assert verdicts == {"refused", "played"}


WON = "green/red green/blue red/blue red/yellow blue/yellow"


@pytest.mark.parametrize(
    ("game", "table", "changes", "key"),
    [
        ("cheers", {}, {"top": "red/red " * 3}, "too_many_copies"),
        ("cheers", {}, {"hand/0": "red/red red/blue blue/red blue/blue"}, "cheers.hand"),
        ("cheers", {}, {"row/0": f"{WON} red/red blue/blue"}, "cheers.row_long"),
        ("cheers", {}, {"row/0": WON, "goal/a": "green green red red blue"}, "cheers.row_won"),
        ("cheers", {}, {"goal/b": "red red red blue blue"}, "cheers.goal"),
        ("cheers", {"variant": "masquerade"}, {f"team/{s}": "a" for s in range(3)}, "cheers.split"),
        ("cheers", {}, {"turn": "4"}, "bad_field"),
        ("cheers", {}, {"charm/0": "1"}, "bad_field"),
        ("daters", {}, {"role/0": "male_lead", "role/1": "male_lead"}, "daters.leads"),
        ("daters", {}, {"charm/1": "0"}, "daters.charm"),
        ("daters", {"zodiac": "on"}, {"sign/0": "leo", "sign/1": "leo"}, "daters.same_sign"),
        ("daters", {"zodiac": "on"}, {"sign/0": "none"}, "daters.no_sign"),
    ],
)
def test_an_impossible_position_is_refused_with_its_reason(game, table, changes, key):
    emptied = {"top": ""} | {f"hand/{seat}": "" for seat in range(4)}
    with pytest.raises(Refused) as refusal:
        changed(dealt(game, 4, **table), emptied | changes)
    assert refusal.value.reason.key == f"bench.{key}"


def test_an_unchanged_position_keeps_the_order_of_uneven_teams():
    finished = play_out(dealt("cheers", 5), [GAMES["cheers"].bots["random"]] * 5, 40)
    for match in (step for step in finished.history()[:-1] if step.pending.kind == "turn"):
        before, after = match.view(None), changed(match, {}).view(None)
        assert (after.player, after.next_player) == (before.player, before.next_player)


def test_roles_may_change_the_sides_and_the_matchmaker():
    roles = ("matchmaker", "female_lead", "female_suitor", "male_suitor", "male_lead")
    state = changed(dealt("daters", 5), {f"role/{s}": role for s, role in enumerate(roles)}).state
    assert state.table.matchmaker == 0
    assert [side.name for side in state.table.sides[1:]] == ["WOMEN", "WOMEN", "MEN", "MEN"]


@pytest.mark.parametrize("game", GAMES)
def test_the_top_of_the_deck_is_drawn_first(game):
    top = {"cheers": "purple/purple", "daters": "hideaway/yin"}[game]
    match = changed(dealt(game, 4), {"top": top} | {f"hand/{seat}": "" for seat in range(4)})
    (seat,) = match.pending.seats
    after = match.play({seat: match.game.fallback(match.view(seat))})
    values = editing_for(game).read(after.state)
    assert any(top in values[f"hand/{each}"] for each in range(4))


def test_a_saved_position_opens_from_the_command_line_and_is_never_taken_for_a_deal(
    monkeypatch, capsys
):
    opened, path = [], FIXTURES / "position-1.lantable"
    monkeypatch.setattr(launch, "debug", lambda args, match, names: opened.append((match, names)))
    assert main(["debug", "--record", str(path)]) == 0
    assert main(["debug", "--game", "cheers", "--seed", "007"]) == 0
    (match, names), (fresh, _) = opened
    assert (typed_seed_of(match), typed_seed_of(fresh)) == ("friday", "007")
    assert (match.step, names) == (8, NAMES[:5])
    first = editing_for("daters").read(match.history()[0].state)
    assert (first["charm/1"], first["hand/1"]) == (("6",), ("invite/yin", "roses/yang"))
    assert read_position(write_position(match, names)).match.state == match.state
    for command in (["replay", "--verify"], ["review"]):
        assert main([*command, str(path)]) == 1
        assert "debug --record" in capsys.readouterr().err
    with pytest.raises(Refused):
        read_record(path.read_bytes())


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"format": 2}, "net.newer_file"),
        ({"values": 3}, "net.unreadable_file"),
        ({"values": {}}, "bench.bad_field"),
        ({"typed_seed": "monday"}, "net.unreadable_file"),
        ({"record": b""}, "net.not_our_file"),
    ],
)
def test_a_changed_file_is_refused(change, key):
    (position,) = read_journal((FIXTURES / "position-1.lantable").read_bytes()).entries
    with pytest.raises(Refused) as refusal:
        read_position(preamble(2) + entry(position | change))
    assert refusal.value.reason.key == key
