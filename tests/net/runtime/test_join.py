"""Which of this machine's seats a client comes back to."""

from lantable_net.protocol.messages import Ready, Rename, Sit
from lantable_net.runtime.join import connect
from lantable_net.runtime.session import Applicant
from tests.net.real_tables import BIND, Client


def test_joining_to_watch_never_takes_a_player_s_seat(party):
    table, (_, player, *_) = party.game()
    player.link.close()
    watcher = party.join(table, "Guest 0", spectator=True).until(lambda it: it.position)
    assert watcher.position.seat is None
    assert party.join(table, "Guest 0").until(lambda it: it.position).position.seat == 1


def test_someone_who_switched_to_watching_comes_back_as_the_same_member(party):
    table, _ = party.host()
    guest = party.join(table, "Bo").joined()
    guest.link.send(Sit(False))
    guest.until(lambda it: it.room.spectators).link.close()
    assert party.join(table, "Bo", spectator=True).joined().status.member == guest.status.member


def test_the_old_seat_is_offered_under_a_new_name(party):
    table, host = party.host()
    guest = party.join(table, "Bo").joined()
    guest.link.send(Ready(True))
    guest.link.close()

    def come_back(name):
        link = connect(table.addresses[0], Applicant(name, old_seat="ask"), BIND)
        party.callback(link.close)
        return Client(link)

    asked = come_back("Bobby")
    assert (asked.ended(), asked.status.reason.args) == ("link.old_seat", {"name": "Bo"})
    come_back("Bo").link.send(Rename("Bobby"))
    host.until(lambda it: it.names == ["Hana", "Bobby"])
