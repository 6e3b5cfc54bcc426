"""The moves that a review singles out, and what is said of each."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lantable_client.i18n import Words
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.widgets.feed import Entry
from lantable_rules.review.results import BestMove, Moment, Review, TurningPoint

Finding = Moment | TurningPoint | BestMove

_BADGES = {
    Moment: ("trophy", theme.BRIGHT_GOLD),
    TurningPoint: ("warning", theme.ROSE),
    BestMove: ("star", theme.TEAL),
}


class KeyMoment(NamedTuple):
    step: int
    """Where the replay stands to show it. No two share one, as a step is all that a host sends."""
    findings: tuple[Finding, ...]
    """All about one move: the deciding moment may be a turning point too."""


def key_moments(review: Review | None) -> list[KeyMoment]:
    """The deciding one comes first, so that it stays in its place when the others arrive."""
    if review is None:
        return []
    by_move: dict[tuple[int, int], list[Finding]] = {}
    for found in (review.deciding, *review.turning_points, review.best_move):
        if found:
            by_move.setdefault((found.step, found.seat), []).append(found)
    moments: dict[int, KeyMoment] = {}
    for (step, _), findings in by_move.items():
        # Several may have answered at once. The later ones show just after the move, or before.
        near = (at for at in (step, step + 1, *range(step - 1, -1, -1)) if at not in moments)
        free = next(near, step)
        moments[free] = KeyMoment(free, tuple(findings))
    return list(moments.values())


def moment_at(moments: Sequence[KeyMoment], step: int) -> KeyMoment | None:
    """A moment stays up for one more step, while its move is played."""
    at = {moment.step: moment for moment in moments}
    return at.get(step) or at.get(step - 1)


def title(words: Words, finding: Finding) -> str:
    if isinstance(finding, Moment):
        return words("analysis.deciding")
    return words("analysis.best" if isinstance(finding, BestMove) else "analysis.turning_point")


def figure(moment: KeyMoment) -> str:
    """What the move did to the chances, in a few characters."""
    found = moment.findings[0]
    if isinstance(found, Moment):
        return f"{found.before:.0%} › {found.after:.0%}"
    return f"+{found.gain:.0%}" if isinstance(found, BestMove) else f"−{found.cost:.0%}"


def colour_of(finding: Finding) -> theme.Colour:
    return _BADGES[type(finding)][1]


def draw_badge(canvas: Canvas, rect: Rect, moment: KeyMoment, *, current: bool = False) -> None:
    icon, colour = _BADGES[type(moment.findings[0])]
    fill, ink = (colour, theme.INK) if current else (theme.NIGHT, colour)
    canvas.box(rect, fill, rect.w / 2, border=colour, line=1.5)
    canvas.icon(rect.inset(rect.w * 0.2), icon, ink)


def who_played(words: Words, names: Sequence[str], finding: Finding) -> str:
    stood_in = isinstance(finding, Moment) and finding.stood_in
    key = "analysis.played_for" if stood_in else "analysis.played"
    return words(key, name=names[finding.seat], move=words.reason(finding.move.words, names))


def story(words: Words, names: Sequence[str], moment: KeyMoment) -> Iterator[Entry]:
    first, last = moment.findings[0], moment.findings[-1]
    yield Entry(" · ".join(title(words, it) for it in moment.findings), colour_of(first), "bold")
    yield Entry(who_played(words, names, first), weight="bold")
    if isinstance(last, TurningPoint):
        better = words("analysis.better", move=words.reason(last.better.words, names))
        yield Entry(better, theme.TEAL, "bold")
    if not isinstance(last, Moment):
        # A reason is worded as a hint, so it must be plain who its "you" is.
        why = words.reason(last.reason, names)
        yield Entry(words("review.from_seat", name=names[last.seat], reason=why))
    if isinstance(first, Moment):
        before, after = round(100 * first.before), round(100 * first.after)
        key = "analysis.backfired" if first.backfired else "analysis.swing"
        yield Entry(words(key, before=before, after=after), theme.MUTED)
    elif isinstance(first, TurningPoint):
        yield Entry(words("analysis.cost", points=round(100 * first.cost)), theme.MUTED)
    else:
        yield Entry(words("analysis.gain", points=round(100 * first.gain)), theme.MUTED)
