"""The editor's game reaches real MicroPython, over its serial link."""

import pytest

from facedown_host.common.profiles import load_profile
from facedown_host.compiler.edition import make_edition
from facedown_host.device.install import fresh_files
from facedown_host.device.transfer import edition_path
from facedown_host.formats.load import load_game
from facedown_testing.emulator.parts import Unavailable, gather
from facedown_testing.emulator.pico import EmulatedPico, flash_image
from support.authoring import payouts

pytestmark = pytest.mark.slow


def test_an_edited_payout_is_put_on_the_emulated_pico(start, folder):
    try:
        gather()
    except Unavailable as reason:
        pytest.skip(f"The test on the emulated Pico was not run: {reason}")
    files = fresh_files(load_profile("keypad")) | {"settings": b'{"confirmed": "keypad"}'}
    with EmulatedPico(flash_image(files=files)) as pico:
        pico.run(1000)
        studio = start("--port", pico.port)
        draft = studio.ask("games/open", game="fake")["draft"]
        draft["table"]["cells"][2][1] = "7, -1"
        name = studio.ask("games/save", **draft)["draft"]["file"]
        assert not studio.ask("flash", games=[name], ports=[pico.port])["summary"]["failed"]
        edition = make_edition(load_game(folder / name))
        assert payouts(edition.game)["red/blue"] == (7, -1)
        assert pico.files()[edition_path(edition.name)] == edition.data
