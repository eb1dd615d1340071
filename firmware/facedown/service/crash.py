"""A crash is saved and shown. Nothing runs again until a key is pressed, so it cannot loop."""

import io
import sys

from facedown.draw.font import has_glyph
from facedown.store.files import CRASH
from facedown.ui.reading import notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.ui.console import Console, Flow


def crashed(console: "Console", error: Exception) -> "Flow":
    console.board.piezo.stop()
    console.board.connect_pads(console.settings["pads"])  # the wizard may have had the pins
    console.wake()
    advice = "facedown doctor has the details."
    try:
        report = _traceback(error).encode()
        # A fault that comes back must not wear the flash out.
        if report != console.files.read(CRASH):
            console.files.write(CRASH, report)
    except OSError:
        advice = "The storage is full or failing."
    cause = "%s: %s" % (type(error).__name__, error)
    cause = "".join([c if has_glyph(c) else " " for c in cause[:70]])
    screen = notice(console, "Something went wrong.\n%s\n%s" % (cause, advice))
    screen.guard_ms = 1000
    yield screen


def _traceback(error: Exception) -> str:
    # MicroPython has the one, and CPython the other.
    print_exception = getattr(sys, "print_exception", None)
    if not print_exception:
        return "".join(__import__("traceback").format_exception(error))
    text = io.StringIO()
    print_exception(error, text)
    return str(text.getvalue())
