"""A crash is saved and shown. Nothing runs again until a key is pressed, so it cannot loop."""

import io
import sys

from facedown.app.home import home
from facedown.draw.font import glyph_place
from facedown.store.files import CRASH
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.app.app import App
    from facedown.ui.screen import Flow


def crashed(app: "App", error: Exception) -> "Flow":
    app.board.piezo.stop()
    app.board.connect_pads(app.settings["pads"])  # the wizard may have had the pins
    app.wake()
    advice = "facedown doctor has the details."
    try:
        report = _traceback(error).encode()
        if report != app.files.read(CRASH):  # a fault that comes back must not wear the flash out
            app.files.write(CRASH, report)
    except OSError:
        advice = "The storage is full or failing."
    cause = "%s: %s" % (type(error).__name__, error)
    cause = "".join([c if glyph_place(ord(c)) >= 0 else " " for c in cause[:70]])
    screen = notice(app, "Something went wrong.\n%s\n%s" % (cause, advice), "restart")
    screen.guard_ms = 1000
    yield screen
    yield from home(app)


def _traceback(error: Exception) -> str:
    # MicroPython has the one, and CPython the other.
    print_exception = getattr(sys, "print_exception", None)
    if not print_exception:
        return "".join(__import__("traceback").format_exception(error))
    text = io.StringIO()
    print_exception(error, text)
    return str(text.getvalue())
