"""A full play of each game on each board and seating, against the frames kept in frames/.

After a change that is meant, record them with FACEDOWN_RECORD=1, and look at the difference.
A board's sheet is kept only where it differs from the keypad's.
"""

import os
from pathlib import Path

import pytest
from PIL import Image

from facedown.rules.state import NOBODY
from facedown.store.record import FINISHED
from facedown_host.preview.autoplay import play_through
from facedown_sim.pictures import contact_sheet
from facedown_testing.random_keys import totals
from facedown_testing.simulators import BOARDS, GAMES, SEATINGS, at_menu, edition, logged

FRAMES = Path(__file__).with_name("frames")


def is_same(path, sheet):
    return path.exists() and Image.open(path).convert("RGB").tobytes() == sheet.tobytes()


@pytest.mark.parametrize("seating", SEATINGS)
@pytest.mark.parametrize("game", GAMES)
def test_full_play(game, seating, tmp_path):
    usual = FRAMES / f"{game}-{seating}.png"
    for board in BOARDS:
        sim = at_menu(tmp_path / board, [game], board, seating=seating, debrief=True)
        shots = list(play_through(sim, seed=1))

        (record,) = logged(sim)
        *_, (_, _, _, _, end) = record.replay(edition(game).game.start())
        assert (record.status, end.actor) == (FINISHED, NOBODY)
        assert totals(dict(shots)["end"]) == "{} {}".format(*end.chips)

        sheet = contact_sheet([("", frame) for _, frame in shots], across=6, scale=2)
        own = usual if board == "keypad" else FRAMES / f"{game}-{seating}-{board}.png"
        if os.environ.get("FACEDOWN_RECORD"):
            own.unlink(missing_ok=True)
            if not is_same(usual, sheet):
                sheet.quantize(4).save(own, optimize=True)
        expected = own if own.exists() else usual
        if not is_same(expected, sheet):
            sheet.save(tmp_path / own.name)
            pytest.fail(f"{tmp_path / own.name} differs from {expected}")
