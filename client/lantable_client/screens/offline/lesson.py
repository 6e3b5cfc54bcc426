"""A tutorial: the real engine from a fixed position, with a coach in the panel."""

from collections.abc import Callable
from dataclasses import replace

import pygame

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.table.look import Beat, look_for
from lantable_client.table.result import Next, Result
from lantable_client.table.scripted_link import ScriptedLink
from lantable_client.table.table_view import TableScreen, ring
from lantable_client.ui import theme
from lantable_client.ui.scene import Canvas
from lantable_client.ui.widgets.controls import button
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.projection import position_for
from lantable_rules.catalog import GAMES
from lantable_rules.match import Match
from lantable_rules.reason import Reason

_CLASSMATES = ("lesson.name.1", "lesson.name.2", "lesson.name.3", "lesson.name.4", "lesson.name.5")
_BETWEEN_MOVES = 1.4


class LessonScreen(Screen):
    def __init__(self, app: App, game: str, play_with_bots: Callable[[], object]) -> None:
        super().__init__(app)
        self._play_with_bots = play_with_bots
        self.lesson = lesson = look_for(game).lesson()
        self._match = Match(GAMES[game], lesson.options, bytes(32), lesson.state, (), {}, None, 0)
        names = [app.words(key) for key in _CLASSMATES[: self._match.seats - 1]]
        names.insert(lesson.learner, app.settings.name or app.words("lesson.name.learner"))
        self._link = ScriptedLink(game, names)
        self.table = TableScreen(app, SeatLink(self._link), self._open_menu)
        self.table.off_script = Reason("lesson.follow_the_coach")
        self._result = Result(self.table)
        self._number = 0
        self._show(stepped=False)

    @property
    def beat(self) -> Beat | None:
        beats = self.lesson.beats
        return beats[self._number] if self._number < len(beats) else None

    @property
    def plays_itself(self) -> bool:
        """Whether this beat only carries on what the coach has said already."""
        beat, before = self.beat, self.lesson.beats[self._number - 1]
        if beat is None or self.lesson.learner in beat.answers:
            return False
        return self._number > 0 and beat.text_key == before.text_key

    def _show(self, *, stepped: bool) -> None:
        self._due = self.app.now + _BETWEEN_MOVES
        learner = self.lesson.learner
        move = self.beat.answers.get(learner) if self.beat else None
        shown = position_for(self._match, learner)
        options, events = () if move is None else (move,), shown.events if stepped else ()
        self._link.show(replace(shown, options=options, events=events, seconds_left=None))
        self.table.update()
        self.table.guide = move

    def _advance(self) -> None:
        answers = self.beat.answers if self.beat else {}
        if answers:
            self._match = self._match.play(answers)
        self._number += 1
        if answers or self.beat:
            self._show(stepped=bool(answers))

    @property
    def game(self) -> str | None:
        return self._match.game.id

    def update(self) -> bool:
        answered = bool(self._link.sent) or (self.plays_itself and self.app.now >= self._due)
        if answered:
            self._link.sent.clear()
            self._advance()
        return answered | self.table.update() | (self.beat is None and self._result.update())

    def draw(self, canvas: Canvas) -> None:
        words, beat = canvas.words, self.beat
        rect = self._result.draw_button(canvas, self.table.draw_frame(canvas, hints=False))
        if beat:
            for anchor in beat.points_at:
                if anchor in canvas.anchors:
                    ring(canvas, canvas.anchors[anchor])
            seats = {f"seat{seat}": name for seat, name in enumerate(self.table.link.names)}
            text = words(beat.text_key, **seats)
            # As tall as the longest note, so that Next stays under the mouse.
            notes = (words(other.text_key, **seats) for other in self.lesson.beats)
            tall = min(390, max(canvas.text_height(note, rect.w - 24) for note in notes))
            card, rect = rect.cut_top(tall + 108, 10)
            canvas.box(card, theme.CREAM, 12)
            count, room = card.inset(12).cut_top(22, 6)
            steps = list(dict.fromkeys(each.text_key for each in self.lesson.beats))
            step = steps.index(beat.text_key) + 1
            progress = words("lesson.progress", step=step, steps=len(steps))
            canvas.text(count, progress, theme.SMALL, theme.rgb(0x1C7466), "bold")
            place, room = room.cut_bottom(40, 10)
            canvas.text(room, text, colour=theme.INK, vertical="top")
            if self.lesson.learner in beat.answers:
                canvas.text(place, words("lesson.try_it"), theme.SMALL, theme.rgb(0x1C7466), "bold")
            elif not self.plays_itself:
                label = words("lesson.next")
                button(canvas, "next", place, label, self._advance, "primary", keys=(pygame.K_n,))
        self.table.draw_log(canvas, rect)
        choices = (
            Next("leave", words("lesson.done"), "home", self.dismiss),
            Next("bots", words("menu.bots"), "bot", self._play_on, primary=True),
        )
        self._result.draw(canvas, choices, words("lesson.finished"))

    def _play_on(self) -> None:
        self.dismiss()
        self._play_with_bots()

    def back(self) -> None:
        self.table.back()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self.dismiss))
