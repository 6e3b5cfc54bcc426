"""Both versions at one table, and each with the other's files."""

import pytest

from .apps import LOCAL, PROGRAMS, agreed_winners

each_game = pytest.mark.parametrize("game", ["cheers", "daters"])


@each_game
@pytest.mark.parametrize("hosting", ["release", "ours"])
def test_they_play_together_and_verify_each_others_records(release, ours, hosting, game):
    hosts, visits = (release, ours) if hosting == "release" else (ours, release)
    host, address = hosts.host(game, guests=1)
    guest = visits.bot(address, "Ann")
    agreed_winners(host, guest)
    checks = [
        reader.lantable("replay", writer.expect(r"Record: (.+)")[1], "--verify")
        for writer, reader in ((host, visits), (guest, hosts))
    ]
    agreed_winners(host, *checks)


def holding_guest(app, address, go):
    return app.python(PROGRAMS / "holding_guest.py", address, "Ann", go, home="Ann")


def in_mid_game(release, game, go):
    """The release's host and two guests, and the place at which Ann holds them up."""
    # The deal is random, and a game can end before Ann is asked twice.
    for _ in range(10):
        host, address = release.host(game, guests=2)
        ann, bob = holding_guest(release, address, go), release.bot(address, "Bob")
        if place := ann.expect(r"Holding: (.+)\n|Winners:")[1]:
            bob.expect("The game is on")
            return host, ann, bob, place
        agreed_winners(host, ann, bob)
    pytest.fail("no game lasted long enough")


@each_game
def test_its_save_and_seat_files_resume_under_ours(release, ours, tmp_path, game):
    go = tmp_path / "go"
    *killed, place = in_mid_game(release, game, go)
    for process in killed:
        process.kill()
    go.touch()
    host, address = ours.resume()
    # A game under way seats no newcomer, so only the seat files can let these two in.
    ann, bob = holding_guest(ours, address, go), ours.bot(address, "Bob")
    assert ann.expect(r"Seated: (.+)\n")[1] == place
    agreed_winners(host, ann, bob)
    assert "Bob is back" in host.output
    assert "A bot is playing" not in host.output


@each_game
def test_its_guests_follow_our_resumed_host(release, ours, tmp_path, game):
    go = tmp_path / "go"
    killed, ann, bob, place = in_mid_game(release, game, go)
    killed.kill()
    host, _ = ours.resume()
    bob.expect("Back at the table")
    host.expect("Ann is back")
    go.touch()
    assert ann.expect(r"(?s:Holding: .*?)Seated: (.+)\n")[1] == place
    agreed_winners(host, ann, bob)
    assert "A bot is playing" not in host.output


def test_every_example_is_run_here(release_folder):
    examples = {path.name for path in (release_folder / "examples").iterdir()}
    assert examples == {"custom_bot.py", "play_a_game.py"}


def test_its_rules_example_plays_the_same_game_on_ours(release, ours, release_folder):
    example = release_folder / "examples/play_a_game.py"
    then, now = release.python(example), ours.python(example)
    assert now.finish() == then.finish()
    assert " won after " in now.output


def test_a_seed_gives_its_bots_the_same_games_on_ours(release, ours):
    then, now = (app.python(PROGRAMS / "seeded_games.py") for app in (release, ours))
    assert now.finish() == then.finish()
    assert "winners=" in now.output


@each_game
def test_its_bot_example_plays_on_ours(ours, release_folder, game):
    host, address = ours.host(game, guests=1)
    said = ours.python(release_folder / "examples/custom_bot.py", address, *LOCAL).finish()
    assert said == ("We won.\n" if "Custom bot" in agreed_winners(host) else "We lost.\n")
