"""What an edit did: two games side by side."""

import contextlib
from collections.abc import Iterator

from facedown.rules.state import A, B
from facedown_host.analysis import fairness
from facedown_host.analysis.budget import Unsolved
from facedown_host.analysis.dominance import dominated
from facedown_host.analysis.explain.findings import Findings
from facedown_host.analysis.explain.page import Section
from facedown_host.analysis.explain.tables import MOST_LISTED, table_section
from facedown_host.analysis.forecast import short_answer
from facedown_host.analysis.table import Pair
from facedown_host.analysis.words import number
from facedown_host.common.wording import listed

_SETTINGS = ("rounds", "start", "floor", "cap", "bank", "less_is_better")


def comparison(old: Findings, new: Findings) -> list[Section]:
    made = [
        table_section(heading, found.words, found.table, [])
        for heading, found in (("Before", old), ("After", new))
        if found.table
    ]
    made = [Section(part.heading, part.parts[: None if part is made[-1] else 1]) for part in made]
    edits, effects, same = changes(old, new)
    made += [Section("What was edited", edits), Section("What that changes", effects)]
    kept = [f"{name}: {value}" for name, value in same.items()]
    return made + ([Section("What stays the same", kept)] if kept else [])


def changes(old: Findings, new: Findings) -> tuple[list[str], list[str], dict[str, str]]:
    """The edits, their effects, and by name the findings that did not change."""
    edits = [*_setting_edits(old, new), *_table_edits(old, new)]
    if len(edits) > MOST_LISTED:
        edits[MOST_LISTED:] = [f"And {len(edits) - MOST_LISTED} more."]
    if not edits:
        is_same = old.game.rules_hash == new.game.rules_hash
        edits = ["Nothing in the rules." if is_same else "The rules differ outside any one table."]
    before, after = _verdicts(old), _verdicts(new)
    effects, same = list(_equilibrium_changes(old, new)), {}
    if old.table and new.table and not effects:
        same["Equilibria"] = f"the same {len(new.solved)}." if new.solved[1:] else "the same one."
    for name in [name for name in before if name in after]:
        if before[name][0] == after[name][0]:
            same[name] = after[name][1]
        else:
            effects.append(f"{name}. Before: {before[name][1]} After: {after[name][1]}")
    return edits, effects or ["Nothing that this analysis measures."], same


def _setting_edits(old: Findings, new: Findings) -> Iterator[str]:
    def written(value: object) -> str:
        if isinstance(value, list):
            return listed(map(str, value))
        return "none" if value is None else str(value).lower()

    for name in _SETTINGS:
        before, after = (getattr(found.game.rules, name, None) for found in (old, new))
        if name == "rounds":
            before, after = before or None, after or None
        if before != after:
            yield f"{name} was {written(before)}, and is now {written(after)}."
    before, after = (found.game.numbers.get("continue") for found in (old, new))
    if before != after:
        yield f"continue was {written(before)}, and is now {written(after)}."


def _table_edits(old: Findings, new: Findings) -> Iterator[str]:
    if not (old.table and new.table):
        return
    for found, other, verb in ((old, new.table, "loses"), (new, old.table, "gains")):
        for role, own in enumerate(found.table.choices if found.table else ()):
            if only := [choice for choice in own if choice not in other.choices[role]]:
                yield f"{found.words.titles[role]} {verb} {found.words.choices(only)}."
    before, after = _payouts(old), _payouts(new)
    for (a, b), paid in after.items():
        if before.get((a, b), paid) != paid:
            was, now = (", ".join(map(number, pair)) for pair in (before[a, b], paid))
            yield f"{new.words.choice(a)} against {new.words.choice(b)} paid {was}; now {now}."


def _payouts(found: Findings) -> dict[tuple[str, str], Pair]:
    table, sign = found.table, found.words.sign
    assert table
    return {
        (table.choices[A][a], table.choices[B][b]): (sign * table[a, b][A], sign * table[a, b][B])
        for a, b in table.cells
    }


def _equilibrium_changes(old: Findings, new: Findings) -> Iterator[str]:
    if not (old.table and new.table):
        return
    before, after = _equilibria(old), _equilibria(new)
    for opening, own, other in (("No longer an", before, after), ("A new", after, before)):
        only = [words for key, words in own.items() if key not in other]
        yield from (f"{opening} extreme equilibrium: {words}." for words in only[:6])
        if len(only) > 6:
            yield f"And {len(only) - 6} more like those."


def _equilibria(found: Findings) -> dict[object, str]:
    """Each equilibrium in words, keyed by the ids in play so that labels and order do not count."""
    table, words = found.table, found.words
    assert table
    return {
        tuple(
            frozenset(
                pair for pair in zip(table.choices[role], mixes[role], strict=True) if pair[1]
            )
            for role in (A, B)
        ): f"{words.profile(table, mixes)}, for {words.worth(worth)}"
        for mixes, worth in found.solved
    }


def _verdicts(found: Findings) -> dict[str, tuple[object, str]]:
    """For each finding, a value to compare and the words that report it."""
    words, table, solution = found.words, found.table, found.solution
    reach, together = found.score_range, found.together
    verdicts: dict[str, tuple[object, str]] = {}
    if solution:
        future = solution.go_on, solution.grudge
        course = " ".join(short_answer(solution))
        verdicts["Prediction"] = (
            (solution.shares(), words.sign, solution.main.worth, *future),
            course,
        )
    if table:
        out = [d for d in dominated(table) if d.role == A or not table.is_alike]
        names = [
            words.choice(table.choices[d.role][d.choice])
            + ("" if table.is_alike else f" for {words.names[d.role]}")
            + (" (strictly)" if d.strictly else " (weakly)")
            for d in out
        ]
        key = {(d.role, table.choices[d.role][d.choice], d.strictly) for d in dominated(table)}
        verdicts["Dominated choices"] = key, listed(names or ["none"]) + "."
    if solution and solution.is_private:
        with contextlib.suppress(Unsolved):
            value = fairness.lead_value(solution)
            verdicts["Value for the lead"] = value, f"{number(value)} for {words.names[A]}."
    if found.guarantees:
        verdicts["Guaranteed in a round"] = found.guarantees, f"{words.worth(found.guarantees)}."
    if not found.game.rules.ends_by_chance:
        span = f"{number(reach.low)} to {number(reach.high)}{'' if reach.exact else ', at least'}."
        verdicts["Final scores"] = reach, span
        total = f"{number(together.total)}{'' if together.exact else ', or better'}."
        verdicts["Best total together"] = together, total
    edge = found.edge()
    verdicts["Fairness"] = edge.startswith("Neither") or edge, edge
    if solution:
        kinds = {
            "Symmetric": fairness.is_symmetric(solution),
            "Zero-sum": fairness.constant_sum(solution) == 0,
        }
        verdicts |= {name: (holds, "yes." if holds else "no.") for name, holds in kinds.items()}
    return verdicts
