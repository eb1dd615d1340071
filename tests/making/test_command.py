import pytest

from facedown_host.common.errors import UserError
from facedown_host.common.profiles import load_profile
from facedown_host.making.kit.folder import kit_files
from facedown_host.making.kit.size import size_for
from support.commands import run, spawn


def test_kit_writes_what_it_lists(tmp_path):
    result = spawn("kit", "buttons", "--paper", "Letter", "--out", "my/kit")
    assert result.returncode == 0, result.stderr
    written = {path.name for path in (tmp_path / "my" / "kit").iterdir()}
    pieces = {f"{piece}.stl" for piece in ("hood", "tray", "lid", "stand", "shield")}
    assert written == {"build.html", "wiring.svg", "card.pdf", "case.png"} | pieces
    assert all(name in result.stdout for name in written)
    assert b"612 792" in (tmp_path / "my" / "kit" / "card.pdf").read_bytes()


@pytest.mark.parametrize(
    ("options", "inches", "board"),
    [
        ([], "2.42", "73 x 44"),
        (["--display", "0.96"], "0.96", "28 x 28"),
        (["--size", "display_width=35", "--size", "display_height=33"], "1.3", "35 x 33"),
    ],
)
def test_the_parts_list_names_the_display_that_the_case_fits(tmp_path, options, inches, board):
    assert f"for a display of {board} mm" in run("kit", *options)
    assert f"{inches} inch 128x64 I2C OLED" in (tmp_path / "build.html").read_text("utf-8")


def test_a_hood_that_shows_its_keys_is_not_written(tmp_path):
    result = spawn("kit", "--size", "hood_depth=80")
    assert result.returncode == 1
    assert "an opponent can see the keys. Raise hood_depth." in result.stderr
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("hood_dept=120", "Did you mean hood_depth?"),
        ("private=1", "no such dimension"),
        ("hood_depth", "such as hood_depth=112"),
        ("hood_depth=12cm", "give millimetres"),
        ("hood_depth=nan", "give millimetres"),
        ("wall=0", "from 1.2 to 4"),
        ("pad_height=1", "from 6 to 60"),
        ("hood_width=280", "too large for this paper"),
    ],
)
def test_a_bad_size_gets_advice(change, message):
    profile = load_profile("keypad")
    with pytest.raises(UserError) as error:
        kit_files(profile, size_for(profile, [change]), "a4")
    assert message in str(error.value)
