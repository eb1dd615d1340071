"""Games at each stated limit, played against a bot on the emulated Pico."""

import functools
import random
import tempfile
import tomllib
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from facedown.rules.state import CHANCE, draw
from facedown.store.editions import EDITIONS
from facedown.store.files import CRASH, OPEN, PLAY
from facedown.store.record import Record
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import compile_game, load_game
from facedown_host.model.limits import MAX_ROUNDS, MAX_STEPS
from facedown_host.preview.autoplay import play_to_end
from facedown_testing.emulator.pico import EmulatedPico, flash_image
from facedown_testing.emulator.plays import SEED, device_files, heap_limit
from facedown_testing.emulator.redraws import work_spells
from facedown_testing.emulator.twin import Twin, first_random_bytes


def _turns(rounds, choices, keys):
    """The most steps that a round may have, taken in turns. `keys(n)` gives the rest of step n."""
    steps = [
        f'[[step]]\nid = "s{n}"\nmover = "{"ab"[n % 2]}"\nchoices = {choices}\n{keys(n)}'
        for n in range(MAX_STEPS)
    ]
    return "\n".join([f"rounds = {rounds}", *steps])


def _take_or_leave(n):
    pay = f"{n + 2} if role == '{'ab'[n % 2]}' else {n}"
    return f'case = [{{ id = "taken", when = "s{n} == 1", pay = "{pay}", then = "end" }}]'


def _paid_by_every_move(n):
    moves = " + ".join(f"{place % 5 + 1} * s{place}" for place in range(n + 1))
    return f"""pay = "({moves} + (role == 'a')) % 7\""""


_TEXTS = {
    "centipede": _turns(1, [0, 1], _take_or_leave),
    "bushy": _turns(1, [0, 1], _paid_by_every_move),
    "long": _turns(MAX_ROUNDS, [0, 1], lambda n: 'pay = "1"'),
    "most-cards": """rounds = 2
        step = [
          { id = "hand", deal = "1..25", to = "each" },
          { id = "bet", choices = [0, 1], pay = "mine * (2 if hand.mine > hand.theirs else -1)" },
        ]""",
    "widest": """rounds = 2
        choices = { a = "0..200", b = "0..100" }
        pay = "min(mine, theirs) // 2 - (mine > theirs)"
        allow = "mine != 13"
    """,
}
LIMIT_GAMES = (*_TEXTS, "travellers-dilemma", "second-price", "guess")


@functools.cache
def limit_edition(name):
    if name not in _TEXTS:
        return make_edition(load_game(name))
    return make_edition(compile_game(tomllib.loads(_TEXTS[name]), name, name))


class Outcome(NamedTuple):
    crash: str
    finished: bool
    still_ms: float  # the longest that the Pico worked without drawing anything


def play_at_limit(name, bot, image=None):
    """Resumes a play in which `bot` is B, and finishes it. `long` resumes in its last round."""
    edition = limit_edition(name)
    record = _record(edition, bot, (MAX_ROUNDS - 1) * MAX_STEPS if name == "long" else 0)
    files = device_files() | {"boot.py": heap_limit(190_000), PLAY: OPEN + record.encode()}
    files[f"{EDITIONS}/{edition.name}"] = edition.data
    pico = EmulatedPico(flash_image(image, files), seed=SEED)
    with pico, tempfile.TemporaryDirectory() as folder:
        twin = Twin(pico, Path(folder), first_random_bytes(SEED, image))
        twin.press(0, "1")
        *_, (_, end) = play_to_end(twin, random.Random(SEED))
        pico.check_stack()
        crash = pico.files().get(CRASH, b"").decode()
        return Outcome(crash, pico.frame() == end, _longest_still(pico))


def _record(edition, bot, events):
    record, dice = Record("00000000", 1, 1, edition.name), random.Random(SEED)
    record.bots, state = ("", bot), edition.game.start()
    for _ in range(events):
        move = tuple(dice.choice(state.legal_actions(seat)) for seat in state.movers())
        move = draw(state, dice.randrange) if state.actor == CHANCE else move
        after, report = state.apply(move)
        record.add(state, move, (1500,) * len(state.movers()), report)
        state = after
    return record


def _longest_still(pico):
    drawn = [write.ms for write in pico.writes]
    return max(
        later - earlier
        for start, end in work_spells(pico)
        for earlier, later in pairwise([start, *(ms for ms in drawn if start < ms < end), end])
    )
