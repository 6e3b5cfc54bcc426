"""The painter."""

from concurrent.futures import Executor, Future

import pygame
import pytest

from lantable_client.render import shapes
from lantable_client.render.paint import Painter
from lantable_client.screens.dialogs.dialog import Dialog
from lantable_client.ui import theme
from lantable_client.ui.geometry import Rect
from lantable_client.ui.nodes import Box, Image
from lantable_rules import Reason
from lantable_rules.catalog import GAMES
from tests.client.driver import Driver
from tests.client.positions import games_at


@pytest.mark.parametrize("game", GAMES)
def test_repainting_only_what_changed_gives_the_same_pixels(game):
    driver = Driver(size=(1100, 700))
    history = games_at(game, GAMES[game].players[-1])[0].history()[:8]
    table = driver.seat(history[0], 0)
    for match in history[1:]:
        table.link.raw.show(match)
        for _ in range(3):
            driver.tick(0.1)
            patched = driver.paint()
    whole = pygame.Surface(patched.size)
    painter = Painter()
    painter.paint(whole, driver.app.frame(), driver.app.scale)
    assert rgb(patched) == rgb(whole)
    assert painter.paint(whole, driver.app.frame(), driver.app.scale) == []


def test_a_second_dialog_dims_the_whole_window_again_until_it_closes(open_window):
    driver = open_window()

    def check():
        driver.settle()
        patched = driver.paint()
        Painter().paint(whole := pygame.Surface(patched.size), driver.app.frame(), driver.app.scale)
        assert rgb(patched) == rgb(whole)

    for title in ("party.leave", "menu.refused"):
        driver.app.push(Dialog(driver.app, title, Reason("party.ended")))
        check()
    driver.top.dismiss()
    check()


class SlowThreads(Executor):
    """Does a job only when told to."""

    def __init__(self):
        self.jobs = []

    def submit(self, work, *args):
        self.jobs.append((future := Future(), work, args))
        return future

    def finish(self, count):
        for future, work, args in self.jobs[:count]:
            if future.set_running_or_notify_cancel():
                future.set_result(work(*args))
        del self.jobs[:count]


def rgb(surface):
    return pygame.image.tobytes(surface, "RGB")


@pytest.mark.parametrize("game", GAMES)
def test_art_that_comes_late_ends_in_the_same_pixels(game):
    driver, threads = Driver(size=(1100, 700)), SlowThreads()
    painter, surface = Painter(threads), pygame.Surface((1100, 700))
    history = games_at(game, GAMES[game].players[-1])[0].history()[:6]
    table = driver.seat(history[0], 0)
    for match in history[1:]:
        table.link.raw.show(match)
        driver.tick(0.1)
        painter.paint(surface, driver.app.frame(), driver.app.scale)
        assert not painter.finished and not painter.art_arrived
        threads.finish(3)
    while threads.jobs:
        threads.finish(3)
        if painter.art_arrived:
            painter.paint(surface, driver.app.frame(), driver.app.scale)
    assert painter.finished and rgb(surface) == rgb(driver.paint())


def test_a_resize_scales_the_art_it_has_and_renders_only_the_last_size():
    painter = Painter(threads := SlowThreads())

    def paint(width):
        nodes = [Image(Rect(0, 0, width, 90), "daters/cover", None, "cover")]
        painter.paint(surface := pygame.Surface((width, 90)), nodes, 1)
        return pygame.transform.average_color(surface)[:3]

    assert paint(160) == theme.NIGHT[:3]
    threads.finish(1)
    colour = paint(160)
    for width in (161, 162, 161):
        assert paint(width) == pytest.approx(colour, abs=4)
    assert [job[0].cancelled() for job in threads.jobs] == [True, True, False]


@pytest.mark.parametrize("height", [3, 61, 140, 333])
@pytest.mark.parametrize(
    ("radius", "line", "blur"), [(0, 0, 0), (12, 3, 0), (16, 0, 9), (99, 1, 0)]
)
def test_a_box_drawn_in_bands_is_the_whole_box(height, radius, line, blur):
    box = Box(Rect(10, 10, 71, height), theme.HAIRLINE, radius, theme.GOLD, line, blur, False)
    Painter().paint(banded := pygame.Surface((90, 360)), [box], 1)
    whole = pygame.Surface(banded.size)
    whole.fill(theme.NIGHT)
    whole.blit(shapes.box(box, (71 + 2 * blur, height + 2 * blur), 1, blur), (10 - blur,) * 2)
    assert rgb(banded) == rgb(whole)
