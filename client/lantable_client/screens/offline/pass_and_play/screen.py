"""A game on one laptop: who holds it, and what shows while nobody does."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple
from uuid import uuid4

from lantable_client.app.app import App
from lantable_client.screens.dialogs.dialog import Dialog, DialogButton
from lantable_client.screens.dialogs.game_menu import GameMenu, Item
from lantable_client.screens.dialogs.leaving import AskingScreen
from lantable_client.screens.offline.local_game import LocalGame
from lantable_client.screens.offline.pass_and_play.evening import SPEEDS, Evening
from lantable_client.screens.offline.pass_and_play.public import draw_cover, draw_objections
from lantable_client.screens.offline.pass_and_play.save import Save
from lantable_client.screens.offline.pass_and_play.take_backs import ConsentFirst, vote_among
from lantable_client.screens.offline.records import save_game
from lantable_client.screens.review.recap import Recap
from lantable_client.table.log import undone_move
from lantable_client.table.look import look_for
from lantable_client.table.overlays import draw_vote
from lantable_client.table.picker import Pick
from lantable_client.table.result import Next, Result
from lantable_client.table.table_view import TableScreen
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.widgets.choices import value_after
from lantable_client.ui.widgets.controls import Press
from lantable_net.protocol.link import Link
from lantable_net.protocol.messages import AskTakeBack, Vote
from lantable_net.record.game_record import RecordFile, write_record
from lantable_net.record.pass_and_play import FORMAT, Sitting
from lantable_net.storage.files import HeldFile
from lantable_net.storage.library import new_save_path, tidy_saves
from lantable_rules.game import AnyGame, Seat, all_seats
from lantable_rules.match import Match
from lantable_rules.reason import Reason
from lantable_rules.rng import SEED_BYTES
from lantable_rules.setup import Setup

_LINGER_SECONDS = 1.3


class Lineup(NamedTuple):
    game: AnyGame
    setup: Setup
    names: Sequence[str]
    levels: Sequence[str | None]
    """By seat. `None` is a person."""


class Dealt(NamedTuple):
    """A game, the file for its save, and what each seat has noted so far."""

    id: str
    match: Match
    file: HeldFile
    guesses: Sequence[Mapping[str, str]] = ()


class PassAndPlayScreen(AskingScreen):
    def __init__(
        self,
        app: App,
        lineup: Lineup,
        evening: Evening,
        change_game: Callable[[], object],
        resumed: Dealt | None = None,
    ) -> None:
        super().__init__(app)
        self._lineup, self.evening = lineup, evening
        self._change_game, self._recap = change_game, Recap(app)
        self._people = [s for s in all_seats(len(lineup.levels)) if lineup.levels[s] is None]
        self._shared = len(self._people) > 1
        self._begin(resumed or self._deal(lineup.setup))

    def _deal(self, setup: Setup) -> Dealt:
        game = self._lineup.game
        match = Match.start(game, game.configure(setup), secrets.token_bytes(SEED_BYTES))
        tidy_saves()
        return Dealt(uuid4().hex, match, HeldFile(new_save_path()))

    def _begin(self, dealt: Dealt) -> None:
        match, names = dealt.match, self._lineup.names
        self.local = LocalGame(self.app, match, names, self._open_menu, self._link_for)
        for seat, notes in zip(range(match.seats), dealt.guesses, strict=False):
            self.local.screens[seat].notes.update(notes)
        self._id, self._save = dealt.id, Save(dealt.file, RecordFile((*names,), match))
        self._write_save()
        self._set_speed(self.evening.speed)
        self.local.update()
        self._result = Result(self.local.screens[None])
        self.local.screens[None].on_press = self._press_in_public if self._shared else None
        self._record: bytes | None = None
        self.holder: int | None = None
        """With `None` the screen shows only what is public."""
        self.awaited: int | None = None
        """Whom the cover asks for."""
        self.objectors: list[int] = []
        """The people whom the public screen asks about a sealed question."""
        self._spoke_at: int | None = None
        self._in_hand_at = self.local.clock
        """When the holder last had a question."""
        self._vote: Vote | None = None
        # Whoever moves first reads last, and keeps the laptop.
        readers = sorted(self._people, key=lambda seat: seat in self.local.asked)
        introduced = match.step > 0 or look_for(match.game.id).intro is None
        self._readers: list[int] = [] if introduced else [*readers]
        self._hand_to(self._people[0] if len(self._people) == 1 else None)

    def _write_save(self, *, retry: bool = False) -> None:
        setup, evening, failing = self._lineup.setup, self.evening, self._save.failing
        match = self.local.table.match
        sitting = Sitting(
            FORMAT,
            evening.id,
            self._id,
            tuple(self._lineup.levels),
            tuple(map(dict, setup.seats)),
            dict(setup.table),
            setup.deck,
            evening.speed,
            dict(evening.results),
            tuple(dict(self.local.screens[seat].notes) for seat in range(match.seats)),
        )
        self._save.follow(sitting, match, retry=retry)
        if not self._save.failing:
            evening.written.update(sitting.results)
            evening.drop_earlier_save(self._save.path, finished=match.outcome is not None)
        if self._save.failing and not failing:
            self.app.flash(Reason("local.unsaved"))

    def _link_for(self, link: Link) -> Link:
        return ConsentFirst(link, self._ask_take_back) if self._shared else link

    def _set_speed(self, speed: str) -> None:
        self.evening.speed = speed
        self.local.table.use_bots(self._lineup.levels, self.app.pace * SPEEDS[speed])

    @property
    def table(self) -> TableScreen:
        return self.local.screens[self.holder]

    @property
    def game(self) -> str | None:
        return self._lineup.game.id

    def _hand_to(self, seat: int | None) -> None:
        if self.holder is not None:
            self.table.forget()
        self.holder, self.awaited, self.objectors = seat, None, []
        self.table.animator.snap()
        self.local.mute_all_but(self.table)
        if seat in self._readers:
            self.table.introduce()

    def update(self) -> bool:
        before = self.holder, self.awaited, self.objectors
        if self.holder in self._readers and not self.table.intro_open:
            self._readers.remove(self.holder)
            if self._shared and self.holder not in self.local.asked:
                self._hand_to(None)  # The last reader, too, passes the laptop on at once.
        paused = self.covered or self.table.drawer_open or bool(self._readers or self._vote)
        changed = self.local.update(paused=paused) | self._result.update()
        match = self.local.table.match
        self._write_save()
        if match.outcome and self._record is None:
            self._finish(match)
        changed |= self._recap.update(self._record)
        if self._shared and not (self._vote or self.covered):
            self._pass_on(match)
        return changed or before != (self.holder, self.awaited, self.objectors)

    def _pass_on(self, match: Match) -> None:
        asked = self._readers or [seat for seat in self.local.asked if seat in self._people]
        sealed = self._sealed
        keeps_it = self.holder in asked and (not sealed or self._spoke_at == match.step)
        seen = self._readers or sealed or self.local.seconds_since_step >= _LINGER_SECONDS
        if keeps_it:
            self._in_hand_at = self.local.clock
        elif self.holder is not None and self.local.clock >= self._in_hand_at + _LINGER_SECONDS:
            self._hand_to(None)  # The laptop may be passed on while bots play.
        if keeps_it or not seen or (sealed and self.awaited in asked):
            return
        if self.holder is not None:
            self._hand_to(None)
        self.objectors = asked if sealed else []
        self.awaited = asked[0] if asked and not sealed else None

    @property
    def _sealed(self) -> bool:
        """The laptop goes only to those who ask for it."""
        decision = self.local.table.match.pending
        return not self._readers and decision is not None and decision.sealed

    def _press_in_public(self, pick: Pick) -> None:
        match pick:
            case ("seat", int(seat)) if seat in self.objectors:
                self._speak(seat)
            case _ if self.objectors:
                self.app.flash(Reason("local.objection_help"))

    def _speak(self, seat: int) -> None:
        self.awaited, self.objectors = seat, []

    def _ask_everyone_again(self) -> None:
        self.awaited = None

    def _uncover(self) -> None:
        if self._sealed:
            self._spoke_at = self.local.table.match.step
        self._hand_to(self.awaited)

    def _nobody_objects(self) -> None:
        for seat in self.objectors:
            self._answer_for(seat)
        self.objectors = []

    def _answer_for(self, seat: int) -> None:
        """Gives the answer that silence would at a LAN table."""
        link, self.awaited = self.local.screens[seat].link, None
        if position := link.position:
            link.answer(position.game.fallback(position.view))

    def _aloud_offer(self, seat: int) -> tuple[str, Press] | None:
        decision, look = self.local.table.match.pending, look_for(self._lineup.game.id)
        if self._readers or decision is None or decision.kind not in look.said_aloud:
            return None
        label = self.app.words(f"local.aloud.{decision.kind}", name=self._lineup.names[seat])
        return label, partial(self._answer_for, seat)

    @property
    def _last_mover(self) -> Seat | None:
        """The person, if any, who may take a move back."""
        positions = ((seat, self.local.screens[seat].link.position) for seat in self._people)
        return next((seat for seat, at in positions if at and at.can_take_back), None)

    def _ask_take_back(self) -> None:
        if (seat := self._last_mover) is not None:
            self._hand_to(None)
            self._vote = vote_among(self._people, self.local.table.match, seat)

    def _settle_vote(self, agreed: bool) -> None:
        vote, self._vote = self._vote, None
        if vote and agreed and (position := self.table.link.position):
            self.local.table.link(vote.seat).send(AskTakeBack(position.number, vote.step))
            self.local.update()

    def _finish(self, match: Match) -> None:
        assert match.outcome is not None
        self._record = write_record(match, self._lineup.names)
        self._hand_to(None)
        self.evening.count(self._id, self.table.link.players, match.outcome.winners)
        save_game(self.app, match, self._lineup.names)

    def draw(self, canvas: Canvas) -> None:
        words, table = canvas.words, self.table
        rect = self._result.draw_button(canvas, table.draw_frame(canvas))
        stage = table.stage(canvas)
        if self.objectors and not table.drawer_open:
            again = self._spoke_at == self.local.table.match.step
            answers = self._speak, self._nobody_objects, self._take_back_offer()
            rect = draw_objections(canvas, rect, stage, self.objectors, *answers, again=again)
        table.draw_log(canvas, table.draw_remark(canvas, rect))
        if self._vote:
            move = undone_move(table.link, stage, self._vote)
            draw_vote(canvas, canvas.rect, stage, self._vote, move, self._settle_vote, for_all=True)
        elif self.awaited is not None:
            label = words("local.show_intro" if self._readers else "party.show_mine")
            offers = {
                "aloud": self._aloud_offer(self.awaited),
                "wrong-name": (words("ui.cancel"), self._ask_everyone_again)
                if self._sealed
                else None,
                "take-back": self._take_back_offer(),
            }
            draw_cover(canvas, stage, self.awaited, label, self._uncover, offers)
        choices = (
            Next("leave", words("party.leave"), "home", self.dismiss),
            Next("replay", words("party.replay"), "replay", self._recap.replay),
            Next("change", words("local.change"), "swap", self._change),
            Next("rematch", words("party.rematch"), "play", self._rematch, primary=True),
        )
        teaser = self._recap.teaser(self._lineup.names)
        self._result.draw(canvas, choices, scores=self.evening.scores, teaser=teaser)

    def _take_back_offer(self) -> tuple[str, Press] | None:
        if (seat := self._last_mover) is None:
            return None
        label = self.app.words("local.take_back", name=self._lineup.names[seat])
        return label, self._ask_take_back

    def _rematch(self) -> None:
        previous = self.local.table.match.view(None)
        self._save.close()
        self._begin(self._deal(replace(self._lineup.setup, previous=previous)))

    def _change(self) -> None:
        self.dismiss()
        self._change_game()

    def close(self) -> None:
        self._recap.close()
        self._write_save(retry=True)
        self._save.close()

    def back(self) -> None:
        if self._vote:
            self._settle_vote(False)
        elif self.awaited is not None and self._sealed:
            self._ask_everyone_again()
        else:
            self.table.back()

    def _open_menu(self) -> None:
        then = value_after(self.evening.speed, [*SPEEDS])
        speed = Item(f"local.make_bots.{then}", "bot", partial(self._set_speed, then))
        extra = [speed] if any(self._lineup.levels) else []
        self.app.push(GameMenu(self, self.leave, extra))

    def question_before(self, leave: Callable[[], object]) -> Dialog | None:
        self._write_save(retry=True)
        if self._record:
            return None
        buttons = DialogButton("party.leave", leave), DialogButton("party.stay")
        cost = Reason("party.leave_unsaved" if self._save.failing else "party.leave_saved")
        return Dialog(self.app, "party.leave", cost, buttons)
