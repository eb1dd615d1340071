"""Writing files as a game's author would."""

from pathlib import Path


def write(name, content, encoding="utf-8"):
    """Into the current folder. A list of rows makes a workbook, and a dict one with tabs."""
    if isinstance(content, str):
        Path(name).write_bytes(content.encode(encoding))
        return name
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, rows in (content if isinstance(content, dict) else {"Sheet": content}).items():
        tab = book.create_sheet(title)
        for row in rows:
            tab.append(row)
    book.save(name)
    return name


def payouts(game):
    """Round 1's table, found by playing each pair of choices."""
    state = game.start()
    pairs = [(a, b) for a in state.legal_actions(0) for b in state.legal_actions(1)]
    return {f"{a}/{b}": state.apply((a, b))[1].paid for a, b in pairs}
