"""Showing a page in the user's browser."""

import os
import sys
import webbrowser


def open_in_browser(url: str) -> None:
    """Only where there is a screen: without one, a text browser would take over the terminal."""
    has_display = os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")
    if has_display or sys.platform in ("win32", "darwin"):
        webbrowser.open(url)
