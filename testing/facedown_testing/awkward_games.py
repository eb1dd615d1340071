"""Games that are valid, and as hard on the display as a game file can be."""

import functools
import json
import tempfile
from pathlib import Path

from facedown_host.common.paths import GAMES
from facedown_host.compiler.device_limits import MAX_DEVICE_PAYOUT
from facedown_host.model.limits import MAX_NAME_LENGTH, MAX_ROUNDS
from facedown_testing.simulators import edition

# Words of 13 letters waste the most room when they are wrapped.
_STYLES = {
    "long": "Extraordinary ",
    "accented": "Żółć à l'été ñandú € ",
    "unbroken": "W",
}
_SUITS = ("cooperate", "defect", "compromise")


def _words(style, start, length=MAX_NAME_LENGTH):
    return json.dumps(f"{start} {_STYLES[style] * length}"[:length].strip(), ensure_ascii=False)


def _wide(style, length):
    """Ten choices against three, with different names."""
    mine, theirs = [f"a{n}" for n in range(10)], ["b0", "b1", "b2"]
    labels = "\n".join(f"choice.{c} = {_words(style, c, length)}" for c in mine + theirs)
    return f"""
        title = {_words(style, "Wide", length)}
        rounds = 2
        choices = {{ a = {json.dumps(mine)}, b = {json.dumps(theirs)} }}
        pay = "3 if mine == a0 else -1"
        [text]
        {labels}
    """


def _wordy(style, length):
    """Every kind of text that a chip game has."""
    keys = ["choice.up", "choice.down", "role.host", "role.guest", "card.x", "card.y", "card.z"]
    names = "\n".join(f"{key} = {_words(style, key.split('.')[1], length)}" for key in keys)
    facts = "\n".join(f"fact.{f} = {_words(style, '{value}', length)}" for f in "pqrs")
    return f"""
        title = {_words(style, "Wordy", length)}
        rounds = 2
        start = 5
        bank = 900
        roles = {{ names = ["host", "guest"], first = "random", alternate = true }}
        facts = {{ p = "round", q = "100 * round", r = "-999", s = "0" }}
        [[step]]
        id = "dealt"
        deal = ["x", "y", "z"]
        to = "each"
        [[step]]
        id = "offer"
        mover = "host"
        ask = {_words(style, "Offer?", 2 * length)}
        choices = ["up", "down"]
        [[step]]
        id = "together"
        choices = ["up", "down"]
        cost = "2 if mine == up else 0"
        case = [{{ id = "why", pay = "11", say = {_words(style, "{mine} {theirs}", 2 * length)} }}]
        [text]
        story = {_words(style, "Story", 4 * length)}
        word.card = {_words(style, "card", length // 2)}
        word.dealer = {_words(style, "dealer", length)}
        {names}
        {facts}
    """


def _trilemma(style, length):
    """Its words, and a scenario to be picked from a list."""
    length = length // 2  # or the game has more bytes than a device takes
    keys = [f"choice.{suit}" for suit in _SUITS] + ["word.chips", "word.prize"]
    names = "\n".join(f"{key} = {_words(style, key.split('.')[1], length)}" for key in keys)
    parts = [f"{key} = {_words(style, key, 20)}" for key in ("story", *_SUITS)]
    scenario = "\n".join([f"title = {_words(style, 'Title', length)}", *parts])
    source = (GAMES / "trilemma.toml").read_text("utf-8").partition("[text]")[0]
    source = source.replace("pick_scenario = false", "pick_scenario = true")
    scenarios = f"[[scenario]]\n{scenario}\n" * 7
    return f'{source}[text]\nrules = "Play."\n{names}\n{scenarios}'


def _rich(sign):
    """The largest payouts for the most rounds; and for debts, the largest costs too."""
    most = sign * MAX_DEVICE_PAYOUT
    return f"""
        rounds = {MAX_ROUNDS}
        start = {most}
        choices = ["more", "most"]
        cooperative = "more"
        cost = {MAX_DEVICE_PAYOUT * (sign < 0)}
        pay = "{most} if mine == most else {most - sign}"
    """


SOURCES = {"riches": _rich(1), "debts": _rich(-1)} | {
    f"{make.__name__[1:]}-{style}-{length}": make(style, length)
    for make in (_wide, _wordy, _trilemma)
    for style in _STYLES
    for length in (24, 50, MAX_NAME_LENGTH)
}


@functools.cache
def awkward(name):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"{name}.toml")
        path.write_text(SOURCES[name], "utf-8")
        return edition(str(path))
