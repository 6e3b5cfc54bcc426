"""The real `lantable` command, which also writes down what its window shows.

The test reads that file to know where to point, as a person would look. Input comes only from X.
"""

import json
import sys
from pathlib import Path

from lantable_client.app.window import Window
from lantable_client.cli import main
from lantable_client.ui.nodes import Line
from lantable_rules import Rng, seed_from
from tests.client.driver import exposed_point


def next_click(table):
    """What a normal bot would click next."""
    at, picker = table.link.position, table.picker
    if not picker.actions:
        return None
    rng = Rng(seed_from("watched", at.step))
    action = at.game.bots["normal"](at.view, tuple(table.link.log), rng)
    done = picker.selection
    # A repeated click may have begun another move, which then has to be finished.
    paths = [path for path in picker.actions if path[: len(done)] == done]
    return repr(max(paths, key=lambda path: picker.actions[path] == action)[len(done)])


def seen(app):
    scene = app.scene
    points = {repr(s.id): exposed_point(scene, s) for s in scene.spots if s.focusable or s.press}
    sight = {
        "spots": {id: [round(side * app.scale) for side in at] for id, at in points.items() if at},
        "text": " ".join(node.text for node in scene.nodes if isinstance(node, Line)),
    }
    table = getattr(app.screens[-1], "table", None)
    if table and (at := table.link.position):
        sight["progress"] = [at.number, at.step, len(table.picker.selection), bool(at.options)]
        # What covers the table, such as a game's introduction, is put away first.
        wanted = [repr(spot.id) for spot in scene.spots if spot.wanted and not at.outcome]
        clicks = (next_click(table), *wanted)
        sight["click"] = next((id for id in clicks if id in sight["spots"]), None)
        sight["winners"] = at.outcome and [table.link.names[s] for s in at.outcome.winners]
    return sight


def watch(path):
    frame, last = Window.frame, None

    def watched_frame(window):
        nonlocal last
        frame(window)
        app = window._app
        if app.screens and app.scene is not last:
            last = app.scene
            path.with_suffix(".new").write_text(json.dumps(seen(app)), encoding="utf-8")
            path.with_suffix(".new").replace(path)

    Window.frame = watched_frame


if __name__ == "__main__":
    watch(Path(sys.argv[1]))
    sys.exit(main(sys.argv[2:]))
