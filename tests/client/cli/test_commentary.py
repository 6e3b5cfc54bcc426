from lantable_client.cli.results import REMINDER_SECONDS, Commentary
from lantable_net.protocol import messages as m
from tests.net.world import World


def test_the_terminal_says_why_the_game_cannot_start(capsys):
    world, commentary = World().open("cheers", start_at=4), Commentary()
    own = world.join(own=True, spectator=True)
    for guest in [world.join() for _ in range(3)]:
        guest.ask(m.Pick(guest.id, "team", "a"))
    world.join()
    for notice in own.notices:
        commentary.hear(notice)
    assert own.room.phase == "lobby" and "team" in capsys.readouterr().out.splitlines()[-1].lower()


def test_it_names_an_idle_player_once(capsys):
    world, commentary = World().open("cheers"), Commentary()
    host, *_ = world.begin(4)
    for notice in host.notices:
        commentary.hear(notice)
    capsys.readouterr()
    for now in (0, REMINDER_SECONDS - 1, REMINDER_SECONDS, 5 * REMINDER_SECONDS):
        commentary.remind(now)
    assert capsys.readouterr().out == f"Waiting for {world.asked()[0].name}.\n"


def test_it_warns_once_of_an_older_save(capsys):
    commentary = Commentary()
    for _ in range(2):
        commentary.hear(m.Room("Den", "cheers", "playing", (), rewound=True))
    assert capsys.readouterr().err.count("older save") == 1
