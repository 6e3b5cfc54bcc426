"""`lantable join --bot LEVEL --spare`, with real processes on loopback."""

from contextlib import ExitStack, closing

from tests.net.real_tables import BIND, Party, play_out
from tests.party.processes import Computer

LOCAL = ("--pace", 0, "--bind", BIND)


def test_spare_bots_finish_the_game_when_the_host_is_killed(tmp_path):
    with ExitStack() as stack:
        names = ("Host", "Ann", "Ben")
        machines = {it: stack.enter_context(closing(Computer(tmp_path / it))) for it in names}
        table = ("--game", "cheers", "--players", 4, "--bots", 1, "--port", 0, "--headless")
        host = machines.pop("Host").lantable("host", *table, *LOCAL)
        address = host.expect(r"Address: (\S+)\n")[1]
        bots = [
            machine.lantable("join", address, "--name", name, "--bot", "normal", "--spare", *LOCAL)
            for name, machine in machines.items()
        ]
        # The game cannot end while this player sits on a question.
        slow = stack.enter_context(Party()).join(address, "Cai")
        slow.until(lambda it: it.position and it.position.options)
        before = slow.position
        host.kill()
        after = slow.rejoined().position
        assert (after.step, after.view) == (before.step, before.view)
        play_out([slow])
        outputs = [bot.finish() for bot in bots]
        assert slow.finished.verified and all("Deal verified" in it for it in outputs)
        assert sum("This machine is the host now." in it for it in outputs) == 1
        winners = ", ".join(slow.names[seat] for seat in slow.position.outcome.winners)
        assert {bot.expect(r"Winners: (.*)")[1] for bot in bots} == {winners}
