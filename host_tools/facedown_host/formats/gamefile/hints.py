"""How to draw a game: what its file says, or else what its formulas and tables suggest."""

import re
from collections.abc import Collection, Iterator, Sequence

from facedown_host.common.errors import UserError
from facedown_host.formats.gamefile.schema import ChipFile, Questions
from facedown_host.formats.gamefile.steps import CheckedStep
from facedown_host.model.chips import ChipRules, Hints
from facedown_host.model.formula import Formula
from facedown_host.model.shapes import may_be_split, with_shapes
from facedown_host.model.text import flatten

REASON_BLANKS = ("mine", "theirs", "total", "pay")


def file_hints(file: ChipFile, steps: list[CheckedStep], rules: ChipRules, source: str) -> Hints:
    def given(key: str, names: list[str] | None, known: Collection[str], what: str) -> None:
        if stray := [name for name in names or () if name not in known]:
            raise UserError(f"{source}: {key}: {stray[0]} is not {what}.")

    draw, found = file.draw, with_shapes(rules)
    costly = [step.id for step in rules.steps if any(step.costs)]
    offers = [step.id for place, step in enumerate(steps) if may_be_split(rules, place)]
    given("from_bank", file.from_bank, file.facts, "one of the game's [facts]")
    given("draw.piles", draw.piles, rules.facts, "in the game's [facts] or [memory]")
    given("draw.pots", draw.pots, costly, "a step with a cost")
    given("draw.splits", draw.splits, offers, "a step at which one player moves, before any deal")
    if file.from_bank and file.bank is None:
        raise UserError(f"{source}: from_bank: there is no bank. Add bank = 12, say.")

    pays = dict(_pay_formulas(steps))
    piles = draw.piles
    if piles is None:  # a fact that somebody can win whole
        won = {*file.from_bank, *(formula.source for formula in pays.values())}
        piles = [name for name in rules.facts if name in won and _never_negative(rules, name)]
    if debts := [name for name in piles if not _never_negative(rules, name)]:
        raise UserError(f"{source}: draw.piles: {debts[0]} can go below 0, and a pile cannot.")
    drawn_on = {key: formula.used & set(piles) for key, formula in pays.items()}
    return Hints(
        piles=piles,
        from_bank=file.from_bank,
        remembered=[name for name in piles if name in file.memory],
        sources={key: min(names) for key, names in drawn_on.items() if len(names) == 1},
        pots=found.pots if draw.pots is None else draw.pots,
        splits=found.splits if draw.splits is None else draw.splits,
        endings=list(endings(file)),
        asks=[step.id for step in steps if isinstance(step.file.ask, Questions)],
    )


def endings(file: ChipFile) -> dict[str, str]:
    """By the id of a case that ends the game: its `ending`, or else its reason if that is fixed."""
    found = {}
    for case in (case for step in file.steps() for case in step.case if case.then == "end"):
        reason = f"{{reason.{case.id}}}"
        said = str(flatten(file.text).get(f"reason.{case.id}") or case.say or "")
        if case.ending or not (varies(said) or case.id in unworded_reasons(file)):
            found[case.id] = case.ending or reason
    return found


def varies(reason: str) -> bool:
    """Whether its words differ from play to play."""
    return any(f"{{{blank}}}" in reason.lower() for blank in REASON_BLANKS)


def unworded_reasons(file: ChipFile) -> set[str]:
    """The cases that have only an id such as `w` or `case2`, which would tell a player nothing."""
    cases = [case for step in file.steps() for case in step.case]
    said, text = {case.id for case in cases if case.say}, flatten(file.text)
    codes = {case.id for case in cases if re.fullmatch(r".{1,2}|[a-z]*[-_]?\d+", case.id)}
    return {name for name in codes - said if f"reason.{name}" not in text}


def _pay_formulas(steps: Sequence[CheckedStep]) -> Iterator[tuple[str, Formula]]:
    """Each with its step's id, a space, and its case's id if it has one."""
    for step in steps:
        for name, formula in [("", None), *((case.file.id, case.pay) for case in step.cases)]:
            if pay := formula or step.pay:
                yield f"{step.id} {name}", pay


def _never_negative(rules: ChipRules, name: str) -> bool:
    place = rules.facts.index(name)
    return all((node.facts[place] or 0) >= 0 for node in rules.nodes)
