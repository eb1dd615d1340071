"""The two lists that lead to the tools: the settings, and safe mode."""

from facedown import VERSION
from facedown.service.contacts import key_name
from facedown.service.selftest import self_test
from facedown.service.wizard import choose_display, wizard
from facedown.ui.console import BACK
from facedown.ui.lists import Picker, pick
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    from facedown.ui.console import Console, Flow

# The manual gives their numbers to people who cannot read their display. Keep the order.
TOOLS: "list[tuple[str, Callable[[Console], Flow]]]" = [
    ("Self-test", self_test),
    ("Display type", choose_display),
    ("Learn the wiring", wizard),
]
_ON_OFF = ((True, "on"), (False, "off"))
_TIMES = ((0, "off"), (30, "30 s"), (60, "1 min"), (120, "2 min"), (300, "5 min"))
_OPTIONS: "tuple[tuple[str, str, Any], ...]" = (
    ("seating", "Seating", (("side", "side-on"), ("face", "face to face"))),
    ("sound", "Sound", _ON_OFF),
    ("brightness", "Brightness", ((1, "low"), (2, "medium"), (3, "high"))),
    ("timer", "Talk timer", _TIMES),
    ("debrief", "Debrief", _ON_OFF),
)


def change_settings(console: "Console") -> "Flow":
    """Each key steps its setting on, and the setting is saved before it is shown."""
    settings = console.settings
    tools = TOOLS + [("About", _about)]

    def label(place: int) -> str:
        if place >= len(_OPTIONS):
            return tools[place - len(_OPTIONS)][0]
        name, title, values = _OPTIONS[place]
        return "%s: %s" % (title, dict(values).get(settings[name]) or "%d s" % settings[name])

    picker = Picker(console, "Settings", len(_OPTIONS) + len(tools), label)
    while True:
        place = yield picker
        if place == BACK:
            return
        if place >= len(_OPTIONS):
            yield from tools[place - len(_OPTIONS)][1](console)
            continue
        name, _, choices = _OPTIONS[place]
        values = [value for value, _ in choices]
        following = values.index(settings[name]) + 1 if settings[name] in values else 0
        settings[name] = values[following % len(values)]
        console.save_settings()
        console.apply_settings()


def _about(console: "Console") -> "Flow":
    from facedown.store.log import spare_blocks

    board = console.board
    lines = ["Facedown " + VERSION, "Board: %s, %s" % (board.profile["id"], board.display.driver)]
    yield notice(
        console, "\n".join(lines + ["Room in the log: %d kB" % (4 * spare_blocks(console.files))])
    )


def safe_mode(console: "Console") -> "Flow":
    """For a key held at power-on. No game, saved play or study is touched until asked."""
    seat = 0 if console.board.presses[0].stuck else 1
    key = [key for key in range(12) if console.board.presses[seat].stuck >> key & 1][0]
    title = "Safe mode: key %s on pad %s was down" % (key_name(key), "AB"[seat])
    options = TOOLS + [("Start as usual", BACK)]
    while True:
        tool = yield from pick(console, title, options)
        if tool == BACK:
            return
        yield from tool(console)
