"""`--json` keeps the release's fields and figures, and unchanged games keep their hashes."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

from support.commands import facedown_json

FIXTURES = Path(__file__).parent / "d02b262"
HASHES = json.loads((FIXTURES / "hashes.json").read_bytes())
OUTPUTS = json.loads((FIXTURES / "outputs.json").read_bytes())

# These fields must stay, but their values are free: wording, the program's version, p and
# intervals, and the averages of a sample of simulated plays.
FREE_VALUES = {"text", "notes", "version", "p", "ci", "mean", "margin"}
# These lists may gain items, in any place.
GROWING_LISTS = {"games", "label_sets", "findings", "comparisons"}


def differences(old, new, field, path=""):
    """Says each way in which `new` falls short of `old`, which is the value of `field`."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            inner = field if field in FREE_VALUES else key
            if key in new:
                yield from differences(value, new[key], inner, f"{path}.{key}")
            else:
                yield f"{path}.{key} is missing"
    elif field in FREE_VALUES:
        if kind(old) != kind(new):
            yield f"{path} was {old!r}, and is {new!r}"
    elif isinstance(old, list) and isinstance(new, list) and field in GROWING_LISTS:
        for item in old:
            if all(any(differences(item, other, "")) for other in new):
                yield f"{path} lacks {item}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for place, (item, other) in enumerate(zip(old, new, strict=True)):
            yield from differences(item, other, field, f"{path}[{place}]")
    elif kind(old) != kind(new) or new != (pytest.approx(old) if kind(old) is float else old):
        yield f"{path} was {old!r}, and is {new!r}"


def kind(value):
    """JSON has one kind of number."""
    return float if type(value) is int else type(value)


@pytest.mark.parametrize("command", OUTPUTS)
def test_a_command_gives_the_fields_and_figures_that_it_gave(release, command):
    name, *words = command.split()
    if "sim" in words:
        release.plug_in("classroom")
    elif name == "report" and "/" in words[0]:
        release.unpack(words[0].split("/")[0])
    old, new = OUTPUTS[command], facedown_json(name, *words)
    if command == "analyse auction.toml":
        # The release led with an equilibrium that another betters for both players.
        before, after = (map(Fraction, own["theory"]["payouts"]) for own in (old, new))
        assert all(a > b for a, b in zip(after, before, strict=True))
        assert old["theory"].keys() == new["theory"].keys()
        old = old | {"theory": {"several": True}}
    assert list(differences(old, new, name)) == []


@pytest.mark.parametrize("game", HASHES)
def test_an_unchanged_game_keeps_its_hashes(release, game):
    shown = facedown_json("show", game)
    assert {"table": shown["table"], "labels_rev": shown["labels_rev"]} == HASHES[game]


@pytest.mark.parametrize(
    ("new", "count"),
    [
        ({"comparisons": [{}, {"shares": [0.5, 1.0], "p": 0.1, "more": 1}], "pairs": 2}, 0),
        ({"comparisons": [{"shares": [0.5, 1], "p": 0.3}], "pairs": 3}, 1),
        ({"comparisons": [{"shares": [1, 0.5], "p": 0.3}], "pairs": 2}, 1),
        ({"comparisons": [{"shares": [0.5, 1]}]}, 2),
    ],
)
def test_the_comparison_allows_additions_and_nothing_else(new, count):
    old = {"comparisons": [{"shares": [0.5, 1], "p": 0.3}], "pairs": 2}
    assert len(list(differences(old, new, "report"))) == count
