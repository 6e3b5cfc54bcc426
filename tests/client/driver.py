"""Drives the app as a player does, through pygame events, on a supplied clock and no window."""

import time

import pygame

from lantable_client.app.app import App, Launch
from lantable_client.app.settings import Settings
from lantable_client.render.paint import Painter
from lantable_client.table import scripted_link
from lantable_client.table.look import look_for
from lantable_client.table.table_view import TableScreen
from lantable_client.ui.nodes import Line, Sprite
from lantable_net.protocol.link import SeatLink
from lantable_net.protocol.projection import position_for

LANGUAGES = ("en", "zh-Hant", "zh-Hans")
SIZES = ((1024, 640), (1100, 900), (1366, 768), (1920, 1080), (2560, 1080), (3840, 2160))
PHONES = ((360, 600), (390, 664), (430, 932))
NAMES = ("Mei", "王堃", "José", "陳喆", "Łukasz", "阿嘅", "Noor", "Sam", "小雨")
LONG_NAMES = tuple(
    ("王堃陳喆阿嘅歐陽司馬諸葛上官慕" if seat % 2 else "Maximiliana Wolf"[:15]) + str(seat + 1)
    for seat in range(9)
)


class Recorder:
    def __init__(self):
        self.played = []

    def play(self, name, volume):
        self.played.append(name)


class Driver:
    def __init__(self, language="en", size=(1024, 640), **settings):
        pygame.display.init()
        launch = Launch(language, "127.0.0.1", 0, size)
        self.app = App(launch, Settings(**settings), language)
        self.app.sound_player = Recorder()
        self._painter = Painter()
        self._surface = None

    @property
    def scene(self):
        return self.app.scene

    def tick(self, seconds=0.05):
        self.app.update(self.app.now + seconds)
        if self.app.screens:
            self.app.scene  # noqa: B018 - a frame lays out, which starts its animations

    def settle(self):
        """Lets animations and notices run out."""
        for _ in range(3):
            self.tick(5)

    def until(self, check, *others, seconds=60):
        """Runs frames until `check` holds. Only for what real threads and sockets must deliver."""
        deadline = time.monotonic() + seconds
        while not (result := check()):
            assert time.monotonic() < deadline, f"still waiting; the window shows {self.texts()}"
            time.sleep(0.002)
            for driver in (self, *others):
                driver.tick()
        return result

    def until_spot(self, id, *others):
        self.until(lambda: (spot := self.scene.spot(id)) and spot.press, *others)

    def play(self, table, action, press=None):
        """Makes a move at a table with the clicks that spell it."""
        at = table.link.position
        (press or self.click)(*next(iter(look_for(at.game.id).paths(at.view, action))))

    @property
    def top(self):
        return self.app.screens[-1]

    def resize(self, size):
        self.app.pixels = size
        self.app.touch()

    def send(self, kind, **fields):
        self.app.handle(pygame.Event(kind, fields))

    def point_of(self, id):
        """A pixel at which this spot is the topmost, or a failure."""
        spot = self.scene.spot(id)
        assert spot, f"no spot {id!r} among {[spot.id for spot in self.scene.spots]}"
        point = exposed_point(self.scene, spot)
        assert point, f"{id!r} is covered"
        return point[0] * self.app.scale, point[1] * self.app.scale

    def hover(self, id):
        position = self.point_of(id)
        self.send(pygame.MOUSEMOTION, pos=position)
        return position

    def look(self):
        """Takes in the screen before acting, as a deliberate person does, in no table time."""
        if self.app.screens:
            self.app.scene  # noqa: B018 - what is seen is the latest layout
        self.app.input.guard.forget()

    def click(self, *ids):
        for id in ids:
            position = self.hover(id)
            self.look()
            self.send(pygame.MOUSEBUTTONDOWN, pos=position, button=1)
            self.send(pygame.MOUSEBUTTONUP, pos=position, button=1)
            self.tick()

    def double_click(self, id, gap=0.12):
        """The second click lands on whatever is there by then."""
        position = self.hover(id)
        self.look()
        for seconds in (gap, 0.05):
            self.send(pygame.MOUSEBUTTONDOWN, pos=position, button=1)
            self.send(pygame.MOUSEBUTTONUP, pos=position, button=1)
            self.tick(seconds)

    def tap(self, *ids):
        """One tap on each, as a phone's page sends it. A spot that previews takes two."""
        for id in ids:
            self.point_of(id)
            self.look()
            self.app.tap(id)
            self.tick()

    def drag(self, source, target):
        x, y = self.hover(source)
        self.look()
        self.send(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
        self.send(pygame.MOUSEMOTION, pos=(x, y - 60))
        self.send(pygame.MOUSEBUTTONUP, pos=self.hover(target), button=1)
        self.tick()

    def key(self, key, mod=0, **fields):
        self.look()
        self.send(pygame.KEYDOWN, key=key, mod=mod, **fields)
        self.send(pygame.KEYUP, key=key, mod=mod)
        self.tick()

    def type(self, text):
        self.send(pygame.TEXTINPUT, text=text)

    def type_keys(self, text):
        """As a real keyboard does: each key goes down, gives its letter and comes up."""
        for letter in text:
            self.send(pygame.KEYDOWN, key=ord(letter), mod=0, unicode=letter)
            self.type(letter)
            self.send(pygame.KEYUP, key=ord(letter), mod=0)

    def press_by_keyboard(self, *ids):
        for id in ids:
            for _ in range(len(self.scene.spots) + 2):
                if self.app.input.focus == id and self.app.input.by_keyboard:
                    break
                self.key(pygame.K_TAB)
            assert self.app.input.focus == id, f"Tab never reaches {id!r}"
            self.key(pygame.K_RETURN)

    def texts(self):
        """Every line of text in sight, pictures' included."""
        return list(_lines(self.app.frame()))

    def shows(self, text):
        return "".join(text.split()) in "".join("".join(self.texts()).split())

    def paint(self):
        if self._surface is None or self._surface.size != self.app.pixels:
            self._surface = pygame.Surface(self.app.pixels)
        self._painter.paint(self._surface, self.app.frame(), self.app.scale)
        return self._surface

    def screenshot(self, path):
        pygame.image.save(self.paint(), path)

    def seat(self, match, seat, names=NAMES):
        """Opens a table on this position. Its link is a `ScriptedLink`."""
        table = TableScreen(self.app, SeatLink(ScriptedLink(match, seat, names)), lambda: None)
        self.app.screens[:] = []
        self.app.push(table)
        self.tick()
        return table

    def faults(self):
        """Whatever is cut short, overlaps, leaves the window or cannot be clicked."""
        scene, scale = self.scene, self.app.scale
        w, h = self.app.pixels[0] / scale, self.app.pixels[1] / scale
        top = [
            node for node in scene.nodes[scene.top_layer : scene.pinned] if hasattr(node, "rect")
        ]
        lines = [node for node in top if isinstance(node, Line)]
        found = [f"cut short: {text!r}" for text in scene.cut_texts]
        for thing in top + scene.spots:
            rect = thing.rect
            if min(rect.x, rect.y) < -0.6 or rect.right > w + 0.6 or rect.bottom > h + 0.6:
                found.append(f"leaves the window: {str(thing)[:160]}")
        for index, node in enumerate(top):
            if isinstance(node, Sprite | Line):
                found += [
                    f"{getattr(node, 'text', 'a picture')!r} overlaps {earlier.text!r}"
                    for earlier in top[:index]
                    if isinstance(earlier, Line) and _overlap(earlier.rect, node.rect)
                ]
        found += [f"too small: {line.text!r}" for line in lines if line.size < 5]
        if w < h:
            found += [f"too small for a phone: {text!r}" for text in _small_texts(top, scale)]
            found += [
                f"too small for a thumb: {spot.id!r}"
                for spot in scene.spots
                if (spot.press or spot.editor) and min(spot.rect[2:]) * scale < 43.9
            ]
        ids = [spot.id for spot in scene.spots]
        found += [f"two spots are {id!r}" for id in set(ids) if ids.count(id) > 1]
        pressable = (spot for spot in scene.spots if spot.press or spot.editor)
        return found + [f"covered: {s.id!r}" for s in pressable if not exposed_point(scene, s)]


class ScriptedLink(scripted_link.ScriptedLink):
    """One seat's share of each match that it is shown."""

    def __init__(self, match, seat, names=NAMES):
        super().__init__(match.game.id, names[: match.seats])
        self.seat = seat
        super().show(position_for(match, seat, whole=True))

    def show(self, match):
        """The next step, to be animated."""
        super().show(position_for(match, self.seat))


def exposed_point(scene, spot):
    x, y, w, h = spot.rect
    shares = (0.5, 0.25, 0.75, 0.1, 0.9)
    points = ((x + w * across, y + h * down) for down in shares for across in shares)
    return next((point for point in points if scene.topmost(point) is spot), None)


def _overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 1


def _small_texts(nodes, scale):
    for node in nodes:
        if isinstance(node, Line) and node.size * scale < 11.9:
            yield node.text
        elif isinstance(node, Sprite):
            yield from _small_texts(node.picture.nodes, scale * node.rect.w / node.picture.size[0])


def _lines(nodes):
    for node in nodes:
        if isinstance(node, Line):
            yield node.text
        elif isinstance(node, Sprite):
            yield from _lines(node.picture.nodes)
