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
from facedown_host.analysis.table import SolvedTable, Table
from facedown_host.analysis.words import Words, number
from facedown_host.common.wording import listed

_MOST_EQUILIBRIA = 6
_SETTINGS = ("rounds", "start", "floor", "cap", "bank", "less_is_better")


def comparison(old: Findings, new: Findings) -> list[Section]:
    sections = [
        table_section(heading, found.words, found.solved.table, [])
        for heading, found in (("Before", old), ("After", new))
        if found.solved
    ]
    if len(sections) == 2:  # the key under the second table serves both
        sections[0] = Section("Before", sections[0].parts[:1])
    edits, effects, same = changes(old, new)
    sections += [Section("What was edited", edits), Section("What that changes", effects)]
    kept = [f"{name}: {value}" for name, value in same.items()]
    return sections + ([Section("What stays the same", kept)] if kept else [])


def changes(old: Findings, new: Findings) -> tuple[list[str], list[str], dict[str, str]]:
    """The edits, their effects, and by name the findings that did not change."""
    edits = [*_setting_edits(old, new), *_table_edits(old, new)]
    if len(edits) > MOST_LISTED:
        edits[MOST_LISTED:] = [f"And {len(edits) - MOST_LISTED} more."]
    if not edits:
        is_same = old.game.rules_hash == new.game.rules_hash
        edits = ["Nothing in the rules." if is_same else "The rules differ outside any one table."]
    before, after = _verdicts(old), _verdicts(new)
    effects, same = [], {}
    if old.solved and new.solved:
        was, now = _equilibria(old.words, old.solved), _equilibria(new.words, new.solved)
        if not (effects := list(_equilibrium_changes(was, now))):
            same["Equilibria"] = "the same one." if len(now) == 1 else f"the same {len(now)}."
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
    if not (old.solved and new.solved):
        return
    was, now = old.solved.table, new.solved.table
    for words, table, other, verb in (
        (old.words, was, now, "loses"),
        (new.words, now, was, "gains"),
    ):
        for role, own in enumerate(table.choices):
            if only := [choice for choice in own if choice not in other.choices[role]]:
                yield f"{words.titles[role]} {verb} {words.choices(only)}."
    before, after = _payouts(old.words, was), _payouts(new.words, now)
    for (a, b), paid in after.items():
        if before.get((a, b), paid) != paid:
            cell = f"{new.words.choice(a)} against {new.words.choice(b)}"
            yield f"{cell} paid {before[a, b]}; now {paid}."


def _payouts(words: Words, table: Table) -> dict[tuple[str, str], str]:
    return {table.ids(cell): words.amounts(table[cell]) for cell in table.cells}


def _equilibrium_changes(before: dict[object, str], after: dict[object, str]) -> Iterator[str]:
    for opening, own, other in (("No longer an", before, after), ("A new", after, before)):
        only = [words for key, words in own.items() if key not in other]
        yield from (f"{opening} extreme equilibrium: {words}." for words in only[:_MOST_EQUILIBRIA])
        if rest := only[_MOST_EQUILIBRIA:]:
            yield f"And {len(rest)} more like those."


def _equilibria(words: Words, solved: SolvedTable) -> dict[object, str]:
    """Each equilibrium in words, keyed by the ids in play so that labels and order do not count."""
    table, described = solved.table, dict[object, str]()
    for mixes, worth in solved.equilibria:
        shares = ((r, *own) for r in (A, B) for own in zip(table.choices[r], mixes[r], strict=True))
        played = frozenset((role, choice, share) for role, choice, share in shares if share)
        described[played] = f"{words.profile(table, mixes)}, for {words.worth(worth)}"
    return described


def _verdicts(found: Findings) -> dict[str, tuple[object, str]]:
    """For each finding, a value to compare and the words that report it."""
    words, table, solution = found.words, found.solved and found.solved.table, found.solution
    scores, together = found.score_range, found.together
    verdicts: dict[str, tuple[object, str]] = {}
    if solution:
        play = solution.shares, words.sign, solution.main.worth, solution.go_on, solution.grudge
        verdicts["Prediction"] = play, " ".join(short_answer(solution))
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
    if not (solution and solution.is_linked) and found.guarantees:
        verdicts["Guaranteed in a round"] = found.guarantees, f"{words.worth(found.guarantees)}."
    if not found.game.rules.ends_by_chance:
        span = f"{number(scores.low)} to {number(scores.high)}"
        verdicts["Final scores"] = scores, span + ("." if scores.exact else ", at least.")
        total = f"{number(together.total)}{'' if together.exact else ', or better'}."
        verdicts["Best total together"] = together, total
    edge = found.edge()  # two games with no edge are alike in that, whatever the reason
    verdicts["Fairness"] = edge.startswith("Neither") or edge, edge
    if solution:
        kinds = {
            "Symmetric": fairness.is_symmetric(solution),
            "Zero-sum": fairness.constant_sum(solution) == 0,
        }
        verdicts |= {name: (holds, "yes." if holds else "no.") for name, holds in kinds.items()}
    return verdicts
