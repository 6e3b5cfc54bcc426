"""The evening's score, across games and rematches."""

from collections.abc import Sequence

from lantable_client.app.app import App, Screen
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import sheet
from lantable_client.ui.widgets.people import avatar
from lantable_client.ui.widgets.scroll import Scroll, gutter, scroller
from lantable_net.protocol.link import SeatModel
from lantable_net.protocol.messages import Member, MemberId, Room, Score

_ROW_HEIGHTS = 28, 52
_GAP = 3


def scores_of(room: Room) -> tuple[Score, ...]:
    """Best first. An old host keeps only the wins of those who are seated."""
    if room.scores or not room.games_played:
        return room.scores
    scores = (Score(m.name, m.avatar, 0, m.wins, m.level is not None) for m in room.seats)
    return tuple(sorted(scores, key=lambda score: -score.wins))


def scoreboard(
    canvas: Canvas, rect: Rect, scores: Sequence[Score], scroll: Scroll, me: str | None = None
) -> None:
    """`scores` come best first, and equal wins share a place. The row named `me` is marked."""
    least, most = _ROW_HEIGHTS
    fitting = max(1, int((rect.h + _GAP) / (least + _GAP)))
    height = min(most, (rect.h + _GAP) / max(1, min(len(scores), fitting)) - _GAP)
    hidden = len(scores) - fitting
    first = scroll.within(hidden)
    scroller(canvas, "scoreboard", rect, scroll, hidden, step=height + _GAP)
    room = rect.cut_right(gutter(canvas) if hidden > 0 else 0)[1]
    for score in scores[first : first + fitting]:
        row, room = room.cut_top(height, _GAP)
        place = 1 + sum(other.wins > score.wins for other in scores)
        _draw_row(canvas, row, score, place, mine=score.name == me)


def _draw_row(canvas: Canvas, row: Rect, score: Score, place: int, *, mine: bool) -> None:
    leads, roomy = place == 1 and score.wins > 0, row.w > 300
    size = theme.LEAD if row.h > 44 else theme.BODY if row.h > 32 else theme.SMALL
    fill = theme.rgb(0x4A3820) if leads else theme.faded(theme.NIGHT, 220)
    canvas.box(row, fill, 8, border=theme.GOLD if mine else theme.CLEAR)
    rank, row = row.inset(6, 2).cut_left(20, 4)
    if leads:
        canvas.icon(rank, "crown", theme.BRIGHT_GOLD)
    else:
        canvas.text(rank, str(place), theme.SMALL, theme.MUTED, align="centre")
    face, row = row.cut_left(min(row.h, 40), 6)
    level = "normal" if score.bot else None
    avatar(canvas, face.middle(face.w, face.w), Member(MemberId(0), "", score.avatar, level))
    if roomy and score.played:
        played, row = row.cut_right(74, 4)
        text = canvas.words("table.played", n=score.played)
        canvas.text(played, text, theme.SMALL, theme.MUTED, align="right")
    wins, row = row.cut_right(20 + canvas.text_width(str(score.wins), size, "bold") + 2, 4)
    colour = theme.GOLD if score.wins else theme.DIM
    mark, wins = wins.cut_left(15, 5)
    canvas.icon(mark, "trophy", colour)
    canvas.text(wins, str(score.wins), size, colour, "bold")
    canvas.text(
        row.middle(row.w, min(row.h, size * 1.6)), score.name, size, weight="bold", may_cut=True
    )


class ScoreboardScreen(Screen):
    floats = True

    def __init__(self, app: App, seat: SeatModel) -> None:
        super().__init__(app)
        self._seat = seat
        self._scroll = Scroll()

    def draw(self, canvas: Canvas) -> None:
        room, me = self._seat.room, self._seat.me
        scores = scores_of(room) if room else ()
        rect = sheet(
            canvas, 520, 110 + 55 * len(scores), canvas.words("table.scores"), self.dismiss
        )
        scoreboard(canvas, rect, scores, self._scroll, me.name if me else None)
