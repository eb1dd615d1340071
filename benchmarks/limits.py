"""What each command costs at the stated limits, past them, and with ten times a usual log.

Run: python benchmarks/limits.py [WORD] (needs Linux or macOS). WORD picks the rows that hold it.
The baseline is the same command on the smallest game, which is mostly Python starting up.
"""

import os
import random
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from report import three_wordings

from facedown_host.model import limits
from facedown_testing.course_games import TRUST
from facedown_testing.logs import at_random, write_log

USUAL_PLAYS = 500  # a term of classes
COMMANDS = ("check", "flash", "analyse")
ROUNDS = f"rounds = {limits.MAX_ROUNDS}\n"
DIGITS = "choices = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]\n"
# It scatters the payouts, so that no choice is dominated.
SCATTER = "(mine * mine * 7 + theirs * 13 + mine * theirs * 5) % 19"


def sheet(size: int) -> str:
    pay = partial(random.Random(size).randint, -999, 999)
    rows = [f"rounds,{limits.MAX_ROUNDS}", "".join(f",c{n}" for n in range(size))]
    rows += [f"r{n}" + "".join(f',"{pay()}, {pay()}"' for _ in range(size)) for n in range(size)]
    return "\n".join(rows)


def secret_steps(count: int) -> str:
    steps = (f'[[step]]\nid = "s{n}"\n{DIGITS}pay = "{SCATTER}"\n' for n in range(count))
    return ROUNDS + "".join(steps)


def open_steps(count: int) -> str:
    step = '[[step]]\nid = "s{0}"\nmover = "{1}"\nchoices = [0, 1]\npay = "(3 * s{0} + {0}) % 5"\n'
    return ROUNDS + "".join(step.format(n, "ab"[n % 2]) for n in range(count))


AUCTION = """rounds = 3
step = [{ id = "v", deal = "1..10", to = "each", independent = true },
  { id = "bid", choices = "0..16", pay = "v.mine - mine if mine > theirs else 0" }]
"""
USED_UP = """rounds = 10
step = [{ id = "prize", deal = "1..10", to = "table", once = true },
  { id = "bid", choices = "1..10", once = true, pay = "prize if mine > theirs else 0" }]
"""
BARGAIN = """rounds = 1
step = [{ id = "offer", mover = "a", choices = "0..100" },
  { id = "reply", mover = "b", choices = ["yes", "no"], case = [{ id = "agreed", then = "end",
    when = "reply == yes", pay = "offer if role == 'b' else 100 - offer" }] },
  { id = "counter", mover = "b", choices = "0..60" },
  { id = "last", mover = "a", choices = ["yes", "no"],
    pay = "(last == yes) * (counter if role == 'a' else 60 - counter)" }]
""".replace(",\n    ", ", ")  # an inline table of TOML is one line
STOCK = f"""{ROUNDS}choices = "0..5"
pay = "min(mine, stock // 2)"
set = {{ stock = "min(800, max(0, stock - a - b) + 5)" }}
memory = {{ stock = 300 }}
"""
SMALLEST = {"2 by 2, one round.toml": 'rounds = 1\nchoices = [0, 1]\npay = "mine"\n'}
AT_THE_LIMITS = {
    "10 by 10, 100 rounds.csv": sheet(10),
    "12 by 12, the most for every equilibrium.csv": sheet(12),
    "200 by 200, 100 rounds.csv": sheet(limits.MAX_CHOICES),
    "10 by 10, 100 rounds, with a bank.toml": f'{ROUNDS}bank = 999\n{DIGITS}pay = "{SCATTER} - 9"',
    "10 by 10, 100 rounds that differ.toml": f'{ROUNDS}{DIGITS}pay = "({SCATTER}) * round % 23"',
    "two steps of 10 by 10, 100 rounds.toml": secret_steps(2),
    "12 steps of 10 by 10, 100 rounds.toml": secret_steps(limits.MAX_STEPS),
    "12 steps in turn, 100 rounds.toml": open_steps(limits.MAX_STEPS),
    "amounts, 101 by 101.toml": f'rounds = 1\nchoices = "0..100"\npay = "{SCATTER}"',
    "amounts, 501 by 501.toml": f'rounds = 1\nchoices = "0..500"\npay = "{SCATTER}"',
    "trust, with 100 sent and 300 returned.toml": TRUST,
    "a bargain over 100, with a counter-offer.toml": BARGAIN,
    "an auction of 10 values and 17 bids.toml": AUCTION,
    "ten cards each, used up.toml": USED_UP,
    "a stock that is remembered, 100 rounds.toml": STOCK,
}
PAST_THE_LIMITS = {
    "201 by 201.csv": sheet(limits.MAX_CHOICES + 1),
    "a sheet of 10 MB.csv": sheet(900),
    "101 rounds.toml": f'rounds = {limits.MAX_ROUNDS + 1}\n{DIGITS}pay = "mine"',
    "amounts, 601 by 601.toml": 'rounds = 1\nchoices = "0..600"\npay = "mine"',
    "a memory with no end of values.toml": STOCK.replace("800", "999999").replace("+ 5", "+ 99"),
}


def measure(folder: Path, *words: object) -> str:
    """Processor seconds and peak megabytes, and whether the command refused."""
    child = subprocess.Popen(
        [sys.executable, "-m", "facedown_host", *map(str, words)],
        env=os.environ | {"FACEDOWN_SIM": str(folder / "sim")},
        cwd=folder,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
    )
    assert child.stderr
    errors = child.stderr.read()
    _, status, used = os.wait4(child.pid, 0)
    assert not status or b"error:" in errors and b"Traceback" not in errors, errors.decode()
    megabytes = used.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    verdict = "refused" if status else ""
    return f"{used.ru_utime + used.ru_stime:6.1f} s {megabytes:4.0f} MB {verdict:<7}"


def main() -> None:
    wanted = "".join(sys.argv[1:])
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measure(folder, "flash", "fake", "--port", "sim")  # the simulator is stocked only once
        groups = {"baseline": SMALLEST, "at the limits": AT_THE_LIMITS, "past": PAST_THE_LIMITS}
        for heading, games in groups.items():
            print(f"{heading:<46}" + "".join(f"{command:>8}{'':<16}" for command in COMMANDS))
            for title, content in games.items():
                if wanted in title or games is SMALLEST:
                    path = folder / f"game{Path(title).suffix}"
                    path.write_text(content, encoding="utf-8")
                    runs = [[c, path, *["--port", "sim"] * (c == "flash")] for c in COMMANDS]
                    costs = "".join(measure(folder, *words) for words in runs)
                    print(f"  {Path(title).stem:<44}{costs}", flush=True)
        for plays in (3, USUAL_PLAYS, 10 * USUAL_PLAYS) if wanted in "report" else ():
            editions, chance = three_wordings("fake"), random.Random(1)
            every = ((editions[n % len(editions)], at_random(chance)) for n in range(plays))
            write_log(folder / "log.csv", every, chance)
            print(f"{f'report of {plays:,} plays':<46}{measure(folder, 'report', 'log.csv')}")


if __name__ == "__main__":
    main()
