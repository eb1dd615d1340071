"""Choices or cards written as a range of whole numbers: `0..20`, or `80..200 by 10`."""

import re

from facedown_host.common.errors import UserError
from facedown_host.formats.gamefile.schema import ChipFile, Range
from facedown_host.model.formula import Formula, Values
from facedown_host.model.limits import MAX_AMOUNTS, MAX_CHOICES, MAX_DEVICE_PAYOUT

_FORM = re.compile(r"([^.]+)\.\.([^.]+?)(?: by ([^.]+))?")


def fill_ranges(file: ChipFile, source: str) -> None:
    """Work out each range in the file. Its ends may be formulas of the options, or of `rounds`."""
    numbers = {"rounds": file.rounds} if file.rounds and not file.go_on else {}
    for number, step in enumerate(file.steps(), 1):
        where = f"{source}: step[{number}]." if file.step else f"{source}: "
        offers = [step.choices.a, step.choices.b] if step.choices else []
        for ids in [*offers, step.deal]:
            if isinstance(ids, Range):
                key, most = ("deal", MAX_CHOICES) if ids is step.deal else ("choices", MAX_AMOUNTS)
                ids[:] = map(str, _amounts(ids.text, numbers | file.options, where + key, most))


def _amounts(text: str, numbers: Values, where: str, most: int) -> range:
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
    if not 0 <= first <= last <= MAX_DEVICE_PAYOUT or step < 1:
        raise UserError(f"{where} should count upwards, within 0 to {MAX_DEVICE_PAYOUT}.")
    amounts = range(first, last + 1, step)
    if amounts[-1] != last:
        raise UserError(f"{where} never lands on {last}. End it at {amounts[-1]}, or change `by`.")
    if len(amounts) > most:
        raise UserError(
            f"{where} has {len(amounts)} numbers, and the limit is {most}. Add `by 5`, say."
        )
    return amounts
