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


def key(window, name, kinds=(pygame.KEYDOWN, pygame.KEYUP), types=""):
    """Shift comes up first, so only the key's going down carries the character that it types."""
    scancode = getattr(pygame, f"KSCAN_{name}")
    for kind in kinds:
        character = types if kind == pygame.KEYDOWN else ""
        window.handle(pygame.event.Event(kind, scancode=scancode, unicode=character))
    window.sim.wait(400)


def contacts_made_by(window, typed):
    """Typed on a US keyboard, where # is on the 3 and * on the 8."""
    made = []
    window.sim.circuit.set_key = lambda seat, key, down: made.append(("AB"[seat] + key, down))
    for character in typed:
        key(window, {"#": "3", "*": "8"}.get(character, character), types=character)
    assert made[1::2] == [(name, False) for name, _ in made[::2]], "a contact stayed closed"
    return " ".join(name for name, _ in made[::2])


def picture(window):
    window.paint()
    return pygame.image.tobytes(window.screen, "RGB")


def test_two_people_play_a_round_on_one_keyboard(screen, tmp_path):
    window = Window(screen, in_game(tmp_path))
    for name in ("2", "C", "7", "PERIOD"):
        key(window, name)
    window.sim.settle()
    assert window.sim.shows("Red met Blue")


@pytest.mark.parametrize(
    ("typed", "pressed"),
    [
        ("#*", "A# A*"),
        ("1#7#", "A1 A# B1 B#"),
        ("17##", "A1 B1 B# A#"),
        ("71##", "B1 A1 A# B#"),
        ("8#*9#", "B2 B# B* B3 B#"),
        ("2###", "A2 A# A# A#"),
        ("7*3##", "B1 B* A3 A# A#"),
        ("71C#", "B1 A1 A# B#"),
    ],
)
def test_a_typed_lock_or_clear_goes_to_the_pad_in_use(screen, tmp_path, typed, pressed):
    assert contacts_made_by(Window(screen, at_menu(tmp_path)), typed) == pressed


def test_the_window_is_the_same_whichever_key_is_down(screen, tmp_path):
    pictures = set()
    for name in "12":
        window = Window(screen, in_game(tmp_path / name))
        key(window, name, [pygame.KEYDOWN])
        assert window.sim.shows("to lock")
        pictures.add(picture(window))
    assert len(pictures) == 1


@pytest.mark.parametrize(
    ("size", "corner", "dot"),
    [((1180, 560), (270, 66), 5), ((1770, 1000), (405, 179), 7.5), ((790, 280), (235, 33), 2.5)],
)
def test_the_display_is_shown_pixel_for_pixel_at_any_size(screen, tmp_path, size, corner, dot):
    window = Window(screen, at_menu(tmp_path))
    window.screen = pygame.display.set_mode(size)
    window.paint()
    lit = bitmap(window.sim.frame())
    for x in range(128):
        for y in range(64):
            middle = int(corner[0] + dot * (x + 0.5)), int(corner[1] + dot * (y + 0.5))
            assert (window.screen.get_at(middle).b > 100) == bool(lit.getpixel((x, y)))


def test_a_click_finds_its_key_in_a_resized_window(screen, tmp_path):
    window = Window(screen, at_menu(tmp_path))
    window.screen = pygame.display.set_mode((590, 280))
    window.paint()
    for kind in (pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
        window.handle(pygame.event.Event(kind, button=1, pos=(490, 100)))
    assert window.clicked == (1, "1")
    assert contacts_made_by(window, "#") == "B#"


def test_a_window_shrunk_to_nothing_still_paints(screen, tmp_path):
    window = Window(screen, at_menu(tmp_path))
    window.screen = pygame.display.set_mode((1, 1))
    assert len(picture(window)) == 3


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
