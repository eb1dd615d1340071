"""A chip game's rules and payouts in words, for a file that gives none.

They are templates, which name every choice, card and role by a blank, so a label set changes them.
A step's id is for the author alone: players read of `the second card`, or `B's choice`.
"""

import ast
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from facedown.rules.state import BOTH, CHANCE, SEAT_NAMES, A, B
from facedown_host.common.wording import capitalised, listed
from facedown_host.formats.gamefile.expand import first_memory
from facedown_host.formats.gamefile.formula_words import FormulaWords
from facedown_host.formats.gamefile.hints import varies
from facedown_host.formats.gamefile.schema import ChipFile
from facedown_host.formats.gamefile.steps import CheckedCase, CheckedStep
from facedown_host.model.chips import ChipRules
from facedown_host.model.formula import Formula, as_typed, as_value, is_number
from facedown_host.model.payouts import Way, few_ways, is_shown_whole, limit_lines, round_starts
from facedown_host.model.text import flatten, literal

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth"),
    *("seventh", "eighth", "ninth", "tenth", "eleventh", "twelfth"),
)
_MOST_WAYS, _MOST_NAMED = 9, 10  # more than these are too many to spell out


class Telling:
    def __init__(
        self,
        file: ChipFile,
        steps: Sequence[CheckedStep],
        facts: Mapping[str, Formula],
        rules: ChipRules,
        templates: Mapping[str, str],
    ) -> None:
        self.file, self.rules, self.templates = file, rules, templates
        self.facts, self.all_steps = facts, steps
        self.steps = [step for step in steps if _may_hold(step.when.given(file.options))]
        self.who = [f"the {{role.{role}}}" for role in rules.roles] or list(SEAT_NAMES)
        keys = (key.partition(".") for key in templates)
        kinds = ("role", "card", "choice")
        self.labels = {name: f"{{{kind}.{name}}}" for kind, _, name in keys if kind in kinds}
        self.labels = dict(zip(file.role_names(), self.who, strict=True)) | self.labels
        # A blank is read in small letters, so one cannot stand for a name that has others.
        self.things = {
            name: f"{{fact.{name}}}" if re.fullmatch("[a-z0-9_]+", name) else literal(name)
            for name in rules.facts
        }
        self.is_one_table = rules.is_one_grid and self.steps[0].has_table

    def whole_rules(self) -> str:
        """Each step with its formulas, unless the payouts can be told more simply at the end."""
        simply, said = self._pays_simply(), [self._opening(), *self._facts()]
        for step in self.steps:
            pays = [] if simply else self._pays(step)
            said += [*self._step(step), *pays, *self._sets(step)]
        return _paragraphs([*said, *simply, *limit_lines(self.rules, self.templates), self._ends()])

    def pays(self, has_rules: bool) -> str:
        """In place of a payout table that would be too large. Otherwise it is empty.

        If the game `has_rules` that explain its outcomes, those can go by their names.
        """
        if self.is_one_table or is_shown_whole(self.rules, self.templates):
            return ""
        named = self._by_reason() if has_rules else []
        return _paragraphs(named or [line for step in self.steps for line in self._pays(step)])

    def card_labels(self) -> dict[str, str]:
        """For the deals whose cards would otherwise be headed alike on the table."""
        keys = {f"{kind}.{step.id}": step for step in self.steps for kind in ("deal", "own")}
        words = {key: self.templates[key] for key in keys if key in self.templates}
        return {
            key: capitalised(re.sub("{[Cc]ard}", self._nth(keys[key], CHANCE) + "{card}", own))
            for key, own in words.items()
            if list(words.values()).count(own) > 1
        }

    # How a round goes.

    def _opening(self) -> str:
        rules, roles, (first, second) = self.rules, self.file.roles, self.rules.start
        said = []
        if rules.rounds:
            rounds = "One round." if rules.rounds == 1 else "{rounds} rounds."
            said.append("Up to {rounds} rounds." if rules.has_ending_move else rounds)
        if first != second:
            said.append(f"A starts with {{start}} {{word.chips}}, and B with {as_typed(second)}.")
        elif first:
            said.append("Start with {start} {word.chips} each.")
        if roles and roles.first == "random":
            said.append(f"Chance picks who is {self.who[A]}, and who is {self.who[B]}.")
        elif roles:
            said.append(f"A is {self.who[A]}, and B is {self.who[B]}.")
        if rules.alternate:
            said.append("You swap after each round.")
        return " ".join(said)

    def _facts(self) -> Iterator[str]:
        for name, value in first_memory(self.file, "").items():
            yield f"{self.things[name]} starts at {value}."
        words = self._words(self.steps[-1], A)
        for name, formula in self.facts.items():
            yield f"{self.things[name]} is {words.value(formula.given(self.file.options))}."

    def _step(self, step: CheckedStep) -> Iterator[str]:
        words, options = self._words(step, A, as_you=True), self.file.options
        said = self._deal(step, words) if step.mover == CHANCE else self._choice(step)
        if not isinstance(when := step.when.given(options), ast.Constant):
            said = f"if {words.test(when)}, {said}"
        yield said
        movers = (A, B) if step.mover == BOTH else (step.mover,)
        allowed = {role: self._allowed(step, role) for role in movers if step.allow}
        if len(set(allowed.values())) == 1:
            yield allowed[movers[0]]
        else:
            yield from (f"for {self.who[role]}, {own}" for role, own in allowed.items() if own)

    def _sets(self, step: CheckedStep) -> Iterator[str]:
        words = self._words(step, B if step.mover == B else A)
        for name, formula in step.set.items():
            value = words.value(formula.given(self.file.options))
            yield f"then {self.things[name]} becomes {value}."

    def _choice(self, step: CheckedStep) -> str:
        offers = [self._one_of(ids, "choice") for ids in step.choices]
        if step.mover != BOTH:
            said = f"{self.who[step.mover]} openly chooses {offers[step.mover]}."
        elif offers[A] == offers[B]:
            said = f"you both choose in secret: {offers[A]}."
        else:
            a, b = (f"{self.who[role]} chooses {offers[role]}" for role in (A, B))
            said = f"in secret, {a}, and {b}."
        return f"{said} A choice can be made only once in the game." if step.file.once else said

    def _allowed(self, step: CheckedStep, role: int) -> str:
        assert step.allow
        test = step.allow.given(self._known(step, role))
        if isinstance(test, ast.Constant):
            return ""
        words = self._words(step, role, as_you=step.mover == BOTH, mine="it")
        return f"a choice is allowed only if {words.test(test)}."

    def _deal(self, step: CheckedStep, words: FormulaWords) -> str:
        file, deck = step.file, Counter(step.file.deal)
        card = self._nth(step, CHANCE) + "{word.card}"
        if step.counts:
            counts = {c: words.value(n.given(self.file.options), 3) for c, n in step.counts.items()}
            cards = "the deck has " + listed(f"{n} of {{card.{c}}}" for c, n in counts.items())
        elif len(set(deck.values())) == 1:
            cards = self._one_of(list(deck), "card") + (", equally likely" if len(deck) > 1 else "")
        else:
            cards = listed((f"{{card.{c}}} ({n} in {deck.total()})" for c, n in deck.items()), "or")
        if step.is_pair:
            said = f"you each get a private {card}: {cards}."
            if not file.independent:
                said += " You draw from one deck."
        elif step.owner is not None:
            said = f"a {card} is dealt that only {self.who[step.owner]} sees: {cards}."
        else:
            said = f"a {card} is dealt face {'up' if file.to == 'table' else 'down'}: {cards}."
        return f"{said} What is dealt stays out of the deck." if file.once else said

    def _one_of(self, ids: Sequence[str], kind: str) -> str:
        if len(ids) > 3 and all(map(is_number, ids)):
            first, second, *_, last = numbers = list(map(int, ids))
            if first < second and numbers == list(range(first, last + 1, second - first)):
                steps = f", in steps of {second - first}" if second - first > 1 else ""
                return f"{first} to {last}{steps}"
        if len(ids) > _MOST_NAMED:
            return f"one of {len(ids)}"
        return listed([f"{{{kind}.{name}}}" for name in ids] or [""], "or")

    def _ends(self) -> str:
        ends = {
            "at_least": "someone holds {at_least} or more",
            "at_most": "someone is down to {at_most}",
            "bank_at_most": "the {word.dealer} is down to {bank_at_most}",
        }
        causes = [ends[name] for name, value in self.file.ends if value is not None]
        said = [f"The game ends when {', or '.join(causes)}."] if causes else []
        if self.file.go_on:
            said.append("After each round, the chance of another is {continue}.")
        return " ".join(said)

    # What it pays.

    def _pays_simply(self) -> list[str]:
        first, *later = round_starts(self.rules)
        is_fixed = not (later or self.rules.depends_on_earlier_rounds)
        if is_fixed and (ways := few_ways(first, _MOST_WAYS)):
            heading = ["By what happens, in that order:"] if len(self.steps) > 1 else []
            return [*heading, *map(self._way, ways)]
        if self.is_one_table and not self.rules.has_ending_move:
            return ["The payout table shows what each pair of choices earns."]
        return ["{about.pays}"] if self.templates["about.pays"] else []  # the author's own

    def _way(self, way: Way) -> str:
        events, (a, b) = [], map(as_typed, way.paid)
        ending = " The game ends." if way.ends_game else ""
        for state, move in way.turns:
            kind, verb = ("card", "has") if state.actor == CHANCE else ("choice", "picks")
            labels = [f"{{{kind}.{name}}}" for name in move]
            if len(move) == 1:
                events += labels
            elif move[A] == move[B]:
                events.append(f"both {labels[A]}")
            elif self.rules.is_one_grid and self.rules.players_alike:
                return f"{labels[A]} against {labels[B]} gets {a}.{ending}"
            else:
                events.append(" and ".join(f"{self.who[r]} {verb} {labels[r]}" for r in (A, B)))
        paid = f"{a} each" if a == b else f"{self.who[A]} gets {a}, and {self.who[B]} gets {b}"
        return f"{', '.join(events)}: {paid}.{ending}"

    def _pays(self, step: CheckedStep) -> list[str]:
        """Told once if it reads the same for both players, and otherwise once for each."""
        for gets in ("you get", "you each get") if step.mover >= BOTH else ("you each get",):
            lines, other = (self._role_pays(step, role, gets) for role in (A, B))
            if lines == other:
                break
        else:
            lines = [own for r in (A, B) for own in self._role_pays(step, r, f"{self.who[r]} gets")]
        lines = [*self._table(step), *lines]
        if lines and not isinstance(step.when.given(self.file.options), ast.Constant):
            lines.insert(0, f"if it comes to {self._words(step, A).variables[step.names[0]]}:")
        return lines

    def _role_pays(self, step: CheckedStep, role: int, gets: str) -> list[str]:
        words, known = self._words(step, role, as_you=gets == "you get"), self._known(step, role)

        def paid(formula: Formula | None, effects: str = "") -> str:
            if not formula:
                return f"{gets} {'what is listed' if step.has_table else 0}{effects}."
            return f"{gets} {words.value(formula.given(known), bool(effects))}{effects}."

        outcomes: list[tuple[str, str]] = []  # each one's condition, and what follows from it
        for case in step.cases:
            outcome = paid(case.pay or step.pay, self._effects(case))
            if not isinstance(test := case.when.given(known), ast.Constant):
                outcomes.append((f"if {words.test(test)}, ", outcome))
            elif test.value:
                break
        else:
            outcome = paid(step.pay)
        while outcomes and outcomes[-1][1] == outcome:  # these come to the same as the last
            outcomes.pop()
        if outcomes or step.pay or outcome != paid(None):
            outcomes.append(("", outcome))
        lines = [condition + result for condition, result in outcomes]
        lines[1:] = [f"otherwise, {line}" for line in lines[1:]]
        if step.cost and step.mover in (role, BOTH):
            lines.insert(0, f"{gets.replace('get', 'pay')} {words.value(step.cost.given(known))}.")
        return lines

    def _by_reason(self) -> list[str]:
        """Nothing, unless each payout goes with one reason that the author put in fixed words."""
        costs, amounts, text = [], dict[str, str](), flatten(self.file.text)
        for step in self.steps:
            if step.pay or step.has_table or (step.cost and step.mover != BOTH):
                return []
            words, known = self._words(step, A, as_you=True), self.file.options
            costs += [f"you pay {words.value(step.cost.given(known))}."] if step.cost else []
            for case, pay in ((case.file, case.pay) for case in step.cases if case.pay):
                said = text.get(f"reason.{case.id}") or case.say
                if not said or varies(said) or "role" in pay.used:
                    return []
                amount = words.value(pay.given(known))
                if amounts.setdefault(case.id, amount) != amount:
                    return []
        return costs + [f"{{reason.{name}}}: you get {amount}." for name, amount in amounts.items()]

    def _effects(self, case: CheckedCase) -> str:
        shown = next((step for step in self.steps if step.id == case.file.show), None)
        effects = [f"the {self._nth(shown, CHANCE)}{{word.card}} is shown"] if shown else []
        if case.file.then:
            effects.append(f"the {'game' if case.file.then == 'end' else 'round'} ends")
        return "".join(f", and {effect}" for effect in effects)

    def _table(self, step: CheckedStep) -> Iterator[str]:
        if table := step.file.by_total:
            for total, each, bonus in zip(table.total, table.each, table.bonus, strict=True):
                extra = f", and {as_typed(bonus)} more for the higher choice" if bonus else ""
                yield f"A total of {total}: {as_typed(each)} each{extra}."
        for row, cells in (step.file.grid or {}).items():
            for column, (a, b) in zip(step.choices[B], cells, strict=True):
                played = f"{self.who[A]} picks {{choice.{row}}} and {self.who[B]} picks"
                yield f"{played} {{choice.{column}}}: they get {as_typed(a)} and {as_typed(b)}."

    # What a formula's variables are called.

    def _known(self, step: CheckedStep, role: int) -> dict[str, Any]:
        known: dict[str, Any] = {
            **self.file.options,
            "role": as_value(self.file.role_names()[role]),
        }
        for seat, names in ((role, ("mine", "ab"[role])), (1 - role, ("theirs", "ab"[1 - role]))):
            if not step.is_pair and step.mover != seat:
                known |= dict.fromkeys(names)
        return known

    def _words(
        self, current: CheckedStep, role: int, as_you: bool = False, mine: str = ""
    ) -> FormulaWords:
        whose = [f"{who}'s" for who in self.who]
        own = ["your", "their"] if as_you else [whose[role], whose[1 - role]]
        owners = {"mine": own[0], "theirs": own[1], "a": whose[A], "b": whose[B]}
        seats = {"mine": role, "theirs": 1 - role, "a": A, "b": B}
        names = {"round": "the round's number"} | self.things
        for step in self.all_steps:
            is_deal = step.mover == CHANCE
            noun = "{word.card}" if is_deal else "choice"
            for side, seat in seats.items():
                words = f"{owners[side]} {self._nth(step, CHANCE if is_deal else seat)}{noun}"
                names[f"{step.id}.{side}"] = words
                if step is current:
                    names[side] = words
            owner = "the" if step.mover >= BOTH else whose[step.mover]
            names[step.id] = f"{owner} {self._nth(step, step.mover)}{noun}"
        return FormulaWords(names | ({"mine": mine} if mine else {}), self.labels)

    def _nth(self, step: CheckedStep, actor: int) -> str:
        """Which of that role's choices it is, or of the deals. Nothing, if it is the only one."""
        movers = (actor,) if actor == CHANCE else (actor, BOTH)
        own = [other for other in self.steps if other.mover in movers]
        return f"{_ORDINALS[own.index(step)]} " if len(own) > 1 and step in own else ""


def _may_hold(test: ast.expr) -> bool:
    return not isinstance(test, ast.Constant) or bool(test.value)


def _paragraphs(lines: Sequence[str]) -> str:
    """A line that starts with a blank gets its capital when that is filled."""
    return "\n\n".join(
        "{" + capitalised(line[1:]) if line[0] == "{" else capitalised(line)
        for line in lines
        if line
    )
