"""A press counts only if it was meant, on any keyboard, and typing is never a command."""

import pygame
import pytest

from lantable_client.app.app import Screen
from lantable_client.app.window import Window
from lantable_client.screens import navigation
from lantable_client.screens.dialogs.dialog import CANCEL, Dialog
from lantable_client.ui import theme
from lantable_client.ui.canvas import Canvas
from lantable_client.ui.editor import Editor
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Sprite
from lantable_client.ui.scene import Spot
from lantable_client.ui.widgets.controls import button
from lantable_client.ui.widgets.feed import Entry, feed
from lantable_client.ui.widgets.field import field
from lantable_client.ui.widgets.scroll import Scroll
from lantable_rules import Reason
from tests.client.driver import PHONES, Driver
from tests.client.screens.at_a_table import party
from tests.client.screens.test_monkey import click_at, play_to_the_result, strike, tap_at

HERE = (150, 120)


class Bench(Screen):
    """One button whose meaning can change under the pointer, and a few neighbours."""

    def __init__(self, size=(1024, 640)):
        self.driver = Driver(size=size)
        super().__init__(self.driver.app)
        self.id, self.label, self.pressed, self.said = "go", "Discard", [], []
        self.editor = Editor(submit=lambda: self.said.append(self.editor.text))
        self.has_box, self.scroll = True, Scroll()
        self.entries = [Entry(f"line {n}") for n in range(60)]
        self.app.push(self)
        self.driver.tick(1)

    def become(self, **changes):
        vars(self).update(changes)
        self.app.touch()
        self.driver.tick(0.01)

    def _go(self):
        self.pressed.append(self.label)
        self.label = "Confirm"

    def back(self):
        self.pressed.append("back")

    def draw(self, canvas):
        note = self.pressed.append
        keys = (pygame.K_d, pygame.K_1)
        button(canvas, self.id, Rect(100, 100, 100, 44), self.label, self._go, "primary", keys=keys)
        button(canvas, "more", Rect(210, 100, 44, 44), "", lambda: note("more"), icon="plus")
        canvas.spot(Spot("card", Rect(10, 100, 60, 80), lambda: note("card"), "Its text"))
        canvas.spot(Spot("row", Rect(10, 10, 200, 60), lambda: note("row"), previews=True))
        feed(canvas, "log", Rect(10, 300, 300, 200), self.entries[::-1], self.scroll, upwards=True)
        if self.has_box:
            field(canvas, "say", Rect(10, 540, 300, 44), self.editor, keys=(pygame.K_t,))

    def finger(self, kind, point):
        self.driver.send(kind, pos=point, button=1, touch=True)


def enter(driver):
    if not driver.app.input.by_keyboard:
        driver.key(pygame.K_TAB)
    strike(driver, pygame.K_RETURN)


def touch(driver):
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        driver.send(kind, pos=HERE, button=1, touch=True)


WAYS = {
    "mouse": lambda driver: click_at(driver, HERE),
    "touch screen": touch,
    "phone": lambda driver: tap_at(driver, HERE),
    "shortcut": lambda driver: strike(driver, pygame.K_d),
    "enter": enter,
}


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(("gap", "counted"), [(0.02, 1), (0.12, 1), (0.49, 1), (0.52, 2)])
def test_a_double_press_does_not_confirm_itself(way, gap, counted):
    bench = Bench()
    WAYS[way](bench.driver)
    bench.driver.tick(gap)
    WAYS[way](bench.driver)
    assert bench.pressed == ["Discard", "Confirm"][:counted]


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("change", [{"label": "Rematch"}, {"id": "other"}])
def test_what_the_table_has_just_put_under_a_finger_is_not_pressed(way, change):
    bench = Bench()
    bench.driver.key(pygame.K_TAB)
    bench.become(**change)
    bench.driver.tick(0.1)
    WAYS[way](bench.driver)
    assert bench.pressed == []
    bench.driver.tick(0.2)
    WAYS[way](bench.driver)
    assert len(bench.pressed) == 1


def test_a_button_or_key_that_went_down_before_a_change_presses_nothing():
    bench = Bench()
    driver = bench.driver
    driver.send(pygame.MOUSEBUTTONDOWN, pos=HERE, button=1)
    bench.become(label="Rematch")
    driver.tick(2)
    driver.send(pygame.MOUSEBUTTONUP, pos=HERE, button=1)
    assert bench.pressed == []
    for _ in range(3):
        driver.send(pygame.KEYDOWN, key=pygame.K_d, mod=0)
        driver.tick(1)
    assert bench.pressed == ["Rematch"]


def test_quick_deliberate_play_is_not_slowed():
    bench = Bench()
    for point in (HERE, (230, 120), (230, 120), (230, 120), (40, 120), HERE):
        click_at(bench.driver, point)
        bench.driver.tick(0.05)
    assert bench.pressed == ["Discard", "more", "more", "more", "card", "Confirm"]


def test_a_doubled_escape_backs_out_once():
    bench = Bench()
    strike(bench.driver, pygame.K_ESCAPE)
    bench.driver.send(pygame.MOUSEBUTTONDOWN, pos=HERE, button=pygame.BUTTON_RIGHT)
    bench.app.back()
    assert bench.pressed == ["back"]


def test_a_text_box_that_goes_away_stays_for_its_typist_until_they_leave_it():
    bench = Bench()
    driver = bench.driver
    driver.click("say")
    bench.become(has_box=False)
    driver.type_keys("good 1 d")
    driver.key(pygame.K_RETURN)
    driver.type_keys(" d")
    assert bench.said == ["good 1 d"] and bench.pressed == [] and driver.shows("good 1 d d")
    driver.key(pygame.K_ESCAPE)
    driver.key(pygame.K_d)
    assert bench.pressed == ["Discard"] and driver.scene.spot("say") is None


@pytest.mark.parametrize(
    ("button", "said"), [("stop-typing", ["good"]), ("send", ["good", "game"])]
)
def test_a_phone_keeps_its_text_box_too(button, said):
    bench = Bench(PHONES[0])
    bench.app.set_text("say", "go")
    bench.become(has_box=False)
    bench.app.set_text("say", "good")
    bench.app.submit("say")
    bench.app.set_text("say", "game")
    assert bench.said == ["good"] and bench.driver.faults() == []
    bench.driver.tap(button)
    assert bench.driver.scene.spot("say") is None and bench.said == said


def test_a_line_typed_as_the_game_ends_is_sent_and_starts_no_rematch(open_window):
    driver = open_window(name="Mei")
    navigation.host(driver.app, "cheers", port=0, bots=("normal",) * 3)
    driver.until_spot("start")
    driver.click("start")
    table = party(driver).table
    driver.until(lambda: table.link.position)
    driver.key(pygame.K_t)
    driver.type_keys("well ")
    play_to_the_result(driver)
    driver.type_keys("played all")
    driver.key(pygame.K_RETURN)
    driver.until(lambda: table.link.chat)
    assert table.link.chat[-1].text == "well played all" and table.link.position.outcome


def test_enter_takes_what_a_hint_points_at_but_a_typist_keeps_the_keyboard():
    bench = Bench()
    bench.app.input.point_at("card")
    bench.become()
    bench.driver.key(pygame.K_RETURN)
    assert bench.pressed == ["card"]
    bench.driver.click("say")
    bench.app.input.point_at("card")
    bench.become()
    assert bench.app.input.focus == "say"


@pytest.mark.parametrize(
    ("key", "scancode", "mod", "typed", "presses"),
    [
        (ord("в"), pygame.KSCAN_D, 0, "в", True),
        (ord("ก"), pygame.KSCAN_D, 0, "ก", True),
        (pygame.K_d, pygame.KSCAN_H, 0, "d", True),  # Dvorak
        (pygame.K_e, pygame.KSCAN_D, 0, "e", False),
        (ord("&"), pygame.KSCAN_1, 0, "&", True),  # French
        (ord("&"), pygame.KSCAN_1, pygame.KMOD_LSHIFT, "1", True),
        (pygame.K_KP_1, pygame.KSCAN_KP_1, pygame.KMOD_NUM, "1", True),
        (pygame.K_d, pygame.KSCAN_D, pygame.KMOD_CAPS | pygame.KMOD_NUM, "D", True),
        (pygame.K_d, pygame.KSCAN_D, pygame.KMOD_LCTRL, "", False),
        (pygame.K_d, pygame.KSCAN_D, pygame.KMOD_LALT, "", False),
        (pygame.K_d, pygame.KSCAN_D, pygame.KMOD_LGUI, "", False),
        (pygame.K_d, pygame.KSCAN_D, pygame.KMOD_LSHIFT, "D", False),
        (pygame.K_SPACE, pygame.KSCAN_SPACE, pygame.KMOD_LCTRL, "", False),
        (pygame.K_RETURN, pygame.KSCAN_RETURN, pygame.KMOD_LALT, "", False),
    ],
)
def test_a_shortcut_works_on_any_layout_and_only_as_listed(key, scancode, mod, typed, presses):
    bench = Bench()
    bench.driver.key(pygame.K_TAB)
    bench.driver.key(key, mod, scancode=scancode, unicode=typed)
    assert bool(bench.pressed) == presses


def test_paste_works_on_a_russian_layout_and_alt_gr_only_types(monkeypatch):
    monkeypatch.setattr(pygame.scrap, "get_text", lambda: "Mei")
    bench = Bench()
    bench.driver.click("say")
    bench.driver.key(ord("м"), pygame.KMOD_LCTRL, scancode=pygame.KSCAN_V)
    bench.driver.key(pygame.K_a, pygame.KMOD_LCTRL | pygame.KMOD_RALT)
    bench.driver.type("ą")
    assert bench.editor.text == "Meią"


def test_a_finger_drags_a_feed_and_presses_nothing_in_it():
    bench = Bench()
    bench.become(entries=[e._replace(press=pytest.fail) for e in bench.entries])
    bench.finger(pygame.MOUSEBUTTONDOWN, (100, 320))
    bench.finger(pygame.MOUSEMOTION, (100, 480))
    bench.finger(pygame.MOUSEBUTTONUP, (100, 480))
    assert bench.driver.shows("line 45") and not bench.driver.shows("line 59")


def test_a_first_tap_previews_and_a_long_press_reads():
    bench = Bench()
    for pressed in ([], ["row"]):
        bench.finger(pygame.MOUSEBUTTONDOWN, (50, 30))
        bench.finger(pygame.MOUSEBUTTONUP, (50, 30))
        bench.driver.tick(1)
        assert bench.pressed == pressed and (bench.app.input.pointer.over == "row") != bool(pressed)
    bench.finger(pygame.MOUSEBUTTONDOWN, (40, 120))
    assert not bench.driver.shows("Its text")
    bench.driver.tick(0.5)
    assert bench.driver.shows("Its text")
    bench.finger(pygame.MOUSEBUTTONUP, (40, 120))
    assert bench.pressed == ["row"] and not bench.driver.shows("Its text")


def test_a_feed_scrolled_back_stays_put_as_lines_arrive():
    bench = Bench()
    bench.app.scroll("log", -10)
    before = bench.app.frame()
    bench.become(entries=[*bench.entries, Entry("a long one " * 20), Entry("line 45")])
    assert bench.app.frame() == before
    bench.app.scroll("log", 99)
    bench.become(entries=[*bench.entries, Entry("newest")])
    assert bench.driver.shows("newest")


@pytest.mark.parametrize("size", [(1024, 640), PHONES[0]])
def test_a_feed_draws_icons_and_headings_and_its_entries_can_be_pressed(size):
    bench = Bench(size)
    icon = Canvas((60, 84), bench.app.words)
    icon.box(icon.rect, theme.CREAM)
    move = Entry("Mei plays " * 9, icons=(icon.picture(),) * 2, press=bench.back)
    bench.become(entries=[Entry("Turn 1", heading=True), move])
    nodes = bench.app.frame()
    assert sum(isinstance(node, Sprite) for node in nodes) == 2 and bench.driver.faults() == []
    assert next(n for n in nodes if getattr(n, "text", "") == "Turn 1").face.weight == "bold"
    bench.driver.click(("log", "entry", 0))
    assert bench.pressed == ["back"]


def test_a_slow_frame_does_not_turn_a_double_click_into_two():
    bench = Bench()
    window, start = Window(bench.app), bench.app.now

    def frame(seconds, *kinds):
        for kind in kinds:
            pygame.event.post(pygame.Event(kind, pos=HERE, button=1))
        window.advance(start + seconds)

    click = pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP
    try:
        frame(0.02, *click)
        frame(0.04)
        frame(0.9, *click)
        assert bench.pressed == ["Discard"]
        frame(0.92, *click)
        assert bench.pressed == ["Discard", "Confirm"]
    finally:
        window._main.window.destroy()


@pytest.mark.parametrize("in_a_dialog", [False, True])
def test_a_slow_frame_loses_nothing_that_was_typed_behind_the_key_for_a_text_box(in_a_dialog):
    bench = Bench()
    window = Window(bench.app)
    dialog = Dialog(bench.app, "menu.name", Reason("menu.name_why"), (CANCEL,), bench.editor)
    if in_a_dialog:
        bench.app.shortcuts[pygame.K_t] = lambda app: dialog

    def post(letter, mod=0):
        for kind in (pygame.KEYDOWN, pygame.KEYUP):
            pygame.event.post(pygame.Event(kind, key=ord(letter.lower()), mod=mod, unicode=letter))

    try:
        for letter in "tWe d":
            post(letter)
        post("x", pygame.KMOD_ALT)
        window.advance(bench.app.now + 1)
        post("o")
        pygame.event.post(pygame.Event(pygame.TEXTINPUT, text="o"))
        window.advance(bench.app.now + 1)
        assert (bench.editor.text, bench.pressed) == ("We do", [])
    finally:
        window._main.window.destroy()


def test_a_key_is_let_go_of_though_the_layout_changed_while_it_was_held():
    bench = Bench()
    bench.driver.send(pygame.KEYDOWN, key=pygame.K_d, scancode=pygame.KSCAN_D, mod=0)
    assert bench.app.input.pointer.held == "go"
    bench.driver.send(pygame.KEYUP, key=ord("в"), scancode=pygame.KSCAN_D, mod=0)
    assert bench.app.input.pointer.held is None
