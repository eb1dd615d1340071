"""Works out every formula for every way through a round, so that the device only looks up."""

from typing import Any

from facedown.rules.compiled import GAME_OVER, ROUND_OVER
from facedown.rules.state import CHANCE
from facedown_host.common.errors import UserError
from facedown_host.formats.gamefile.schema import ChipFile, Decision
from facedown_host.formats.gamefile.steps import CheckedStep, RoleMove
from facedown_host.model.chips import ChipRules, Ends, Node, Row
from facedown_host.model.formula import Formula, as_value
from facedown_host.model.limits import MAX_ROWS

_RESERVED = ("mine", "theirs", "a", "b", "role", "round", "roles")
# The moves so far in a round, by the step's place.
History = dict[int, RoleMove]


def compile_rules(file: ChipFile, source: str) -> ChipRules:
    _check_limits(file, source)
    expansion = _Expansion(file, source)
    roles = file.roles
    role_draws = []
    if roles and roles.first == "random":
        # A transcript names who goes first if roles take turns, and else the role that A keeps.
        role_draws = ["A", "B"] if roles.alternate else roles.names
    return ChipRules(
        rounds=file.rounds or 0,
        less_is_better=file.less_is_better,
        cooperative=file.cooperative,
        start=file.start,
        floor=file.floor,
        cap=file.cap,
        bank=file.bank,
        ends=Ends(**dict(file.ends)),
        roles=roles.names if roles else [],
        role_draws=role_draws,
        alternate=bool(roles and roles.alternate),
        facts=list(file.facts),
        from_bank=_from_bank(file, source),
        steps=[step.compiled(file.options, expansion.ids) for step in expansion.steps],
        reasons=expansion.reasons,
        entry=expansion.entry(),
        nodes=list(expansion.nodes),
    )


def _from_bank(file: ChipFile, source: str) -> list[str]:
    if file.from_bank is None:
        return ["stake"] if file.bank is not None and "stake" in file.facts else []
    if file.from_bank and file.bank is None:
        raise UserError(f"{source}: from_bank: there is no bank. Add bank = 12, say.")
    if stray := [name for name in file.from_bank if name not in file.facts]:
        raise UserError(f"{source}: from_bank: {stray[0]} is not one of the game's [facts].")
    return file.from_bank


def _check_limits(file: ChipFile, source: str) -> None:
    if file.floor is not None and min(file.start) < file.floor:
        raise UserError(f"{source}: start: is below the floor. Raise it, or lower the floor.")
    if file.cap is not None and max(file.start) > file.cap:
        raise UserError(f"{source}: start: is above the cap. Lower it, or raise the cap.")
    if file.ends.bank_at_most is not None and file.bank is None:
        raise UserError(f"{source}: ends.bank_at_most: there is no bank. Add bank = 12, say.")
    if file.step and (stray := file.model_fields_set & set(Decision.model_fields)):
        raise UserError(f"{source}: {min(stray)}: this game has steps. Move it into a [[step]].")


class _Expansion:
    def __init__(self, file: ChipFile, source: str) -> None:
        self.file, self.source = file, source
        self.roles = file.role_names()
        self.steps = [
            CheckedStep(step, f"{source}: step[{n}]." if file.step else f"{source}: ", self.roles)
            for n, step in enumerate(file.steps(), 1)
        ]
        choices = {name for step in self.steps for own in step.choices for name in own}
        cards = {card for step in self.steps for card in step.file.deal or ()}
        self.ids = sorted(choices | cards | set(self.roles))
        if file.cooperative is not None and file.cooperative not in choices:
            raise UserError(f"{source}: cooperative: should be one of the game's choices.")
        self._check_names()

        names = list(self._variables({}, 0, 1))
        self.facts = {
            name: Formula(text, f"{source}: facts.{name}", self._public(names), self.ids)
            for name, text in file.facts.items()
        }
        formulas = list(self.facts.values())
        for step in self.steps:
            formulas += step.read_formulas([*names, *self.facts], self.ids)
        for formula in formulas:
            if shared := formula.used & set(_RESERVED) & (choices | cards):
                raise formula.error(
                    f"uses {min(shared)}, which means something else in a formula. For the choice"
                    f" or card, write '{min(shared)}' in quotes; otherwise give it another id."
                )
        by_round = [formula for formula in formulas if "round" in formula.used]
        if by_round and not file.rounds:
            raise by_round[0].error("uses round, so the file must say how many: add rounds = N.")
        self.distinct_rounds = file.rounds if by_round and file.rounds else 1

        cases = [case.file for step in self.steps for case in step.cases]
        self.reasons = list(dict.fromkeys(case.id for case in cases))
        self.nodes: dict[Node, int] = {}  # equal nodes are stored once
        self.rows_left = MAX_ROWS

    def entry(self) -> list[int]:
        """Each round's first node. The last one serves all later rounds too."""
        entry = [self._node(0, {}, number + 1) for number in range(self.distinct_rounds)]
        if ROUND_OVER in entry:
            number = entry.index(ROUND_OVER) + 1
            raise UserError(f"{self.source}: step: none applies in round {number}. Check `when`.")
        while len(entry) > 1 and entry[-1] == entry[-2]:
            entry.pop()
        return entry

    def _check_names(self) -> None:
        if all(step.mover == CHANCE for step in self.steps):
            raise UserError(f"{self.source}: step: nobody ever chooses. Add a step with choices.")
        taken = {*_RESERVED, *(self.ids if self.file.step else ())}
        for name in [*(step.id for step in self.steps), *self.file.options, *self.file.facts]:
            if name in taken or (name in self.ids and name != "choose"):
                raise UserError(f"{self.source}: {name}: this name is already in use. Rename it.")
            taken.add(name)
        deals = [step.id for step in self.steps if step.mover == CHANCE]
        for step in self.steps:
            for number, case in enumerate(step.file.case, 1):
                if case.show is not None and case.show not in deals:
                    raise UserError(f"{step.where}case[{number}].show: should be a deal's id.")
                if "when" not in case.model_fields_set and number < len(step.file.case):
                    raise UserError(
                        f"{step.where}case[{number}]: has no `when`, so the cases after it are"
                        " never reached. Give it one, or move it to the end."
                    )

    def _public(self, names: list[str]) -> list[str]:
        """Facts are on the shared screen, so they may not be worked out from a hidden card."""
        hidden = {s.id for s in self.steps if s.mover == CHANCE and s.file.to != "table"}
        return [name for name in names if name.split(".")[0] not in hidden]

    def _variables(self, history: History, role: int, number: int) -> dict[str, Any]:
        values: dict[str, Any] = {"round": number, **self.file.options}
        for place, step in enumerate(self.steps):
            move = [name and as_value(name) for name in history.get(place, (None, None))]
            if step.is_pair:
                values[f"{step.id}.mine"], values[f"{step.id}.theirs"] = move[role], move[1 - role]
            else:
                values[step.id] = next((part for part in move if part is not None), None)
        return values

    def _with_facts(self, history: History, role: int, number: int) -> dict[str, Any]:
        values = self._variables(history, role, number)
        return values | {name: fact.number(values) for name, fact in self.facts.items()}

    def _node(self, after: int, history: History, number: int) -> int:
        """Build the node for the first step from `after` on that applies, and return its place."""
        values = self._with_facts(history, 0, number)
        for place, step in list(enumerate(self.steps))[after:]:
            if step.when.value(values):
                rows = tuple(self._row(place, history | {place: m}, number) for m in step.moves())
                facts = tuple(values[name] for name in self.facts)
                return self.nodes.setdefault(Node(place, facts, rows), len(self.nodes))
        return ROUND_OVER

    def _row(self, place: int, history: History, number: int) -> Row:
        self.rows_left -= 1
        if self.rows_left < 0:
            raise UserError(
                f"{self.source}: the game has over {MAX_ROWS:,} ways through its rounds."
                " Use fewer steps, choices or cards."
            )
        step, move = self.steps[place], history[place]
        sides = [name and as_value(name) for name in move] if len(move) == 2 else [None, None]
        pays, reasons, cases = [], [], []
        for role in (0, 1):
            values = self._with_facts(history, role, number)
            values.update(a=sides[0], b=sides[1], role=as_value(self.roles[role]))
            values.update(mine=sides[role], theirs=sides[1 - role])
            case = next((case for case in step.cases if case.when.value(values)), None)
            own_pay = case and case.pay
            pays.append(own_pay.number(values) if own_pay else step.table_pay(move, role, values))
            reasons.append(self.reasons.index(case.file.id) if case else -1)
            cases += [case.file] if case else []

        endings = {case.then for case in cases}
        if "end" in endings:
            following = GAME_OVER
        elif "next round" in endings:
            following = ROUND_OVER
        else:
            following = self._node(place + 1, history, number)
        # The table's card is turned up at once, and the dealer's when the round is over.
        face_up = ("table", "dealer") if following < 0 else ("table",)
        shown = sum(
            1 << done
            for done in history
            if (deal := self.steps[done]).mover == CHANCE
            and (deal.file.to in face_up or any(case.show == deal.id for case in cases))
        )
        return Row(pays[0], pays[1], reasons[0], reasons[1], shown, following)
