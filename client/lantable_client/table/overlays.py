"""What a table draws over its game: the intro, and a vote on a take-back."""

from collections.abc import Callable
from functools import partial

from lantable_client.table.look import Look
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.controls import button, panel
from lantable_net.protocol.messages import Vote
from lantable_rules.reason import Reason

INTRO_PEEK = "peek-intro"


def draw_intro(
    canvas: Canvas, area: Rect, look: Look, stage: Stage, done: Callable[[], object], *, peek: bool
) -> None:
    """Who you are and how you win. With `peek` the secret shows only while a button is held."""
    assert look.intro is not None
    words = canvas.words
    w, h, margin = (320, 400, 12) if canvas.portrait else (640, 360, 24)
    canvas.veil(200)
    card = area.middle(w + 2 * margin, h + 2 * margin + 60)
    panel(canvas, card, solid=True)
    picture, row = card.inset(margin).cut_top(h, 12)
    look.intro(canvas, picture, stage)
    row = row.middle(min(row.w, 440 if peek else 320), row.h)
    if peek:
        place, row = row.cut_left(row.w / 2, 8)
        button(canvas, INTRO_PEEK, place, words("table.hold_to_see"), lambda: None, icon="eye")
    button(canvas, "seen", row, words("table.got_it"), done, "primary", icon="check")


def draw_vote(
    canvas: Canvas,
    area: Rect,
    stage: Stage,
    vote: Vote,
    move: str,
    answer: Callable[[bool], object],
    *,
    for_all: bool = False,
) -> None:
    """The card hides the middle of the table, so it quotes the `move`.

    On a shared screen, one press answers `for_all`.
    """
    words, mine = canvas.words, vote.seat == stage.seat
    lines = [_disclosure(stage, reason) for reason in vote.disclosed]
    lines = lines or [words("table.nothing_disclosed")]
    lines.insert(0, words("table.would_undo", move=move))
    asked = for_all or stage.seat in vote.awaited
    if vote.awaited and not asked:
        lines.append(words("table.voting", names=words.listed(map(stage.name, vote.awaited))))
    text, w = "\n".join(lines), min(460, area.w - 16)
    tall = min(280, canvas.text_height(text, w - 40))
    has_say = mine or asked
    canvas.veil(110)
    card = area.middle(w, tall + 112 + 58 * has_say)
    panel(canvas, card, solid=True)
    top, room = card.inset(20).cut_top(60, 10)
    face, top = top.cut_left(52, 12)
    stage.avatar(canvas, face.middle(52, 52), vote.seat)
    title = words("table.you_ask_back" if mine else "table.asks_back", name=stage.name(vote.seat))
    canvas.text(top, title, theme.LEAD, theme.BRIGHT_GOLD, "bold")
    canvas.text(room._replace(h=tall), text, vertical="top")
    row = room.cut_bottom(46)[0]
    if mine:
        button(canvas, "withdraw", row, words("table.withdraw"), partial(answer, False))
    elif has_say:
        no, yes = row.columns(2, 10)
        button(canvas, "disagree", no, words("table.disagree"), partial(answer, False))
        button(canvas, "agree", yes, words("table.agree"), partial(answer, True), "primary")


def _disclosure(stage: Stage, reason: Reason) -> str:
    if stage.seat is not None and reason.args.get("seat") == stage.seat:
        reason = Reason(reason.key, {**reason.args, "seat": stage.words("table.you")})
    return stage.words.reason(reason, stage.names)


def waiting_for(stage: Stage, key: str, seats: tuple[int, ...]) -> str:
    """Names two people at most, so that the line always fits."""
    if len(seats) > 2:
        return stage.words(key, names=stage.words("table.people", n=len(seats)))
    return stage.words(key, names=stage.words.listed(map(stage.name, seats)))
