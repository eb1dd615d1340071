"""The wiring picture, as SVG: the Pico from above, and each part beside its pins."""

from collections.abc import Iterator
from html import escape

from facedown_host.making.kit.wiring import BUTTON_KEYS, HEADER, Part, Wire, on_left, row

# x is measured from the Pico's centre line; `side` is -1 for its left and 1 for its right.
PITCH = 30
FIRST_ROW = 180
PICO_EDGE = 105
PART_EDGE = 290
PART_WIDTH = 240
HALF_WIDTH = 550
INK = "#1c2329"
POWER_COLOURS = {"3V3": "#d62828", "GND": INK}
SIGNAL_COLOURS = ["#1d6fd1", "#d99a00", "#1f9d55", "#8e44ad", "#e8690b", "#0f9aa8", "#8a5a2b"]
NOTES = [
    "The Pico is seen from above. Each circle holds a header position; "
    "the pin's name is beside it. Wires of different colours never join.",
    "Displays differ in the order of VCC and GND. Go by the names printed on yours: "
    "swapping those two can destroy it.",
]


def wiring_svg(title: str, parts: list[Part]) -> str:
    shapes: list[str] = []
    bottom = _row_y(20) + PITCH
    crossings: dict[int, int] = {}  # header position -> the lane that it takes over the Pico
    for side in (-1, 1):
        top = 0.0
        for part in sorted((part for part in parts if _side_of(part) == side), key=_first_row):
            # Wires that come over the top arrive first; the rest keep the header's order.
            wires = sorted(part.wires, key=lambda w: (_side(w.position) == side, row(w.position)))
            level = [_row_y(row(w.position)) for w in wires if _side(w.position) == side]
            height = PITCH * (len(wires) + 1)
            top = max(top, level[-1] + PITCH * 0.7 - height, 60)
            shapes += _part(part, side, top, height)
            for index, wire in enumerate(wires):
                y = top + PITCH * (index + 1.4)
                if _side(wire.position) != side:
                    crossings.setdefault(wire.position, len(crossings))
                lane = crossings.get(wire.position, 0)
                shapes += _wire(
                    wire, POWER_COLOURS.get(wire.pin) or _colour(part, wire), side, y, lane
                )
            top += height + 12
        bottom = max(bottom, top)
    shapes += _pico({wire.position for part in parts for wire in part.wires})
    shapes.append(_text(20 - HALF_WIDTH, 30, title, size=22, weight="bold"))
    shapes += [_text(0, bottom + 24 * n, note, "middle") for n, note in enumerate(NOTES, 1)]
    width, height = 2 * HALF_WIDTH, round(bottom + 72)
    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{-HALF_WIDTH} 0 {width} {height}" '
        f'width="{width}" height="{height}" font-family="Helvetica, Arial, sans-serif">'
    )
    return "\n".join([head, _box(-HALF_WIDTH, 0, width, height, "white", 0), *shapes, "</svg>\n"])


def _side(position: int) -> int:
    return -1 if on_left(position) else 1


def _side_of(part: Part) -> int:
    signals = [wire for wire in part.wires if wire.pin not in POWER_COLOURS]
    return 1 if sum(_side(wire.position) for wire in signals) > 0 else -1


def _first_row(part: Part) -> int:
    return min(row(wire.position) for wire in part.wires if wire.pin not in POWER_COLOURS)


def _row_y(number: int) -> float:
    return FIRST_ROW + PITCH * (number - 1)


def _colour(part: Part, wire: Wire) -> str:
    return SIGNAL_COLOURS[part.wires.index(wire) % len(SIGNAL_COLOURS)]


def _pico(used: set[int]) -> Iterator[str]:
    top = FIRST_ROW - PITCH
    yield _box(-PICO_EDGE, top, 2 * PICO_EDGE, 21 * PITCH, "#17693f")
    yield _box(-30, top - 14, 60, 40, "#c9ced3", 4)
    yield _text(0, top + 6, "USB", "middle")
    yield _box(-30, top + 105, 24, 34, "white", 10)
    yield _text(-4, top + 150, "BOOTSEL", "middle", size=10, fill="white")
    yield _text(0, top + 330, "Pico", "middle", size=17, fill="white", weight="bold")
    for position, pin in enumerate(HEADER, 1):
        side, y = _side(position), _row_y(row(position))
        fill, ink = ("#ffd75e", "white") if position in used else ("#8fbfa3", "#a9d1ba")
        yield f'<circle cx="{side * (PICO_EDGE - 14)}" cy="{y:g}" r="12" fill="{fill}"/>'
        yield _text(side * (PICO_EDGE - 14), y, str(position), "middle", size=13)
        yield _text(side * (PICO_EDGE - 30), y, pin, _inward(side), size=13, fill=ink)


def _wire(wire: Wire, colour: str, side: int, y: float, lane: int) -> Iterator[str]:
    start_side, start_y = _side(wire.position), _row_y(row(wire.position))
    path = f"M{start_side * PICO_EDGE} {start_y:g}"
    if start_side == side:
        bend = side * (PICO_EDGE + 80)
        path += f"h{side * 20}C{bend} {start_y:g} {bend} {y:g} {side * (PART_EDGE - 45)} {y:g}"
    else:
        out, over = start_side * (PICO_EDGE + 14 + 6 * lane), 118 - 6 * lane
        path += f"H{out}V{over}H{side * (PART_EDGE - 16 - 6 * lane)}V{y:g}"
    path += f"H{side * PART_EDGE}"
    yield f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="4"/>'
    yield f'<circle cx="{side * PART_EDGE}" cy="{y:g}" r="6" fill="{colour}"/>'
    yield _text(side * (PART_EDGE + 12), y, wire.terminal, _inward(-side))


def _part(part: Part, side: int, top: float, height: float) -> Iterator[str]:
    centre = side * (PART_EDGE + PART_WIDTH / 2)
    yield _box(centre - PART_WIDTH / 2, top, PART_WIDTH, height, "#eef1f4")
    yield _text(centre, top + 16, part.name, "middle", size=16, weight="bold")
    x, y = side * (PART_EDGE + PART_WIDTH - 60), top + height / 2 + 10
    if part.kind == "display":
        yield _box(x - 44, y - 38, 88, 76, "#1f4e9c", 4)
        yield _box(x - 38, y - 22, 76, 44, "black", 2)
        yield _text(x, y, "6 : 6", "middle", size=20, fill="white")
    elif part.kind == "piezo":
        yield f'<circle cx="{x + side * 16:g}" cy="{y:g}" r="24" fill="{INK}"/>'
        yield f'<circle cx="{x + side * 16:g}" cy="{y:g}" r="4" fill="white"/>'
    else:
        keys, across = ("123456789*0#", 3) if part.kind == "keypad" else (BUTTON_KEYS, 4)
        left, first = x - 12 * across, y - 12 * len(keys) / across
        yield _box(left - 4, first - 4, 24 * across + 8, 24 * len(keys) / across + 8, INK, 4)
        for index, key in enumerate(keys):
            key_x, key_y = left + 24 * (index % across), first + 24 * (index // across)
            yield _box(key_x + 2, key_y + 2, 20, 20, "#d62828" if key in "*#" else "#1d6fd1", 3)
            yield _text(key_x + 12, key_y + 12, key, "middle", size=13, fill="white")


def _inward(side: int) -> str:
    """The anchor of text that runs from a point on that side towards the Pico's centre."""
    return "start" if side < 0 else "end"


def _box(x: float, y: float, width: float, height: float, fill: str, corner: int = 8) -> str:
    return (
        f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" '
        f'rx="{corner}" fill="{fill}"/>'
    )


def _text(
    x: float,
    y: float,
    text: str,
    anchor: str = "start",
    size: int = 15,
    fill: str = INK,
    weight: str = "normal",
) -> str:
    return (
        f'<text x="{x:g}" y="{y + size * 0.35:g}" text-anchor="{anchor}" font-size="{size}" '
        f'fill="{fill}" font-weight="{weight}">{escape(text)}</text>'
    )
