"""Turns the glyph sheets and sprites here into modules of facedown/draw. Run it after an edit."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

HERE = Path(__file__).parent
TARGET = HERE.parent / "facedown" / "draw"
# A sheet has 32 glyphs a row, in the order of their code points from the space on.
# Here is its name, the size of a glyph, and how many of them are always loaded.
SHEETS = (("small", 5, 8, 128), ("medium", 6, 16, 95), ("large", 9, 16, 95))


def columns(is_lit: Callable[[int, int], object], x: int, y: int, width: int, height: int) -> bytes:
    """A picture as the display takes it: bit 0 on top, and eight rows at a time."""
    return bytes(
        sum(
            bool(is_lit(x + across, y + row)) << row % 8 for row in range(top, min(top + 8, height))
        )
        for top in range(0, height, 8)
        for across in range(width)
    )


def glyph_bytes(name: str, width: int, height: int) -> bytes:
    sheet = Image.open(HERE / f"{name}.png").convert("1")
    return b"".join(
        columns(lambda x, y: sheet.getpixel((x, y)), left, top, width, height)
        for top in range(0, sheet.height, height)
        for left in range(0, sheet.width, width)
    )


def literal(data: bytes) -> list[str]:
    pieces = (data[at : at + 22] for at in range(0, len(data), 22))
    return ['    b"' + "".join(f"\\x{byte:02x}" for byte in piece) + '"' for piece in pieces]


def sprite_source(drawing: str) -> list[str]:
    heading, *rows = drawing.splitlines()
    width, height = len(rows[0]), len(rows)
    data = literal(columns(lambda x, y: rows[y][x] == "#", 0, 0, width, height))
    name = heading.partition(":")[0]
    return ["", f"{name} = (", f"    {width},", f"    {height},", *data[:-1], data[-1] + ",", ")"]


def module_sources() -> dict[Path, str]:
    """The accented letters are a module apart, which a device loads only if it meets one."""
    heading = '"""Made by firmware/fonts/make_glyphs.py from the pictures beside it."""'
    glyphs, accents = [heading], [heading]
    for name, width, height, common in SHEETS:
        data, cut = glyph_bytes(name, width, height), common * width * height // 8
        glyphs += ["", f"{name.upper()}_GLYPHS = (", *literal(data[:cut]), ")"]
        accents += ["", f"{name.upper()}_ACCENTS = (", *literal(data[cut:]), ")"]
    for drawing in (HERE / "sprites.txt").read_text("ascii").split("\n\n"):
        glyphs += sprite_source(drawing)
    modules = {"glyphs.py": glyphs, "accents.py": accents}
    return {TARGET / name: "\n".join(lines) + "\n" for name, lines in modules.items()}


if __name__ == "__main__":
    for path, source in module_sources().items():
        path.write_text(source, encoding="ascii", newline="\n")
