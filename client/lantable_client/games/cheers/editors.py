"""What debug mode and the deck editor show of Cheers."""

from functools import cache

from lantable_client.games.cheers import cards
from lantable_client.table.stage import Stage
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Picture
from lantable_client.ui.widgets.pictures import image_picture
from lantable_rules.games.cheers.cards import FACES, GLASS_NAMES, GLASSES, big, small
from lantable_rules.games.cheers.goals import GOAL_SIZE
from lantable_rules.games.cheers.options import TEAM_NAMES
from lantable_rules.games.cheers.view import View


@cache
def pictures() -> dict[str, Picture]:
    found = {f"{GLASS_NAMES[big(c)]}/{GLASS_NAMES[small(c)]}": cards.face(c) for c in FACES}
    for kind, name in zip(GLASSES, GLASS_NAMES, strict=True):
        found[name] = cards.token(kind)
        found[f"/{name}"] = image_picture(f"cheers/badge-{name}")
    return found | {name: image_picture(f"cheers/team-{name}") for name in TEAM_NAMES}


def summary(canvas: Canvas, rect: Rect, stage: Stage) -> None:
    view: View = stage.view
    if view.seat is None:
        return
    # An apprentice is not told the goal.
    goal = [cards.token(kind) for kind in view.goal or ()] or [cards.face(None)] * GOAL_SIZE
    strips = {
        "goal": goal,
        "row": [cards.face(card) for card in view.rows[view.seat]],
        "hand": [cards.face(card) for card in view.hand],
    }
    for (name, shown), strip in zip(strips.items(), rect.rows(len(strips), 4), strict=True):
        label, strip = strip.middle(strip.w, min(strip.h, 72)).cut_left(40, 4)
        if name == "goal":
            crest, label = label.middle(label.w, 44).cut_top(24)
            cards.emblem(canvas, crest._replace(w=crest.h), view.team)
        canvas.text(label, canvas.words(f"bench.field.{name}"), theme.SMALL, theme.MUTED)
        places = cards.card_places(strip, len(shown), 3, centred=False)
        for picture, place in zip(shown, places, strict=True):
            canvas.sprite(place, picture)
