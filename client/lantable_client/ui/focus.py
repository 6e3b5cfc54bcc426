"""Which spot has the keyboard."""

from collections.abc import Hashable

from lantable_client.ui.editor import Editor
from lantable_client.ui.scene import Scene, Spot


class Focus:
    def __init__(self) -> None:
        self.spot: Spot | None = None
        self.by_keyboard = False
        """The keyboard was used last, so the focus is ringed."""
        self.pointed: Hashable = None
        """What a hint rings."""
        self.typing = False
        """The player is using the focused text box. Only they can take the keyboard from it."""
        self.box_floats = False
        """That box has gone from its screen, so the app draws it on top."""
        self._to_follow = False
        """`pointed` has changed, and the focus goes there with the next scene."""
        self._wanted: list[Hashable] = []

    @property
    def id(self) -> Hashable:
        return self.spot.id if self.spot else None

    @property
    def editor(self) -> Editor | None:
        return self.spot.editor if self.spot else None

    @property
    def shown(self) -> bool:
        """Whether the player can see where it is, and so what Enter would do."""
        return bool(self.spot and (self.by_keyboard or self.editor or self.id == self.pointed))

    def missing_box(self, scene: Scene) -> Spot | None:
        """The text box that the player is using, if the scene has covered or dropped it."""
        return self.spot if self.typing and self.editor and not self._find(scene) else None

    def settle(self, scene: Scene) -> None:
        """Follows a new scene."""
        wanted = [spot for spot in scene.spots if spot.wanted]
        ids = [spot.id for spot in wanted]
        focused = self._find(scene)
        if not (focused and focused.editor):
            if self._to_follow and (pointed := scene.spot(self.pointed)):
                focused = pointed
            elif focused is None or (ids and ids != self._wanted and self.id not in ids):
                first = wanted[0] if wanted else None
                focused = first if first and (self.by_keyboard or first.editor) else None
        self._wanted, self._to_follow = ids, False
        self.move_to(focused)

    def move_to(self, spot: Spot | None) -> None:
        left, self.spot = self.editor, spot
        if left is not self.editor:
            self.typing = False
            if left:
                left.leave()
        # A box that took the focus by itself is in use only once something is typed.
        if spot and spot.editor and not spot.wanted:
            self.typing = True

    def point_at(self, id: Hashable) -> None:
        if id != self.pointed:
            self.pointed, self._to_follow = id, True

    def step(self, scene: Scene, direction: int) -> None:
        """Tab order is drawing order, with the things to do next first."""
        spots = sorted((s for s in scene.spots if s.focusable), key=lambda s: not s.wanted)
        ids = [spot.id for spot in spots]
        if self.shown and self.id in ids:
            self.move_to(spots[(ids.index(self.id) + direction) % len(spots)])
        elif spots:
            self.move_to(scene.spot(self.pointed) or spots[0])
        self.by_keyboard = True

    def steer(self, scene: Scene, direction: tuple[int, int]) -> None:
        if self.spot is None or not self.shown:
            self.step(scene, 1)
            return
        x, y = self.spot.rect.centre
        ahead = []
        for spot in scene.spots:
            dx, dy = spot.rect.centre[0] - x, spot.rect.centre[1] - y
            along = dx * direction[0] + dy * direction[1]
            if spot.focusable and along > 1:
                aside = abs(dx * direction[1] + dy * direction[0])
                ahead.append((self.spot.wanted and not spot.wanted, along + 2.5 * aside, spot))
        if ahead:
            self.move_to(min(ahead, key=lambda found: found[:2])[2])
        self.by_keyboard = True

    def _find(self, scene: Scene) -> Spot | None:
        boxes = (spot for spot in scene.spots if self.editor and spot.editor is self.editor)
        return next(boxes, None) or scene.spot(self.id)
