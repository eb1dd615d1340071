"""Small game files made at random, rich in face-down cards and in formulas that read them.

Many give a card away and are refused. Each id of a step or case starts with `zq`, so that a test
can tell if one reaches a player.
"""

import random
from typing import Any

_DEALT_TO = ("dealer", "dealer", "a", "b", "each", "table")


def random_game(seed: int) -> dict[str, Any]:
    """What a game file would hold."""
    dice = random.Random(seed)
    game: dict[str, Any] = {"rounds": dice.choice((1, 2, 3)), "start": dice.choice((0, 2))}
    for key, value in (("floor", 0), ("cap", 4), ("bank", 5), ("memory", {"stock": 1})):
        game |= {key: value} if dice.random() < 0.15 else {}
    if dice.random() < 0.4:
        first = dice.choice(("a", "random"))
        game["roles"] = {"names": ["host", "guest"], "first": first, "alternate": first != "a"}
    kinds = ["deal", *dice.choices(("deal", "choice"), k=dice.randint(0, 2)), "choice"]
    names = ["stock"] * ("memory" in game)  # of the numbers that a formula can read so far
    steps: list[dict[str, Any]] = []
    for kind in kinds:
        step: dict[str, Any] = {"id": f"zq{len(steps)}"}
        if names and steps and dice.random() < 0.35:
            step["when"] = _test(dice, names)
        if kind == "deal":
            step |= _deal(dice, names)
        else:
            deals = [earlier["id"] for earlier in steps if "deal" in earlier]
            step |= _choice(dice, names, deals, "memory" in game)
        steps.append(step)
        if "when" not in step:
            is_pair = step.get("to") == "each" or step.get("mover") == "both"
            names += [f"{step['id']}.{side}" for side in "ab"] if is_pair else [step["id"]]
        elif dice.random() < 0.6:  # a twin for when it is skipped, as if to hide which one came
            twin = step | {"id": f"zq{len(steps)}", "when": f"not ({step['when']})"}
            steps.append(twin | ({"deal": [2, 2, 1, 2]} if kind == "deal" else {}))
    if dice.random() < 0.15:
        game["facts"] = {"sign": dice.choice(names)}
    return game | {"step": steps}


def _test(dice: random.Random, names: list[str]) -> str:
    other = dice.choice((1, 2, dice.choice(names)))
    return f"{dice.choice(names)} {dice.choice(('==', '!=', '>'))} {other}"


def _deal(dice: random.Random, names: list[str]) -> dict[str, Any]:
    step: dict[str, Any] = {"deal": dice.choice(([1, 2], [1, 2, 3], [1, 1, 2]))}
    step["to"] = dice.choice(_DEALT_TO)
    if names and dice.random() < 0.4:
        step["deal"] = {"1": f"{dice.choice((0, 3))} if {_test(dice, names)} else 1", "2": 2}
    elif dice.random() < 0.2:
        step |= {"deal": [1, 1, 2, 2, 3, 3], "once": True}
    if step["to"] != "table" and dice.random() < 0.5:
        step["reveal"] = dice.random() < 0.3
    return step


def _choice(
    dice: random.Random, names: list[str], deals: list[str], has_memory: bool
) -> dict[str, Any]:
    step: dict[str, Any] = {"choices": [1, 2], "mover": dice.choice(("a", "b", "both"))}
    own = {"a": ["a"], "b": ["b"], "both": ["mine", "theirs"]}[step["mover"]]
    readable = own + names if dice.random() < 0.5 else own
    if dice.random() < 0.6:
        step["pay"] = f"{dice.choice((2, 3))} if {_test(dice, readable)} else -1"
    if dice.random() < 0.5:
        effects = ({}, {"show": dice.choice(deals)}, {"then": "next round"}, {"then": "end"})
        case = {"id": "zq7", "when": _test(dice, readable)}
        step["case"] = [case | dice.choice(effects)]
    if names and dice.random() < 0.15:
        step["allow"] = f"mine == 1 or {_test(dice, names)}"
    if has_memory and dice.random() < 0.6:
        step["set"] = {"stock": dice.choice(names)}
    return step
