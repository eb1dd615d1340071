"""Every decision of some plays, sorted by the question that it answered."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from facedown.rules.state import State
from facedown_host.analysis.advice import Advice
from facedown_host.analysis.words import is_amount
from facedown_host.common.wording import capitalised
from facedown_host.model.game import Game
from facedown_host.study.debrief import sights
from facedown_host.study.debrief.sights import Sight
from facedown_host.study.debrief.slide import quoted
from facedown_host.study.log.decisions import Decision
from facedown_host.study.log.plays import Play

Mix = dict[str, Fraction]  # each choice's share
_MOST_NAMES = 10  # of choices that a chart can show one by one


@dataclass(frozen=True, eq=False)
class Moment:
    """A position in which somebody had to choose. Many plays share one."""

    step: str
    role: int
    seat: int
    state: State | None  # None if the log cannot be replayed
    given: tuple[tuple[str, str], ...]
    sights: tuple[Sight, ...]
    theory: Mix | None
    is_disputed: bool  # whether another of theory's answers does otherwise here


class Answer(NamedTuple):
    moment: Moment
    choice: str
    person: object
    play: int  # its place among the plays
    nth: int  # how many of those this person has had, with this one
    round: int
    before: str  # their partner's choice at this step in the round before, if any
    gained: float  # from then until the end of the play


@dataclass(eq=False)
class Question:
    """A step of the round, for one role, or for both if they face the same problem."""

    game: Game
    step: str
    roles: tuple[int, ...]
    answers: list[Answer] = field(default_factory=list)

    @property
    def choices(self) -> tuple[str, ...]:
        """Empty if they depend on the cards that a player holds."""
        return self.game.rules.decisions[self.step][self.roles[0]]

    def label(self, choice: str) -> str:
        return self.game.text.get(f"choice.{choice}", choice)

    def quoted(self, choice: str) -> str:
        return quoted(self.label(choice))

    @cached_property
    def is_amount(self) -> bool:
        """Whether to speak of averages. A few labelled numbers are shown by their labels."""
        are_bare = all(self.label(choice) == choice for choice in self.choices)
        are_numbers = all(map(is_amount, self.choices))
        return are_numbers and len(self.choices) > (2 if are_bare else _MOST_NAMES)

    @cached_property
    def topic(self) -> str:
        """`The Proposer: Offer how many?`"""
        text, role, steps = self.game.text, self.roles[0], self.game.rules.decisions
        asked = text.get(f"step.{self.step}.{'ab'[role]}") or text.get(f"step.{self.step}")
        own = [step for step, offers in steps.items() if offers[role]]
        if not asked and len(own) > 1:
            asked = f"Decision {own.index(self.step) + 1}"
        who = "" if len(self.roles) > 1 else capitalised(sights.role_name(self.game, role))
        return ": ".join(filter(None, [who, asked])) or "The choice"

    def topic_with(self, aspect: str) -> str:
        """A game's only decision need not be named."""
        is_only = len(self.game.rules.decisions) == 1 and len(self.roles) > 1
        return aspect if is_only else f"{self.topic} · {aspect}"


def person_at(play: Play, seat: int) -> object:
    """Without a pseudonym, all that is known is that a pair keeps its seats."""
    return play.players[seat] or (play.pair, seat)


def role_of(game: Game, decision: Decision) -> int:
    roles = game.rules.roles
    return roles.index(decision.role) if decision.role in roles else decision.seat


def gather(game: Game, plays: Sequence[Play], advice: Advice) -> list[Question]:
    """The questions that were answered, in the order of a round."""
    pooled = [(0, 1)] if game.rules.players_alike else [(0,), (1,)]
    questions = [
        Question(game, step, roles)
        for step, offers in game.rules.decisions.items()
        # Even between players alike, a turn that only one of them takes is that one's own.
        for roles in (pooled if offers[0] == offers[1] else [(0,), (1,)])
    ]
    asked = {(own.step, role): own for own in questions for role in own.roles}
    moments, had = _Moments(game, advice), Counter[object]()
    for place, play in enumerate(plays):
        people = [person_at(play, seat) for seat in (0, 1)]
        had.update(people)
        made = {(row.round, row.step, row.seat): row.choice for row in play.decisions}
        for row in play.decisions:
            moment, person = moments.of(row, play.decisions), people[row.seat]
            before = made.get((row.round - 1, row.step, 1 - row.seat), "")
            held = row.state.chips[row.seat] if row.state else (row.chips or 0) - (row.payout or 0)
            gained = float((play.scores[row.seat] or 0) - held)
            answer = Answer(
                moment, row.choice, person, place, had[person], row.round, before, gained
            )
            asked[moment.step, moment.role].answers.append(answer)
    return [question for question in questions if question.answers]


class _Moments:
    """Words each position, and asks theory about it, only once."""

    def __init__(self, game: Game, advice: Advice) -> None:
        self.game, self.advice = game, advice
        self.steps = list(game.rules.decisions)
        self.known: dict[object, Moment] = {}

    def of(self, row: Decision, rows: Sequence[Decision]) -> Moment:
        game, advice, state, seat = self.game, self.advice, row.state, row.seat
        key = row.step, seat, state.key() if state else sights.seen_at(game, row, rows)
        if key not in self.known:
            step, role = self.steps[row.step - 1], role_of(game, row)
            seen = sights.seen_at(game, row, rows)
            shown = tuple(sights.sights_of(game, seen, seat, role))
            if state and game.rules.has_memory:
                shown += tuple(sights.remembered(game, state))
            theory = advice.mix(state, seat) if state else advice.mix_at(step, role)
            is_disputed = advice.several and not (state and advice.agrees(state, seat))
            given = sights.as_given(seen, role != seat)
            self.known[key] = Moment(step, role, seat, state, given, shown, theory, is_disputed)
        return self.known[key]


def counts_of(answers: Iterable[Answer]) -> Counter[str]:
    return Counter(answer.choice for answer in answers)


def theory_for(answers: Sequence[Answer]) -> Mix | None:
    """What theory would have done in those very positions, wherever it has an answer."""
    mix: Mix = {}
    for moment, times in Counter(answer.moment for answer in answers).items():
        for choice, share in (moment.theory or {}).items():
            mix[choice] = mix.get(choice, 0) + share * times
    known = sum(mix.values())
    return {choice: share / known for choice, share in mix.items()} or None


def mean_of(weights: Mix | Counter[str]) -> float:
    """Of choices that are amounts."""
    total = sum(int(choice) * weight for choice, weight in weights.items())
    return float(total / sum(weights.values()))
