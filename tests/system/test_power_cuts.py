"""One seed of benchmarks/power_cuts.py."""

import pytest

from facedown.store import journal
from facedown.store.files import PLAY, Files
from facedown_testing.power_cuts import SCENES

EVERYDAY = ("new segment", "void at the last reveal", "settings")


@pytest.mark.parametrize(
    "scene", [s if s in EVERYDAY else pytest.param(s, marks=pytest.mark.slow) for s in SCENES]
)
def test_a_cut_at_any_write_loses_and_doubles_nothing(scene):
    assert SCENES[scene](1) > 10


def test_the_check_notices_a_move_that_is_shown_before_it_is_saved(monkeypatch):
    write, held_back = Files.write, []

    def one_save_late(files, name, *parts):
        data = b"".join(parts)
        if name == PLAY and data.startswith(journal.OPEN):
            held_back.append(data)
            data = held_back[-2:][0]
        write(files, name, data)

    monkeypatch.setattr(Files, "write", one_save_late)
    with pytest.raises(AssertionError, match="was on show is lost"):
        SCENES["guess"](1)


@pytest.mark.slow
def test_the_check_notices_a_play_that_is_logged_twice(monkeypatch):
    def append_blindly(files, *parts):
        files.make_folder("log")
        files.append("log/00001", *parts)
        return True

    monkeypatch.setattr(journal, "append_record", append_blindly)
    with pytest.raises(AssertionError, match="doubled"):
        SCENES["quit"](1)
