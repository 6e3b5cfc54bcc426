import json
from pathlib import Path

import pytest

from lantable_net.record.game_record import read_record, write_record
from lantable_rules import Match, seed_from
from lantable_rules.bots import play_out
from lantable_rules.catalog import GAMES

OLD_RECORD = Path(__file__).parents[2] / "net/fixtures/v1/cheers-replay.lantable"
NAMES = ("Ann", "小美", "{seat}", "Di")


@pytest.fixture
def unfinished(tmp_path):
    """The first moves of a game between careless players."""
    game = GAMES["cheers"]
    match = Match.start(game, game.options(4), seed_from("careless"))
    path = tmp_path / "game.lantable"
    path.write_bytes(write_record(play_out(match, [game.bots["random"]] * 4, 6), NAMES))
    return path


def test_a_record_from_the_release_has_chances_for_every_step_and_ends_in_the_result(lantable):
    match = read_record(OLD_RECORD.read_bytes()).match
    ran = lantable("review", OLD_RECORD, "--json")
    assert (ran.code, ran.err) == (0, "")
    found = json.loads(ran.out)
    assert len(found["chances"]) == match.step + 1
    assert found["chances"][-1] == [seat in match.outcome.winners for seat in range(match.seats)]
    assert 1 <= len(found["turning_points"]) <= 3
    for point in found["turning_points"]:
        made = match.history()[point["step"] + 1].answers[point["seat"]]
        assert point["move"]["action"]["type"] == type(made).__name__
        assert point["better"] != point["move"]
        assert point["reason"].endswith(".")


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("en", {"This game was not finished.", "Team Sun: Ann and {seat}", "Turning points"}),
        ("zh-Hant", {"這局沒有玩完。", "月亮隊：小美和 Di", "轉折點"}),
    ],
)
def test_the_text_is_in_the_readers_language(lantable, unfinished, language, lines):
    ran = lantable("review", unfinished, "--lang", language)
    assert lines <= set(ran.out.splitlines())
    assert "cheers." not in ran.out


def test_a_file_that_is_no_record_is_refused_in_one_line(lantable, tmp_path):
    (tmp_path / "notes.txt").write_text("hello")
    assert lantable("review", tmp_path / "notes.txt").mistake
    assert "missing.lantable" in lantable("review", tmp_path / "missing.lantable").mistake
