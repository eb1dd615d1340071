"""A team at its workbook, and testers at its device."""

import openpyxl

from facedown_testing.simulators import A, B, play_round, press

HARVEST = {"title": "The Harvest", "choice.blue": "Share", "choice.red": "Keep"}


def type_in(workbook, cells):
    """Fill the cell beside each of these keys, and save."""
    book = openpyxl.load_workbook(workbook)
    rows = {row[0].value: row for row in book.active.iter_rows()}
    for key, text in cells.items():
        rows[key][1].value = text
    book.save(workbook)


def play_as_new_pair(sim, rounds=4):
    """Two first-timers at a study of Fake. They share if they can, and else both play red."""
    sim.settle()
    assert sim.shows("played"), sim.text()
    press(sim, A, "1")
    press(sim, B, "1")
    for _ in range(20):
        if sim.shows("Round"):
            break
        press(sim, A, "#")
    key = "1" if sim.shows("Share") else "2"
    for _ in range(rounds):
        play_round(sim, key, key)
    assert sim.shows("New players"), sim.text()
    press(sim, A, "2")
