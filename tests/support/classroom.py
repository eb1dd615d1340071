"""A team at its workbook, and testers at its device."""

import openpyxl

from facedown_testing.benches import A, B, play_round, press

HARVEST = {"title": "The Harvest", "choice.blue": "Share", "choice.red": "Keep"}


def type_in(workbook, cells):
    """Fill the cell beside each of these keys, and save."""
    book = openpyxl.load_workbook(workbook)
    rows = {row[0].value: row for row in book.active.iter_rows()}
    for key, text in cells.items():
        rows[key][1].value = text
    book.save(workbook)


def play_as_new_pair(bench, rounds=4):
    """Two first-timers at a study of Fake. They share if they can, and else both play red."""
    bench.settle()
    assert bench.shows("played"), bench.text()
    press(bench, A, "1")
    press(bench, B, "1")
    for _ in range(20):
        if bench.shows("Round"):
            break
        press(bench, A, "#")
    key = "1" if bench.shows("Share") else "2"
    for _ in range(rounds):
        play_round(bench, key, key)
    assert bench.shows("New players"), bench.text()
    press(bench, A, "2")
