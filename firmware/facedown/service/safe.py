"""Safe mode, for a key held at power-on: no game, saved play or study is touched until asked."""

from facedown.service.contacts import key_name
from facedown.service.selftest import self_test
from facedown.service.wizard import choose_display, wizard
from facedown.ui.lists import pick
from facedown.ui.screen import BACK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.app.app import App
    from facedown.ui.screen import Flow

# The manual gives their numbers to people who cannot read their display. Keep the order.
TOOLS: "list[tuple[str, Any]]" = [
    ("Self-test", self_test),
    ("Display type", choose_display),
    ("Learn the wiring", wizard),
]


def safe_mode(app: "App") -> "Flow":
    seat = 0 if app.board.presses[0].stuck else 1
    key = [key for key in range(12) if app.board.presses[seat].stuck >> key & 1][0]
    title = "Safe mode: key %s on pad %s was down" % (key_name(key), "AB"[seat])
    options = TOOLS + [("Start as usual", BACK)]
    while True:
        tool = yield from pick(app, title, options)
        if tool == BACK:
            return
        yield from tool(app)
