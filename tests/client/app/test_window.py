"""The real window's loop."""

import gc
import sys
import time

import pygame
import pytest

from lantable_client.app import window as window_module
from lantable_client.app.window import Window
from lantable_client.app.window_priority import WINDOW_PRIORITY, BetweenFrames
from lantable_client.render.paint import Painter


@pytest.fixture
def window(open_window):
    opened = Window(open_window().app)
    yield opened
    opened._main.window.destroy()


def until_still(window, now):
    deadline = time.monotonic() + 60
    while window.advance(now := now + 0.1):
        assert time.monotonic() < deadline
        time.sleep(0.002)


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_where_a_resize_blocks_the_pump_other_threads_may_run(platform, monkeypatch):
    pygame.display.init()
    pygame.event.clear()
    get = pygame.event.get

    def get_holding_the_gil(pump=True):
        assert not pump
        return get(pump=False)

    for number in range(3):
        pygame.event.post(pygame.Event(pygame.USEREVENT, number=number))
    with monkeypatch.context() as patch:
        patch.setattr(pygame.event, "get", get_holding_the_gil)
        patch.setattr(sys, "platform", platform)
        first, second = window_module._events(), window_module._events()
    assert [event.number for event in first] == [0, 1, 2] and second == []


def test_a_window_left_alone_ends_with_all_its_art(window):
    until_still(window, 0)
    shown = window._main.window.get_surface()
    whole = pygame.Surface(shown.size)
    Painter().paint(whole, window._app.frame(), window._app.scale)
    assert pygame.image.tobytes(shown, "RGB") == pygame.image.tobytes(whole, "RGB")


def test_a_full_collection_waits_until_the_window_is_still(window):
    if sys.version_info >= (3, 14):
        pytest.skip("its collector may work in small steps, and does not count them")
    for _ in range(60):
        gc.collect(1)
    assert window.advance(0) and gc.get_count()[2] >= 60
    until_still(window, 0)
    assert gc.get_count()[2] < 60


def test_art_waits_for_the_frame_but_not_for_a_stuck_one():
    with BetweenFrames(1) as threads, WINDOW_PRIORITY.frame():
        assert threads.submit(WINDOW_PRIORITY._between_frames.is_set).result()
