"""A bad game file gets its name, the line or key, and what to fix."""

import contextlib
import copy
import tomllib
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from facedown_host.common.errors import UserError
from facedown_host.compiler.edition import make_edition
from facedown_host.formats.load import builtin_paths, compile_game, load_game
from support.authoring import write

BASE = 'rounds = 2\nchoices = ["up", "down"]\n'
NUMBERS = "rounds = 2\nchoices = [0, 1, 2]\n"
SOURCES = {name: path.read_text(encoding="utf-8") for name, path in builtin_paths().items()}
MANY = str(list(range(60)))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (BASE + "title = Mine\n", r"line 3.*\n  title = Mine\n.*quotes"),
        (BASE + "title = “Mine”\n", "straight quotes"),
        (BASE + "rounds = 3\n", "line 3.*set twice"),
        (BASE + "flor = 0\n", "flor: .*Did you mean floor"),
        (BASE + 'start = "lots"\n', "start: should be a number"),
        (BASE + "format = 2\n", "format: .*upgrade Facedown"),
        (BASE + "start = 1\nfloor = 2\n", "start: is below the floor"),
        ("rounds = 2\n", "choices: give"),
        ('rounds = 2\nchoices = ["Big Card"]\n', r"choices\[1\]: should be an id"),
        ('rounds = 2\nchoices = ["a", "a"]\n', "choices: names the same id twice"),
        (BASE + "[grid]\nup = [[1, 1], [2, 2]]\n", "grid.down: is missing"),
        (BASE + "[grid]\nup = [[1, 1]]\n", "grid.up: has 1 cells.*up, down"),
        (BASE + "[grid]\nupp = [[1, 1], [2, 2]]\n", "grid.upp: .*Did you mean up"),
        (BASE + 'pay = "mien == up"\n', "pay: .*mien.*Did you mean mine"),
        (BASE + 'pay = "mine + 1"\n', 'pay: .*needs a number but gets "up"'),
        (NUMBERS + 'pay = "1 / mine"\n', "pay: .*divides by zero"),
        (NUMBERS + '[[case]]\nid = "x"\nwhen = "mine = 1"\n', r"case\[1\].when: .*write =="),
        (BASE + '[text]\nrules = "{upp}"\n', r"rules: \{upp\} .*Did you mean up"),
        (BASE + '[text]\nrules = "{story}"\nstory = "{rules}"\n', "refers back to itself"),
        (BASE + '[text]\nchoice.upp = "Up"\n', "choice.upp: .*Did you mean choice.up"),
        (BASE + 'format = "1"\n', "format: should be the number 1, without quotes"),
        (BASE.replace("2", '"2"'), r'rounds: should be a whole number.*\(found "2"\)'),
        (BASE + "less_is_better = yes\n", "true or false"),
        ('rounds = 2\n[step]\nid = "s"\n', r"step: .*\[\[step\]\]"),
        (NUMBERS + 'pay = "=mine"\n', "Leave out the first ="),
        (NUMBERS + 'pay = "MAX(mine, 1)"\n', "Did you mean max"),
        # Valid, but not what was meant.
        (BASE + 'pay = "mine == up or down"\n', "pay: .*has down on its own"),
        (NUMBERS + 'pay = "mine == 1 or 2"\n', "pay: .*has 2 on its own"),
        (BASE + 'pay = "role == a"\n', "pay: .*Write role == 'a'"),
        ('rounds = 2\nchoices = ["a", "b"]\npay = "mine == a"\n', "pay: .*'a' in quotes"),
        (BASE + 'case = [{id = "x"}, {id = "y", pay = 1}]\n', r"case\[1\]: has no `when`"),
        (BASE + "[options]\nstart = 5\n", "options.start: .*top of the file"),
        (BASE + "[text]\nfloor = 0\n", "text.floor: .*top of the file"),
        (BASE + '[[case]]\nid = "x"\nfloor = 0\n', r"case\[1\].floor: .*Move it to the top"),
        # It may never end.
        ('choices = ["up", "down"]\n', "rounds: the game may never end"),
        ('choices = [0, 1]\npay = "mine"\n[ends]\nat_least = 5\n', "may never end"),
        # A player may be left with nothing to do.
        (
            'rounds = 3\nstart = 3\nfloor = 0\nchoices = [1, 2]\ncost = "mine"\n',
            "cost: in round 3, . may hold 0 and have no legal choice",
        ),
        # Limits.
        (BASE.replace("2", "101"), "rounds: is over the limit of 100"),
        (f"rounds = 1\nchoices = {list(range(201))}\n", "choices: .*at most 200"),
        (BASE + "pay = 1000000000001\n", "pay: .*limit of 1,000,000,000,000"),
        (BASE + 'start = "1e999999999"\n', "start: should be a number"),
        (BASE + f'pay = "{"1+" * 200}1"\n', "pay: over the limit of 300 characters"),
        (BASE + f'title = "{"x" * 101}"\n', "title: is over 100 characters"),
        (BASE + "#" * 64_000, "over the limit of 64,000 bytes"),
        (BASE + "x = " + "[" * 5000 + "]" * 5000, "nested too deeply"),
        (BASE + "[" + ".".join(["text"] * 1500) + "]\n", "nested too deeply"),
    ],
    ids=lambda text: text[-40:],
)
def test_the_message_says_where_and_what(text, complaint):
    with pytest.raises(UserError, match=f"(?s)^mine.toml: .*{complaint}"):
        load_game(write("mine.toml", text))


def test_a_game_with_no_round_count_passes_if_every_play_ends():
    text = 'choices = [1, 2]\npay = "mine"\n[ends]\nat_least = 5\n'
    assert load_game(write("mine.toml", text)).rules.rounds == 0


@pytest.mark.parametrize(
    "formula",
    [
        "open('ran', 'w')",
        "__import__('pathlib').Path('ran').touch()",
        "mine.__class__",
        "[x for x in (1, 2)]",
        "(lambda: 1)()",
        "9 ** 9 ** 9",
        "1 << 99",
        "f'{mine}'",
    ],
)
def test_a_formula_is_never_run_as_code(formula):
    with pytest.raises(UserError, match="^mine.toml: pay: "):
        load_game(write("mine.toml", f'{NUMBERS}pay = "{formula}"\n'))
    assert not Path("ran").exists()


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(UserError, match="Did you mean limbo"):
        load_game("limb")


def _places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from _places(value[key], (*path, key))


ODD_VALUES = [
    *(None, 0, 1, -1, 3, 0.5, float("nan"), float("inf"), 10**30, True),
    *("", " ", "a", "both", "mine", "round", "hidden", "mine / 2", "end", "each", "{", "{value}"),
    *("False", "²", "1/0", "stake", "roles", [], {}, [0], [[]], ["a", "b"], {"a": [1], "b": [2]}),
]


def _all_the_way(data):
    """What `flash` does with a file. It may refuse, but only with a UserError."""
    with contextlib.suppress(UserError):
        make_edition(compile_game(data, "mine", "mine.toml"))


@pytest.mark.parametrize("examples", [120, pytest.param(2500, marks=pytest.mark.slow)])
def test_no_changed_value_gives_a_traceback(examples):
    @settings(max_examples=examples, suppress_health_check=list(HealthCheck))
    @given(st.sampled_from(sorted(SOURCES)), st.data())
    def mutate(name, draw):
        data = tomllib.loads(SOURCES[name])
        for _ in range(draw.draw(st.integers(1, 2))):
            *path, last = draw.draw(st.sampled_from(list(_places(data))[1:]))
            parent = data
            for key in path:
                parent = parent[key]
            parent[last] = copy.deepcopy(draw.draw(st.sampled_from(ODD_VALUES)))
            if parent[last] is None:
                del parent[last]
        _all_the_way(data)

    mutate()


@settings(max_examples=120, suppress_health_check=list(HealthCheck))
@given(st.sampled_from(sorted(SOURCES)), st.data())
def test_no_slip_of_the_keyboard_gives_a_traceback(name, draw):
    text = SOURCES[name]
    at = draw.draw(st.integers(0, len(text)))
    junk = draw.draw(st.text('"[]{}=.,#\n-01a\\\0', max_size=3))
    write("mine.toml", text[:at] + junk + text[at + draw.draw(st.integers(0, 12)) :])
    with contextlib.suppress(UserError):
        make_edition(load_game("mine.toml"))
