"""A tutorial: the real engine from a fixed position, with a coach in the panel."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace

from lantable_client.app.app import App, Screen
from lantable_client.screens.dialogs.game_menu import GameMenu
from lantable_client.screens.offline import coach
from lantable_client.table.frame import Ticker
from lantable_client.table.look import Beat, look_for
from lantable_client.table.pointing import ring
from lantable_client.table.result import Next, Result
from lantable_client.table.scripted_link import ScriptedLink
from lantable_client.table.table_view import TableScreen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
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
        self._over_a_table = app.remote or any(screen.game for screen in app.screens)
        self.lesson = lesson = look_for(game).lesson()
        self._match = Match(GAMES[game], lesson.options, bytes(32), lesson.state, (), {}, None, 0)
        names = [app.words(key) for key in _CLASSMATES[: self._match.seats - 1]]
        names.insert(lesson.learner, app.settings.name or app.words("lesson.name.learner"))
        self._link = ScriptedLink(game, names)
        self.table = TableScreen(app, SeatLink(self._link), self._open_menu)
        self._result = Result(self.table)
        self._number = 0
        self._folded = False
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
        self.table.point_out(move)
        waiting = "lesson.watch" if self.plays_itself else "lesson.read_on"
        self.table.off_script = Reason(waiting if move is None else "lesson.follow_the_coach")

    def _advance(self) -> None:
        answers = self.beat.answers if self.beat else {}
        if answers:
            self._match = self._match.play(answers)
        self._number += 1
        self._folded = self.table.drawer_open = False
        if answers or self.beat:
            self._show(stepped=bool(answers))

    @property
    def game(self) -> str | None:
        return self._match.game.id

    def update(self) -> bool:
        if self.covered or self.table.drawer_open:
            self._due = self.app.now + _BETWEEN_MOVES
        answered = bool(self._link.sent) or (self.plays_itself and self.app.now >= self._due)
        if answered:
            self._link.sent.clear()
            self._advance()
        return answered | self.table.update() | (self.beat is None and self._result.update())

    def draw(self, canvas: Canvas) -> None:
        words, beat, table = canvas.words, self.beat, self.table
        note = self._note(beat) if beat else None
        news = Ticker(note.task or note.progress, "learn", theme.TEAL) if note else None
        rect = self._result.draw_button(canvas, table.draw_frame(canvas, hints=False, news=news))
        if beat and note:
            ringed = _places(canvas, beat.points_at)
            for place in () if table.drawer_open else ringed:
                ring(canvas, place)
            if rect.h:
                notes = [self._note(each).text for each in self.lesson.beats]
                rect = coach.draw_in_panel(canvas, rect, note, notes)
            elif not (self._folded or self.plays_itself or table.picker.selection):
                self._draw_over_table(canvas, note, ringed)
        table.draw_log(canvas, rect)
        self._result.draw(canvas, self._ways_on(), words("lesson.finished"))

    def _ways_on(self) -> list[Next]:
        words = self.app.words
        if self._over_a_table:
            return [Next("leave", words("party.carry_on"), "back", self.dismiss, primary=True)]
        return [
            Next("leave", words("lesson.done"), "home", self.dismiss),
            Next("bots", words("menu.bots"), "bot", self._play_on, primary=True),
        ]

    def _note(self, beat: Beat) -> coach.Note:
        words = self.app.words
        seats = {f"seat{seat}": name for seat, name in enumerate(self.table.link.names)}
        steps = list(dict.fromkeys(each.text_key for each in self.lesson.beats))
        progress = words("lesson.progress", step=steps.index(beat.text_key) + 1, steps=len(steps))
        has_move = self.lesson.learner in beat.answers
        task = words("lesson.try_it") if has_move else ""
        advance = None if has_move or self.plays_itself else self._advance
        return coach.Note(progress, words(beat.text_key, **seats), task, advance)

    def _draw_over_table(self, canvas: Canvas, note: coach.Note, ringed: list[Rect]) -> None:
        """Only the first click of a move need stay clear, because the note then leaves."""
        picker = self.table.picker
        later = [pick for path in picker.actions for pick in path[1:]]
        useful = _places(canvas, [*later, *(["prompt"] if picker.actions else [])])
        own = {self.lesson.learner}
        others = set(range(self._match.seats)) - own
        seats = [_places(canvas, [("place", seat) for seat in group]) for group in (others, own)]
        pointed = ringed + _places(canvas, picker.offered)
        coach.draw_over_table(canvas, note, (pointed, *seats, useful), self._fold)

    def _fold(self) -> None:
        """Shows the whole table. The note is still in the drawer."""
        self._folded = True

    def _play_on(self) -> None:
        self.dismiss()
        self._play_with_bots()

    def back(self) -> None:
        self.table.back()

    def _open_menu(self) -> None:
        self.app.push(GameMenu(self, self.dismiss, labels=("lesson.carry_on", "lesson.leave")))


def _places(canvas: Canvas, anchors: Iterable[Hashable]) -> list[Rect]:
    return [canvas.anchors[name] for name in anchors if name in canvas.anchors]
