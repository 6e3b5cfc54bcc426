"""Until a majority agrees, neither a copy nor a guest's disk says anything about the game."""

from dataclasses import replace
from itertools import combinations

import pytest

from lantable_net.guest.guest import Guest
from lantable_net.guest.takeover.standby import Standby
from lantable_net.host import copies
from lantable_net.host.save_format import read_save
from lantable_net.protocol import limits, vault
from lantable_net.protocol import messages as m
from lantable_net.protocol.codec import decode_to_guest
from lantable_net.protocol.events import Save
from lantable_net.protocol.game_codec import game_codec
from lantable_net.record.game_record import Move
from lantable_net.record.journal import entry
from lantable_rules import Match, Refused, Rng, seed_from
from lantable_rules.catalog import GAMES
from tests.net.moving.laptops import IDENTITY
from tests.net.moving.scenes import at_one_host, gathered, in_play, lose, sent, take_over
from tests.net.test_secrets import act_out, match_at, shared_script
from tests.net.world import Stranger, World
from tests.rules import tiny
from tests.rules.subject import play_randomly, spread, subject
from tests.rules.twins import Leak

EVERY_RULES = [rules for game in GAMES.values() for rules in game.versions.values()]


def traces(match, script):
    """For each laptop: its disk, and each message's kind, length and time. Ciphertext differs."""
    world = World(games={match.game.id: match.game}, fragments=False)
    clients = world.seat_at(match, IDENTITY, lambda: {"standby": Standby(world.entropy)})
    act_out(world, clients, script)
    for client in clients:
        client.drop()
        client.reconnect()
    assert len(sent(clients[0], m.Copy)) >= len(script) and sent(clients[0], m.Custody)
    return [
        (it.seat_state, [(type(decode_to_guest(data[4:])), len(data), at) for at, data in it.sent])
        for it in clients
    ]


def compare(match, twin, scripts, seats):
    one, other = traces(match, scripts[0]), traces(twin, scripts[-1])
    for seat in seats:
        if one[-1 if seat is None else seat] != other[-1 if seat is None else seat]:
            raise Leak(f"what seat {seat} is sent or keeps depends on a secret")


def playthrough(tested):
    """A position for each kind of decision in one game."""
    game = tested.game
    match = play_randomly(game, game.options(game.usual_players), seed_from("twins"))
    return list({it.pending.kind: it for it in match.history()[:-1]}.values())


@pytest.mark.parametrize("name", GAMES)
def test_twins_get_copies_of_the_same_sizes_at_the_same_times_and_have_the_same_disks(name):
    tested, rng = subject(name), Rng(seed_from("copies"))
    for position in spread(playthrough(tested), 6):
        seat = rng.below(position.seats)
        worlds = [position.state, tested.probe.redeal(position.state, seat, rng)]
        script = shared_script(tested.game, tested.probe, worlds, seat, rng)
        matches = [match_at(tested.game, position.options, state) for state in worlds]
        compare(*matches, [script], [seat])


def unseen_choices():
    """A game in which the lowest card has a second, longer name. Nobody is told which was used."""
    plain, alias = tiny.GAME, tiny.Lay(10**6)

    def legal(view):
        return (options := plain.legal(view)) and [*options, alias]

    def apply(state, answers):
        cards = {seat: tiny.Lay(min(state.hands[seat])) for seat in answers}
        return plain.apply(state, cards)

    game = replace(plain, legal=legal, apply=apply, why_not=lambda view, action: None)
    match = Match.start(game, game.options(3), bytes(32))
    (leader,) = match.pending.seats
    scripts = [{leader: match.legal(leader)[0]}], [{leader: alias}]
    return match, match, scripts, [seat for seat in range(3) if seat != leader]


def test_a_secret_answer_does_not_show_in_its_copy_unless_the_padding_is_taken_out(monkeypatch):
    twins = unseen_choices()
    compare(*twins)
    monkeypatch.setattr(copies, "BLOCK", 1)
    with pytest.raises(Leak):
        compare(*twins)


def test_a_copy_that_is_written_to_a_guest_s_disk_is_caught(monkeypatch):
    handle = Guest.handle

    def keep_it(guest, event, now):
        outputs, kept = handle(guest, event, now), guest._standby.held.vault
        return [*outputs, Save(kept.chunks[-1])] if kept else outputs

    twins = unseen_choices()
    monkeypatch.setattr(Guest, "handle", keep_it)
    with pytest.raises(Leak):
        compare(*twins)


@pytest.mark.parametrize("game", EVERY_RULES, ids=lambda it: f"{it.id} {it.rules_version}")
def test_any_move_fits_one_block(game):
    """Each seat that is asked gives its longest answer, and the clock is noted for them all."""
    pack, longest = game_codec(game).actions.pack_one, 0
    for seed in range(2):
        match = play_randomly(game, game.options(game.players[-1]), seed_from("blocks", seed))
        for position in match.history()[:-1]:
            seats = position.pending.seats
            packed = ([pack(action) for action in position.legal(seat)] for seat in seats)
            answers = (max(each, key=lambda it: len(entry(it))) for each in packed)
            move = Move(tuple(zip(seats, answers, strict=True)), seats)
            longest = max(longest, len(entry(move)))
    assert 0 < longest <= copies.BLOCK


def test_no_copy_is_sent_until_a_sealed_question_closes_and_then_it_goes_before_the_update():
    lan, clients = in_play(steps=1)
    *early, last = lan.asked()
    marks = [len(client.sent) for client in clients]
    for client in early:
        client.answer()
    last.answer()
    for holder, mark in list(zip(clients, marks, strict=True))[1:]:
        kinds = [type(message) for _, message in holder.transcript()[mark:]]
        assert kinds.count(m.Copy) == 1 and kinds[-1] is m.Update
        assert {*kinds[: kinds.index(m.Copy)]} <= {m.AnswerHeld}


@pytest.mark.parametrize("holders", range(1, 9))
def test_a_majority_of_shares_gives_the_key_and_fewer_give_nothing(holders):
    from Crypto.Protocol.SecretSharing import Shamir

    key, members = bytes(range(16)), tuple(range(1, holders + 1))
    shares = dict(zip(members, vault.split(key, holders), strict=True))
    generation = m.Generation(b"id", members, tuple(map(vault.digest, shares.values())))
    needed = vault.threshold_for(holders)
    assert needed > holders / 2 and (needed > 1 or holders == 1)
    for some in spread(list(combinations(members, needed)), 3):
        assert vault.combine(generation, {each: shares[each] for each in some}) == key
        few = {each: shares[each] for each in some[1:]}
        assert vault.combine(generation, few) is None
        assert not few or Shamir.combine(list(few.items())) != key


def opened_by(colluders):
    """What changed clients could read, with every share that they were ever sent."""
    from Crypto.Protocol.SecretSharing import Shamir

    points = {}
    for client in colluders:
        for custody in sent(client, m.Custody):
            for latest in custody.generations[-1:]:
                place = latest.holders.index(client.id) + 1
                points.setdefault(latest.id, {})[place] = custody.share
    saves = []
    for custody in sent(colluders[0], m.Custody):
        for generation in custody.generations:
            try:
                key = Shamir.combine(list(points[generation.id].items()))
                saves.append(vault.open_vault(custody.vault, generation.id, key))
            except Refused:
                continue
    return saves


def phases_in(lan, saves):
    return {read_save(save, lan.games)[0].state.phase for save in saves}


def test_a_minority_reads_nothing_of_a_game_and_a_majority_could():
    lan, (_, *guests) = in_play(6)
    assert phases_in(lan, opened_by(guests[:2])) == {"lobby"}
    assert "playing" in phases_in(lan, opened_by(guests[:3]))


def test_the_first_guests_cannot_keep_their_own_key_in_use_by_never_confirming_another(monkeypatch):
    lan, (host, *early) = gathered(3)
    for client in early:
        keep = client.standby.held.keep
        monkeypatch.setattr(client.standby.held, "keep", lambda it, keep=keep: keep(it) and None)
    for _ in range(3):
        lan.join().ask(m.Ready(True))
    host.ask(m.Start())
    assert lan.host.match and phases_in(lan, opened_by(early)) == {"lobby"}


def test_one_who_has_learnt_a_key_cannot_keep_it_for_the_next_deal(monkeypatch):
    lan, (host, cheat, *_) = gathered()
    host.ask(m.OfferHosting(cheat.id))
    cheat.ask(m.AcceptHosting(True))
    ((known, key),) = read_save(cheat.inherited.save, lan.games)[2].generations
    cheat.inherited, keep = None, cheat.standby.held.keep
    cheat.standby.renounce(None)
    host.ask(m.OfferHosting(None))
    lan.work(1)
    monkeypatch.setattr(cheat.standby.held, "keep", lambda it: keep(it) and None)
    host.ask(m.Start())
    vaults = [it.vault for it in sent(cheat, m.Custody) if known in it.generations]
    read = [read_save(vault.open_vault(it, known.id, key), lan.games)[0] for it in vaults]
    assert lan.host.match and {it.state.phase for it in read} == {"lobby", "dealing"}
    assert not any(it.dealing and it.dealing.revealing for it in read)


def test_a_holder_who_misses_the_deal_still_counts():
    lan, (host, heir, away) = gathered(3)
    away.vanish()
    host.ask(m.Start())
    lan.run(2 * limits.DEAL_SECONDS)
    lose(lan, host)
    take_over(lan, heir, away)
    assert at_one_host(lan, heir) and lan.host.match


def test_each_deal_and_each_change_of_holders_has_a_key_of_its_own():
    _, (host, guest, *others) = gathered(5)
    keys = [sent(guest, m.Custody)[-1].generations]
    for change in (m.Start(), m.Remove(others[0].id), m.ToLobby(), m.Start()):
        assert host.ask(change) is None
        keys.append(sent(guest, m.Custody)[-1].generations)
    assert [len(each) for each in keys] == [1] * 5
    assert len({each[0].id for each in keys}) == 4, "only going back to the lobby changes nothing"


def test_spectators_phones_old_apps_and_the_host_s_own_guest_hold_nothing():
    lan, (host, *laptops) = gathered(3)
    phone, watcher = lan.join(holds=False), lan.join(spectator=True)
    old = Stranger(lan).hello(features=(), laptop=True).send(m.Ready(True))
    phone.ask(m.Ready(True))
    assert len(host.room.seats) == 5
    assert host.room.holders == tuple(it.id for it in laptops)
    given = [*(x for it in (host, phone, watcher) for x in sent(it, m.Custody, m.Copy))]
    given += [x for x in old.messages if isinstance(x, m.Custody | m.Copy)]
    assert all(message == m.Custody() for message in given)


def test_one_laptop_holds_nothing_until_the_host_trusts_it_and_then_it_needs_nobody():
    lan, (host, guest) = in_play(2)
    assert guest.room.holders == () and guest.standby.held.vault is None
    assert guest.ask(m.NameSpare(guest.id)) == "net.host_only"
    host.ask(m.NameSpare(guest.id))
    assert guest.room.holders == (guest.id,)
    host.ask(m.NameSpare(None))
    assert guest.room.holders == () and guest.standby.held.vault is None
    host.ask(m.NameSpare(guest.id))
    view = guest.position.view
    lose(lan, host)
    assert guest.takeover.needed == 1
    take_over(lan, guest)
    assert guest.hosted and guest.position.view == view


def test_a_laptop_that_is_no_longer_a_holder_is_relieved_of_its_copy_when_it_comes_back():
    lan, (host, heir, other) = in_play(3)
    lose(lan, host)
    take_over(lan, heir, other)
    assert other.joined and other.room.holders == ()
    lose(lan, heir)
    assert other.takeover is None and other.standby.held.vault is None
