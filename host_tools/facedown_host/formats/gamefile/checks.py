"""Mistakes in how the parts of a game file fit together, which no one key shows."""

from facedown.rules.state import CHANCE
from facedown_host.common.errors import UserError
from facedown_host.common.wording import suggestion
from facedown_host.formats.gamefile.schema import ChipFile, Decision
from facedown_host.formats.gamefile.steps import CheckedStep

# Every formula gives these names a meaning of its own.
RESERVED = ("mine", "theirs", "a", "b", "role", "round", "roles")


def check_settings(file: ChipFile, source: str) -> None:
    if file.floor is not None and min(file.start) < file.floor:
        raise UserError(f"{source}: start: is below the floor. Raise it, or lower the floor.")
    if file.cap is not None and max(file.start) > file.cap:
        raise UserError(f"{source}: start: is above the cap. Lower it, or raise the cap.")
    if file.ends.bank_at_most is not None and file.bank is None:
        raise UserError(f"{source}: ends.bank_at_most: there is no bank. Add bank = 12, say.")
    if file.step and (stray := file.model_fields_set & set(Decision.model_fields)):
        raise UserError(f"{source}: {min(stray)}: this game has steps. Move it into a [[step]].")


def check_names(file: ChipFile, steps: list[CheckedStep], ids: list[str], source: str) -> None:
    """`ids` are those of the game's choices, cards and roles."""
    own = [*file.memory, *file.facts]
    taken = {*RESERVED, *(ids if file.step else ())}
    for name in [*(step.id for step in steps), *file.options, *own]:
        if name in taken or (name in ids and name != "choose"):
            raise UserError(f"{source}: {name}: this name is already in use. Rename it.")
        taken.add(name)
    if file.go_on and "continue" in [step.id for step in steps]:
        raise UserError(f"{source}: continue: this name is already in use. Rename it.")


def check_steps(file: ChipFile, steps: list[CheckedStep], source: str) -> None:
    if all(step.mover == CHANCE for step in steps):
        raise UserError(f"{source}: step: nobody ever chooses. Add a step with choices.")
    deals = {step.id: step.file for step in steps if step.mover == CHANCE}
    for step in steps:
        if stray := [name for name in step.file.set if name not in file.memory]:
            hint = suggestion(stray[0], file.memory) or " Add it there, with its first value."
            raise UserError(f"{step.where}set.{stray[0]}: is not in [memory].{hint}")
        for number, case in enumerate(step.file.case, 1):
            if case.show is not None and case.show not in deals:
                raise UserError(f"{step.where}case[{number}].show: should be a deal's id.")
            if case.show and deals[case.show].reveal is False:
                raise UserError(
                    f"{step.where}case[{number}].show: {case.show} has reveal = false, so it"
                    " is never shown. Remove one of the two."
                )
            if case.ending and case.then != "end":
                raise UserError(f'{step.where}case[{number}].ending: needs then = "end".')
            if "when" not in case.model_fields_set and number < len(step.file.case):
                raise UserError(
                    f"{step.where}case[{number}]: has no `when`, so the cases after it are"
                    " never reached. Give it one, or move it to the end."
                )
