"""Works out every formula for every way through a round, so that the device only looks up."""

import itertools
import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from facedown.rules.compiled import GAME_OVER, NEXT_ROUND, ROUND_OVER
from facedown.rules.state import BOTH, CHANCE, A, B
from facedown_host.common.errors import UserError
from facedown_host.formats.gamefile.checks import RESERVED, check_names, check_settings, check_steps
from facedown_host.formats.gamefile.hints import file_hints
from facedown_host.formats.gamefile.ranges import fill_ranges
from facedown_host.formats.gamefile.schema import SETTINGS, ChipFile
from facedown_host.formats.gamefile.secrets import alternatives, leak
from facedown_host.formats.gamefile.steps import CheckedStep, RoleMove
from facedown_host.model.chips import ChipRules, Ends, GoOn, Node, Row, Step
from facedown_host.model.formula import Formula, NotMadeYet, Values, as_value
from facedown_host.model.limits import MAX_ROUNDS, MAX_ROWS

_FILLER = Row(0, 0, -1, -1, 0, ROUND_OVER)  # for a move that cannot be made


class _Point(NamedTuple):
    """How a round has gone so far."""

    known: list[dict[str, Any]]  # for each role: the round, the options, the memory and the moves
    dealt: int = 0  # one bit for each step that has dealt
    shown: int = 0  # and for each whose cards are face up


def compile_rules(
    file: ChipFile, source: str
) -> tuple[ChipRules, list[CheckedStep], dict[str, Formula]]:
    """With the steps and facts as they were read, whose formulas can be put into words."""
    check_settings(file, source)
    fill_ranges(file, source)
    expansion = _Expansion(file, source)
    entry, nodes = expansion.run()
    if refusal := leak(expansion.steps, nodes):
        expansion = _Expansion(file, source)
        expansion.join(alternatives(expansion.steps), refusal)
        entry, nodes = expansion.run()
        if refusal := leak(expansion.steps, nodes):
            raise refusal
    roles, go_on = file.roles, None
    role_draws = []
    if roles and roles.first == "random":
        # A transcript names who goes first if roles take turns, and else the role that A keeps.
        role_draws = ["A", "B"] if roles.alternate else roles.names
    if chance := file.go_on:
        go_on = GoOn(chance.numerator, chance.denominator - chance.numerator, expansion.last_round)
    rules = ChipRules(
        rounds=0 if go_on else file.rounds or 0,
        go_on=go_on,
        **{name: getattr(file, name) for name in SETTINGS},
        ends=Ends(**dict(file.ends)),
        roles=roles.names if roles else [],
        role_draws=role_draws,
        alternate=bool(roles and roles.alternate),
        facts=[*file.memory, *file.facts],
        steps=expansion.compiled_steps(),
        reasons=expansion.reasons,
        entry=entry,
        nodes=nodes,
    )
    hints = file_hints(file, expansion.steps, rules, source)
    return replace(rules, hints=hints), expansion.steps, expansion.facts


def first_memory(file: ChipFile, source: str) -> dict[str, int]:
    """What the memory holds in round 1. Each value may be a formula of the options."""
    return {
        name: _whole(Formula(text, f"{source}: memory.{name}", file.options, ()), file.options)
        for name, text in file.memory.items()
    }


class _Expansion:
    """Builds a node for each point at which somebody moves, with a row for each move there."""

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
        check_names(file, self.steps, self.ids, source)
        check_steps(file, self.steps, source)

        self.first_memory = first_memory(file, source)
        names = list(self._opening(1, self.first_memory).known[A])
        self.facts = {
            name: Formula(text, f"{source}: facts.{name}", self._public(names), self.ids)
            for name, text in file.facts.items()
        }
        names += self.facts
        # Before each step: the variables that have their values by then.
        earlier = [
            [name for name in names if not any(name in later.names for later in self.steps[place:])]
            for place in range(len(self.steps))
        ]
        read = [
            step.read_formulas(names, known, self.ids)
            for step, known in zip(self.steps, earlier, strict=True)
        ]
        formulas = [*self.facts.values(), *itertools.chain(*read)]
        self.needed = [
            self._needed(known, itertools.chain(*read[place:]))
            for place, known in enumerate(earlier)
        ]
        for formula in formulas:
            if shared := formula.used & set(RESERVED) & (choices | cards):
                raise formula.error(
                    f"uses {min(shared)}, which means something else in a formula. For the choice"
                    f" or card, write '{min(shared)}' in quotes; otherwise give it another id."
                )
        by_round = [formula for formula in formulas if "round" in formula.used]
        if by_round and not (file.rounds or file.go_on):
            raise by_round[0].error("uses round, so the file must say how many: add rounds = N.")
        self.last_round = file.rounds or MAX_ROUNDS
        self.distinct_rounds = self.last_round if by_round else 1

        cases = [case.file for step in self.steps for case in step.cases]
        self.reasons = list(dict.fromkeys(case.id for case in cases))
        self.nodes: dict[Node, int] = {}  # equal nodes are stored once
        self.built: dict[tuple[Any, ...], int] = {}  # by all that a node depends on
        self.joined: dict[int, int] = {}
        self.rows_left = MAX_ROWS
        if (rows := self._fewest_rows()) > MAX_ROWS:  # refuse before working any of them out
            self._count(rows)
        # With memory: each way to open a round, as its number and the memory, and their places.
        self.openings: list[tuple[int, dict[str, int]]] = []
        self.opening_places: dict[tuple[int, ...], int] = {}

    def join(self, firsts: dict[int, int], refusal: UserError) -> None:
        """Play each run of alternative deals as its first, with the cards of them all."""
        self.joined, self.refusal = firsts, refusal

    def compiled_steps(self) -> list[Step]:
        steps = [step.compiled(self.file.options, self.ids) for step in self.steps]
        for place in set(self.joined.values()):
            draws = [(cards, 1) for cards in self._moves(place)]
            steps[place] = replace(steps[place], draws=draws, counts=None)  # type: ignore[arg-type]
        return steps

    def run(self) -> tuple[list[int], list[Node]]:
        """Each round's first node, the last of which serves all later rounds; and the nodes."""
        if self.file.memory:
            return self._with_memory()
        entry = [self._first_node(number + 1, {}) for number in range(self.distinct_rounds)]
        while len(entry) > 1 and entry[-1] == entry[-2]:
            entry.pop()
        return entry, list(self.nodes)

    def _with_memory(self) -> tuple[list[int], list[Node]]:
        """In a game with memory, a round's last row says how the next opens."""
        self._next_round(1, self.first_memory)
        # Working out one round adds the openings that it leads to, so the list grows meanwhile.
        firsts = [self._first_node(*opening) for opening in self.openings]

        def linked(row: Row) -> Row:
            if row.following > NEXT_ROUND:
                return row
            return row._replace(following=NEXT_ROUND - firsts[NEXT_ROUND - row.following])

        return firsts[:1], [
            node._replace(rows=tuple(map(linked, node.rows))) for node in self.nodes
        ]

    def _needed(self, names: list[str], to_come: Iterable[Formula]) -> list[str]:
        """Those of `names` on which the rest of the round depends.

        Ways that agree in these share their nodes, so an offer that was refused costs nothing more.
        """
        used = {name.split(".")[0] for one in (*self.facts.values(), *to_come) for name in one.used}
        used |= {"round", *self.file.memory} if self.file.memory else set()
        return [name for name in names if name.split(".")[0] in used and name not in self.facts]

    def _public(self, names: list[str]) -> list[str]:
        """Facts are on the shared screen, so they may not be worked out from a hidden card."""
        hidden = {s.id for s in self.steps if s.mover == CHANCE and s.file.to != "table"}
        return [name for name in names if name.split(".")[0] not in hidden]

    def _opening(self, number: int, memory: Values) -> _Point:
        values = {"round": number, **self.file.options, **memory}
        for step in self.steps:
            values |= step.variables((None, None), A)
        return _Point([values, values])

    def _first_node(self, number: int, memory: Values) -> int:
        node = self._node(0, self._opening(number, memory))
        if node == ROUND_OVER:
            raise UserError(f"{self.source}: step: none applies in round {number}. Check `when`.")
        return node

    def _next_round(self, number: int, values: Values) -> int:
        """Note that round `number` can open with this memory. Returns a stand-in for its node."""
        if number > self.last_round:
            return ROUND_OVER
        memory = {name: values[name] for name in self.file.memory}
        key = (min(number, self.distinct_rounds), *memory.values())
        if self.opening_places.setdefault(key, len(self.openings)) == len(self.openings):
            self.openings.append((number, memory))
        return NEXT_ROUND - self.opening_places[key]

    def _with_facts(self, known: Values) -> dict[str, Any]:
        values = dict(known)
        for name, fact in self.facts.items():
            try:
                values[name] = fact.number(known)
            except NotMadeYet:
                values[name] = None
        return values

    def _face_up(self, values: Values, dealt: int, shown: int) -> dict[str, Any]:
        """`values` without the cards that lie face down, so that reading one is an error."""
        if not (down := dealt & ~shown):
            return dict(values)
        hidden = {s.id for at, s in enumerate(self.steps) if down >> self.joined.get(at, at) & 1}
        return {name: value for name, value in values.items() if name.split(".")[0] not in hidden}

    def _node(self, after: int, point: _Point) -> int:
        """Build the node for the first step from `after` on that applies, and return its place."""
        known = point.known[A]
        key = after, point.dealt, point.shown, *(known[name] for name in self.needed[after])
        if key not in self.built:
            values = self._with_facts(known)
            places = range(after, len(self.steps))
            place = next((at for at in places if self.steps[at].when.value(values)), None)
            self.built[key] = ROUND_OVER if place is None else self._build(place, point, values)
        return self.built[key]

    def _build(self, place: int, point: _Point, values: Values) -> int:
        step, played_as = self.steps[place], self.joined.get(place, place)
        if point.dealt >> played_as & 1:  # two of the joined deals apply
            raise self.refusal
        moves, weights = self._moves(played_as), tuple[int, ...]()
        self._count(len(moves))
        if step.varies or place in self.joined:
            by_cards: Mapping[Any, int] = step.weights(values)
            weights = tuple(by_cards.get(move, 0) for move in moves)
        a, b = self._barred(step, point, A), self._barred(step, point, B)
        rows = tuple(
            self._row(place, move, point)
            if weight and move[0] not in a and move[-1] not in b
            else _FILLER
            for move, weight in zip(moves, weights or itertools.repeat(1), strict=False)
        )
        barred = sum(1 << at for at in a.values()), sum(1 << at for at in b.values())
        facts = tuple(values[name] for name in [*self.file.memory, *self.facts])
        return self.nodes.setdefault(Node(played_as, facts, rows, barred, weights), len(self.nodes))

    def _moves(self, place: int) -> list[RoleMove]:
        places = [at for at, first in self.joined.items() if first == place] or [place]
        return list(dict.fromkeys(move for at in places for move in self.steps[at].moves()))

    def _fewest_rows(self) -> int:
        """Those of the opening steps, as far as every round is sure to make each move."""
        rows, sizes = 0, dict[str, int]()
        for place, step in enumerate(self.steps):
            if "when" in step.file.model_fields_set:
                break
            size = len(step.draws) or math.prod(len(own) or 1 for own in step.choices)
            ways = math.prod(sizes.get(name, 1) for name in self.needed[place])
            is_by_round = "round" in self.needed[place] and not self.file.memory
            rows += size * ways * (self.distinct_rounds if is_by_round else 1)
            sizes[step.names[0]] = size
            if step.allow or step.varies or any(case.then for case in step.file.case):
                break
        return rows

    def _count(self, rows: int) -> None:
        self.rows_left -= rows
        if self.rows_left < 0:
            advice = ", or keep [memory] to fewer values" if self.file.memory else ""
            raise UserError(
                f"{self.source}: the game has over {MAX_ROWS:,} outcomes to work out."
                f" Use fewer steps, choices or cards{advice}."
            )

    def _barred(self, step: CheckedStep, point: _Point, role: int) -> dict[str | None, int]:
        """The choices that `allow` rules out for a role, each with its place."""
        if not step.allow:
            return {}
        values = self._face_up(self._with_facts(point.known[role]), point.dealt, point.shown)
        values["role"] = as_value(self.roles[role])
        return {
            name: place
            for place, name in enumerate(step.choices[role])
            if not step.allow.value(values | {"mine": as_value(name)})
        }

    def _row(self, place: int, move: RoleMove, point: _Point) -> Row:
        step = self.steps[place]
        known = [point.known[role] | step.variables(move, role) for role in (A, B)]
        sides = [name and as_value(name) for name in move] if len(move) == 2 else [None, None]
        pays, reasons, cases, values = [], [], [], [self._with_facts(own) for own in known]
        for role, own in enumerate(values):
            own.update(a=sides[A], b=sides[B], role=as_value(self.roles[role]))
            own.update(mine=sides[role], theirs=sides[1 - role])
            case = next((case for case in step.cases if case.when.value(own)), None)
            own_pay = case and case.pay
            pays.append(own_pay.number(own) if own_pay else step.table_pay(move, role, own))
            reasons.append(self.reasons.index(case.file.id) if case else -1)
            cases += [case.file] if case else []

        dealt, shown, at_end = point.dealt, 0, 0
        if step.mover == CHANCE:
            dealt |= 1 << self.joined.get(place, place)
        for at, deal in enumerate(self.steps if dealt else ()):
            if bit := dealt & 1 << self.joined.get(at, at):
                if deal.file.to == "table" or any(case.show == deal.id for case in cases):
                    shown |= bit
                if shown & bit or deal.is_turned_up_at_end:
                    at_end |= bit
        endings = {case.then for case in cases}
        is_last = place == len(self.steps) - 1 or "next round" in endings
        if step.set and "end" not in endings:
            own = values[step.mover if step.mover < BOTH else A]
            seen = self._face_up(own, dealt, point.shown | (at_end if is_last else shown))
            changes = {name: _whole(formula, seen) for name, formula in step.set.items()}
            known = [own | changes for own in known]

        following = GAME_OVER if "end" in endings else ROUND_OVER
        if following == ROUND_OVER and not is_last:
            following = self._node(place + 1, _Point(known, dealt, point.shown | shown))
        if following == ROUND_OVER and self.file.memory:
            following = self._next_round(known[A]["round"] + 1, known[A])
        return Row(
            pays[A], pays[B], reasons[A], reasons[B], at_end if following < 0 else shown, following
        )


def _whole(formula: Formula, values: Values) -> int:
    number = formula.number(values)
    if not isinstance(number, int):
        raise formula.error(f"comes to {number}, and memory holds whole numbers. Divide with //.")
    return number
