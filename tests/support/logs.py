"""Plays for the tests of pull, report and workshop: put on a device, or written as a log."""

import csv
import random

from facedown.app.start import start
from facedown.rules.state import CHANCE, NOBODY, draw
from facedown.store.record import FINISHED, FIRST_TIME, Record
from facedown_host.device.fleet import open_device
from facedown_host.model.editions import read_edition
from facedown_host.model.transcript import read_move

# The columns that every log is promised to have, and not from the code under test.
PROMISED_COLUMNS = [
    *("device", "play", "pair", "game", "table", "labels", "labels_rev", "round", "step", "seat"),
    *("role", "bot", "first_time", "dealt", "choice", "label", "think_ms", "payout", "chips"),
    *("finished", "pulled"),
]
FAKE_PAYS = {("blue", "blue"): 2, ("red", "red"): 1, ("red", "blue"): 3, ("blue", "red"): 0}


def make_record(device, menu_id, moves, serial=1, log="0badcafe", **fields):
    """`moves` is a transcript, or a random source that plays to the end."""
    entry = next(e for e in device.entries if menu_id == f"{e.game}:{e.labels}".rstrip(":"))
    edition = read_edition(entry.edition, device.storage.read(f"games/{entry.edition}"))
    record = Record(log, serial, serial, entry.edition)
    record.status, record.answers = FINISHED, (FIRST_TIME, FIRST_TIME)
    vars(record).update(fields)
    state = start(edition["rules"])
    events = moves.replace(";", " ").split() if isinstance(moves, str) else None
    while events or (events is None and state.actor != NOBODY):
        if events:
            move = read_move(state, events.pop(0))
        elif state.actor == CHANCE:
            move = draw(state, moves.randrange)
        else:
            move = tuple(moves.choice(state.legal_actions(seat)) for seat in state.movers())
        after, report = state.apply(move)
        times = [
            1500 + 1000 * seat if events is not None else moves.randrange(900, 9000)
            for seat in state.movers()
        ]
        record.add(state, move, times, report)
        state = after
    return record


def log_play(menu_id, moves, serial=1, port="sim", segment=1, **fields):
    """Add a play to the end of a segment of a device's log."""
    with open_device(port) as device:
        path = f"log/{segment:05}"
        record = make_record(device, menu_id, moves, serial, **fields)
        device.storage.write(path, (device.storage.read(path) or b"") + record.encode())
    return record


def read_csv(path, delimiter=","):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file, delimiter=delimiter))


def write_csv(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def fake_rows(play, labels, rounds, **fields):
    """A play of Fake in the promised columns, with made-up hashes. `rounds` is like "br rr"."""
    rows, chips = [], [0, 0]
    for number, letters in enumerate(rounds.split(), 1):
        move = [{"b": "blue", "r": "red"}[letter] for letter in letters]
        for seat in (0, 1):
            payout = FAKE_PAYS[move[seat], move[1 - seat]]
            chips[seat] += payout
            rows.append(
                dict.fromkeys(PROMISED_COLUMNS, "")
                | {"device": "d1", "play": play, "pair": play, "game": "fake", "table": "t1"}
                | {"labels": labels, "labels_rev": f"rev-{labels}", "round": number, "step": 1}
                | {"seat": "AB"[seat], "bot": 0, "first_time": 1, "choice": move[seat]}
                | {"think_ms": 2000, "payout": payout, "chips": chips[seat], "finished": 1}
                | fields
            )
    return rows


def leaning_pair(chance: random.Random, blue, likeness=0.7):
    """Four rounds by a pair whose moves are strongly correlated, with a mean share of `blue`."""
    weight = 1 / likeness - 1
    own = chance.betavariate(blue * weight, (1 - blue) * weight)
    return " ".join("".join(chance.choices("br", (own, 1 - own), k=2)) for _ in range(4))
