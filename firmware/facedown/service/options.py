"""The settings list. Each key steps its setting on, and it is saved before it is shown."""

from facedown import VERSION
from facedown.service.safe import TOOLS
from facedown.ui.lists import Picker
from facedown.ui.reading import notice
from facedown.ui.screen import BACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.app.app import App
    from facedown.ui.screen import Flow

_ON_OFF = ((True, "on"), (False, "off"))
_TIMES = ((0, "off"), (30, "30 s"), (60, "1 min"), (120, "2 min"), (300, "5 min"))
_OPTIONS: "tuple[tuple[str, str, Any], ...]" = (
    ("seating", "Seating", (("side", "side-on"), ("face", "face to face"))),
    ("sound", "Sound", _ON_OFF),
    ("brightness", "Brightness", ((1, "low"), (2, "medium"), (3, "high"))),
    ("timer", "Talk timer", _TIMES),
    ("debrief", "Debrief", _ON_OFF),
)


def change_settings(app: "App") -> "Flow":
    settings = app.settings
    tools = TOOLS + [("About", _about)]

    def label(place: int) -> str:
        if place >= len(_OPTIONS):
            return tools[place - len(_OPTIONS)][0]
        name, title, values = _OPTIONS[place]
        return "%s: %s" % (title, dict(values).get(settings[name]) or "%d s" % settings[name])

    picker = Picker(app, "Settings", len(_OPTIONS) + len(tools), label)
    while True:
        place = yield picker
        if place == BACK:
            return
        if place >= len(_OPTIONS):
            yield from tools[place - len(_OPTIONS)][1](app)
            continue
        name, _, choices = _OPTIONS[place]
        values = [value for value, _ in choices]
        following = values.index(settings[name]) + 1 if settings[name] in values else 0
        settings[name] = values[following % len(values)]
        app.save_settings()
        app.apply_settings()


def _about(app: "App") -> "Flow":
    from facedown.store.log import spare_blocks

    board = app.board
    lines = ["Facedown " + VERSION, "Board: %s, %s" % (board.profile["id"], board.display.driver)]
    yield notice(app, "\n".join(lines + ["Room in the log: %d kB" % (4 * spare_blocks(app.files))]))
