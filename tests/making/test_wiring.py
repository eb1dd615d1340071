import re
from xml.etree import ElementTree

import pytest

from facedown_host.common.profiles import built_in_boards, load_profile
from facedown_host.making.kit.diagram import wiring_svg
from facedown_host.making.kit.displays import DISPLAYS
from facedown_host.making.kit.parts import shopping_list
from facedown_host.making.kit.sheet import sheet_html, sheet_markdown
from facedown_host.making.kit.wiring import wired_parts
from kit_files import board_files

# From the Pico's pinout: the header position of GP0, GP1, ...
POSITIONS = [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20, 21, 22, 24, 25, 26, 27, 29]
POSITION_OF = dict(enumerate(POSITIONS)) | {26: 31, 27: 32, 28: 34}
GROUNDS = {3, 8, 13, 18, 23, 28, 38}
SVG = "{http://www.w3.org/2000/svg}"


def scrambled():
    """A profile whose parts straddle the Pico."""
    profile = load_profile("private")
    profile["pad"]["a"] = {"rows": [28, 0, 22, 7], "columns": [21, 1, 13]}
    profile["pad"]["b"] = {"rows": [6, 17, 8, 19], "columns": [20, 9, 10]}
    profile["display"]["reset"] = 16
    return profile


PROFILES = [*map(load_profile, built_in_boards()), scrambled()]


@pytest.mark.parametrize("board", built_in_boards())
def test_committed_sheets_and_pictures_are_current(board):
    for path, text in board_files(board).items():
        assert path.read_text("utf-8") == text, "run python tools/kit_files.py"


@pytest.mark.parametrize("profile", PROFILES)
def test_wires_go_where_the_profile_says(profile):
    parts = {part.name: part.wires for part in wired_parts(profile)}
    screens = {"Shared display": profile["display"]}
    screens |= {f"Private display {s.upper()}": d for s, d in profile.get("private", {}).items()}
    for name, display in screens.items():
        ends = {wire.terminal: wire.position for wire in parts[name]}
        assert ends.pop("GND") in GROUNDS
        assert ends.pop("RES", None) == POSITION_OF.get(display.get("reset"))
        sda, scl = POSITION_OF[display["sda"]], POSITION_OF[display["scl"]]
        assert ends == {"VCC": 36, "SDA": sda, "SCL": scl}
    for seat, pad in profile["pad"].items():
        positions = [wire.position for wire in parts[f"Pad {seat.upper()}"]]
        if "buttons" in pad:
            assert positions.pop() in GROUNDS
        pins = pad.get("buttons") or pad["rows"] + pad["columns"]
        assert positions == [POSITION_OF[pin] for pin in pins]
    assert parts["Piezo"][0].position == POSITION_OF[profile["piezo"]]


@pytest.mark.parametrize("profile", PROFILES)
def test_following_each_drawn_wire_gives_the_table(profile):
    picture = ElementTree.fromstring(wiring_svg("", wired_parts(profile)))
    texts = [(float(t.get("x")), float(t.get("y")), t.text) for t in picture.iter(f"{SVG}text")]

    def nearest(x, y):
        return min(texts, key=lambda text: abs(text[0] - x) + 3 * abs(text[1] - 5 - y))[2]

    drawn = []
    for path in picture.iter(f"{SVG}path"):
        numbers = [float(n) for n in re.findall(r"-?[\d.]+", path.get("d"))]
        drawn.append((nearest(numbers[-1], numbers[-2]), nearest(*numbers[:2])))
    table = re.findall(r"\| ([^|]+) \| \w+ \| (\d+) \| row", sheet_markdown(profile, "w.svg"))
    assert len(table) >= 20
    assert sorted(drawn) == sorted(table)


def test_the_table_gives_breadboard_rows():
    sheet = sheet_markdown(load_profile("keypad"), "w.svg")
    assert "| VCC | 3V3 | 36 | row 5, right |" in sheet
    assert "| SDA | GP4 | 6 | row 6, left |" in sheet
    assert "| GP16 | 21 | row 20, right |" in sheet


@pytest.mark.parametrize(("inches", "dollars"), [("2.42", 30), ("0.96", 20)])
def test_the_reference_build_costs_what_the_manual_says(inches, dollars):
    items = shopping_list(load_profile("keypad"), DISPLAYS[inches])
    assert abs(sum(item.quantity * item.dollars_each for item in items) - dollars) <= 3


def test_parts_follow_the_profile():
    profile = load_profile("private")
    del profile["piezo"]
    quantities = {item.name: item.quantity for item in shopping_list(profile)}
    assert (quantities["OLED display"], quantities["Private display"]) == (1, 2)
    assert not [name for name in quantities if "iezo" in name or "Button" in name]


def test_a_title_stays_text():
    title = "<b>Room 4</b> & *5* [x](y)"
    profile = load_profile("keypad") | {"title": title}
    assert "<h1>&lt;b&gt;Room 4&lt;/b&gt; &amp; *5* [x](y)</h1>" in sheet_html(profile, "w.svg")
    assert title in ElementTree.fromstring(wiring_svg(title, wired_parts(profile))).itertext()
