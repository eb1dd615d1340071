"""Lists that are written in short: a range such as `80..200 by 10`, or a deck as counts."""

import re

from facedown_host.common.errors import UserError
from facedown_host.formats.gamefile.schema import ChipFile, Counts, Range
from facedown_host.model.formula import Formula, Values, names_in
from facedown_host.model.limits import MAX_AMOUNTS, MAX_DECK

_FORM = re.compile(r"([^.]+)\.\.([^.]+?)(?: by ([^.]+))?")


def fill_ranges(file: ChipFile, source: str) -> None:
    """Work out each range and deck. Their numbers may be formulas of the options and `rounds`."""
    numbers = ({"rounds": file.rounds} if file.rounds and not file.go_on else {}) | file.options
    for number, step in enumerate(file.steps(), 1):
        where = f"{source}: step[{number}]." if file.step else f"{source}: "
        offers = [step.choices.a, step.choices.b] if step.choices else []
        for ids in [*offers, step.deal]:
            if isinstance(ids, Range):
                key = "deal" if ids is step.deal else "choices"
                ids[:] = map(str, _amounts(ids.text, numbers, where + key))
        if isinstance(deck := step.deal, Counts):
            deck.vary = any(names_in(text) - numbers.keys() for text in deck.counts.values())
            deck[:] = deck.counts if deck.vary else _cards(deck.counts, numbers, where + "deal")


def _cards(formulas: dict[str, str], numbers: Values, where: str) -> list[str]:
    counts = {
        card: Formula(text, f"{where}.{card}", numbers, ()).number(numbers)
        for card, text in formulas.items()
    }
    whole = {card: n for card, n in counts.items() if isinstance(n, int) and n > 0}
    if whole != counts or not 0 < sum(whole.values()) <= MAX_DECK:
        raise UserError(
            f"{where}: should say how many there are of each card: 1 or more, and up to"
            f" {MAX_DECK} in all."
        )
    return [card for card, count in whole.items() for _ in range(count)]


def _amounts(text: str, numbers: Values, where: str) -> range:
    if not (form := _FORM.fullmatch(text)):
        raise UserError(
            f'{where}: write a range like "0..20" or "80..200 by 10" (found "{text[:60]}").'
        )
    first, last, step = (
        Formula(part, where, numbers, ()).number(numbers) for part in form.groups("1")
    )
    where += f': "{text}"'
    if not (isinstance(first, int) and isinstance(last, int) and isinstance(step, int)):
        raise UserError(f"{where} has a fraction. Amounts are whole numbers.")
    if first > last or step < 1:
        raise UserError(f"{where} should count upwards.")
    amounts = range(first, last + 1, step)
    if amounts[-1] != last:
        raise UserError(f"{where} never lands on {last}. End it at {amounts[-1]}, or change `by`.")
    if len(amounts) > MAX_AMOUNTS:
        raise UserError(
            f"{where} has {len(amounts):,} numbers, and the limit is {MAX_AMOUNTS:,}."
            " Add `by 5`, say."
        )
    return amounts
