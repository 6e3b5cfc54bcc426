"""How a member of the table is shown."""

from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_net.protocol.messages import Member

_AVATARS = 12


def avatar(canvas: Canvas, rect: Rect, member: Member) -> None:
    """Their portrait, with a mark if a bot plays or the laptop has gone."""
    canvas.image(rect, f"common/avatar-{member.avatar % _AVATARS}")
    if not member.present:
        canvas.box(rect, theme.faded(theme.NIGHT, 160), rect.w / 2)
    if member.level or member.covered or not member.present:
        side = min(21, max(13, rect.w * 0.4))
        mark = Rect(rect.right - side + 2, rect.bottom - side + 2, side, side)
        playing = member.level or member.covered
        canvas.box(mark, theme.NIGHT if playing else theme.ROSE, side / 2)
        canvas.icon(mark.inset(side * 0.15), "bot" if playing else "unplug")
