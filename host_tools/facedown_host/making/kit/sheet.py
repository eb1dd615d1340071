"""A board's build sheet: its parts list, wiring picture and list of pins."""

import re
from html import escape

from markdown_it import MarkdownIt

from facedown_host.common.profiles import Profile
from facedown_host.making.kit.displays import LARGE, SMALL, Display
from facedown_host.making.kit.parts import shopping_list
from facedown_host.making.kit.wiring import on_left, row, wired_parts

STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; max-width: 60em; margin: 2em auto; padding: 0 1em }
img { max-width: 100%; height: auto }
table { border-collapse: collapse; width: 100% }
th, td { border-bottom: 1px solid #ccc; padding: .25em .6em; text-align: left }
h2 { break-after: avoid }
"""


def sheet_markdown(profile: Profile, picture: str, display: Display = LARGE) -> str:
    items = shopping_list(profile, display)
    total = sum(item.quantity * item.dollars_each for item in items)
    parts = wired_parts(profile)
    lines = [
        f"# {_plain(profile['title'])}",
        "",
        f"Generated from the board profile `{profile['id']}`. "
        "This wiring has not been tried on a physical board.",
        "",
        "## Parts",
        "",
        f"About {total:.0f} US dollars. Prices are rough estimates for the whole line, without "
        "postage. The case needs card, glue and double-sided foam tape as well.",
        "",
        "| quantity | part | estimate | search for | avoid |",
        "|---|---|---|---|---|",
        *(
            f"| {item.quantity} | {item.name} | ${item.quantity * item.dollars_each:.2f} "
            f"| {item.search} | {item.avoid} |"
            for item in items
        ),
        "",
        f"A {LARGE.inches}-inch display can be read from a chair. A {SMALL.inches}-inch one costs "
        f"about {LARGE.dollars - SMALL.dollars:.0f} dollars less, but players must lean in to read "
        "it. `facedown kit --display INCHES` fits this list and the case to yours.",
        "",
        "## Wiring",
        "",
        "Unplug USB before you move a wire. **Displays differ in the order of VCC and GND: "
        "go by the names printed on yours.** Swapping those two can destroy it.",
        "",
        f"![The Pico, with each wire drawn to its part]({picture})",
        "",
        "The breadboard column holds when the Pico's USB socket is at the top and its first "
        "pins are in row 1. Use any free hole of that row, on that side.",
        "",
    ]
    if parts[1].kind == "keypad":
        lines += [
            "Count a keypad's sockets from the left, with its keys facing you and its ribbon "
            "hanging down. If its rows and columns come in another order, the device learns that.",
            "",
        ]
    if "private" in profile:
        lines += [
            "Three displays share 3V3, and its row has two free holes. Run one wire from there to "
            "the breadboard's red rail, and take each VCC from that rail.",
            "",
        ]
    lines += ["| part | its terminal | Pico pin | header position | breadboard |", "|---" * 5 + "|"]
    for part in parts:
        for wire in part.wires:
            hole = f"row {row(wire.position)}, {'left' if on_left(wire.position) else 'right'}"
            lines.append(
                f"| {part.name} | {wire.terminal} | {wire.pin} | {wire.position} | {hole} |"
            )
    return "\n".join(lines) + "\n"


def sheet_html(profile: Profile, picture: str, display: Display = LARGE) -> str:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    return (
        f'<!doctype html>\n<html lang="en">\n<meta charset="utf-8">\n'
        f"<title>{escape(profile['title'])}</title>\n<style>{STYLE}</style>\n"
        f"{markdown.render(sheet_markdown(profile, picture, display))}</html>\n"
    )


def _plain(text: str) -> str:
    """`text` on one line, with nothing that Markdown would act on."""
    return re.sub(r"[\\`*_\[\]<>&#!~]", r"\\\g<0>", " ".join(text.split()))
