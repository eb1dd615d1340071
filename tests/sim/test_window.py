"""The window, on SDL's dummy drivers."""

import pygame
import pytest

from facedown_sim.pictures import bitmap
from facedown_sim.window import Window, open_screen
from facedown_testing.simulators import at_menu, edition, in_game, make_storage


@pytest.fixture
def screen(monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    yield open_screen()
    pygame.quit()


def key(window, name, kinds=(pygame.KEYDOWN, pygame.KEYUP)):
    for kind in kinds:
        window.handle(pygame.event.Event(kind, scancode=getattr(pygame, f"KSCAN_{name}")))
    window.sim.wait(400)


def picture(window):
    window.paint()
    return pygame.image.tobytes(window.screen, "RGB")


def test_two_people_play_a_round_on_one_keyboard(screen, tmp_path):
    window = Window(screen, in_game(tmp_path))
    for name in ("2", "C", "7", "PERIOD"):
        key(window, name)
    window.sim.settle()
    assert window.sim.shows("Red +3 → 3")


def test_the_window_is_the_same_whichever_key_is_down(screen, tmp_path):
    pictures = set()
    for name in "12":
        window = Window(screen, in_game(tmp_path / name))
        key(window, name, [pygame.KEYDOWN])
        assert window.sim.shows("to lock")
        pictures.add(picture(window))
    assert len(pictures) == 1


def test_the_display_is_shown_pixel_for_pixel(screen, tmp_path):
    window = Window(screen, at_menu(tmp_path))
    window.paint()
    lit = bitmap(window.sim.frame())
    for x in range(128):
        for y in range(64):
            assert (screen.get_at((272 + 5 * x, 78 + 5 * y)).b > 100) == bool(lit.getpixel((x, y)))


def test_a_private_display_shows_only_while_its_hood_is_lifted(screen, tmp_path):
    window = Window(screen, in_game(tmp_path, "boost-or-pass", board="private"))
    key(window, "C")
    covered = picture(window)
    key(window, "TAB", [pygame.KEYDOWN])
    assert picture(window) != covered
    key(window, "TAB", [pygame.KEYUP])
    assert picture(window) == covered


def test_the_piezo_reaches_the_speaker(screen, tmp_path):
    window = Window(screen, at_menu(tmp_path))
    window.sim.app.sound(((880, 500),))
    window.sim.wait(10)
    assert pygame.mixer.get_busy()


def test_it_follows_a_flash_and_quits_on_escape(screen, tmp_path):
    window = Window(screen, at_menu(tmp_path))
    make_storage(tmp_path, [edition("limbo")])
    window.sim.follow_the_host()
    assert window.sim.shows("[1]Limbo")
    pygame.event.post(pygame.event.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_ESCAPE))
    window.run()
    assert not window.open
