"""A play's record, from a device or from the studio, as rows of the log."""

import datetime
from collections import Counter

from facedown.rules.words import say
from facedown.store.record import Record
from facedown_host.model.game import Game
from facedown_host.study.log.columns import COLUMNS, LogRow, Moment, Occasion
from facedown_host.study.log.decisions import decisions


def now() -> str:
    return datetime.datetime.now().strftime("%Y-%m-%d %H:%M:%S")


def play_rows(record: Record, game: Game, occasion: Occasion) -> list[LogRow]:
    """One for each decision, so none if nobody chose. Raises Misfit if `game` is not its game."""
    events = list(record.replay(record.opening(game.start())))
    made = decisions(((state, move, told) for state, move, _, told, _ in events), game.rules)
    asked = [
        (dict(state.view(seat).legend[seat]), ms)
        for state, _, think_ms, _, _ in events
        for seat, ms in zip(state.movers(), think_ms, strict=True)
    ]
    rows = []
    earlier: Counter[int] = Counter()
    for decision, (legend, ms) in zip(made, asked, strict=True):
        if (choice := decision.choice) in legend:
            decision.label = say(game.text, legend[choice])
        else:  # an amount that is typed as digits is on no legend
            decision.label = game.text.get(f"choice.{choice}", choice)
        moment = Moment(record, game, occasion, decision, ms, earlier[decision.seat])
        rows.append({name: cell(moment) for name, cell in COLUMNS.items()})
        earlier[decision.seat] += 1
    return rows
