"""Slides on what would have earned most against this very class.

Each choice is tried in each position that the class met, and the rest of the round is played as
the class played it. Where a round changes the next, that would mislead, and so would a guess at
Trilemma's hands. There the slide shows what those who made each choice really went on to earn.
"""

import itertools
import math
import statistics
from collections import Counter
from collections.abc import Iterator, Sequence

from facedown.rules.state import BOTH, CHANCE, NOBODY, State
from facedown_host.charts.axes import figure
from facedown_host.charts.grid import Grid
from facedown_host.charts.series import Columns, Series
from facedown_host.common.wording import capitalised
from facedown_host.study.debrief.answers import Answer, Moment, Question
from facedown_host.study.debrief.decisions import ENOUGH, Group, splits
from facedown_host.study.debrief.phrases import few, resting_on
from facedown_host.study.debrief.slide import Slide

Worth = dict[str, float]  # what each choice earns
_MOST_MOVES = 100_000  # tried for one slide: about half a second
_MOST_SIDE = 12


class _TooLarge(Exception):
    pass


class _Class:
    """The class as one opponent, who plays as its members did after seeing the same things."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.habits: dict[object, Counter[str]] = {}
        for question in questions:
            made = Counter((answer.moment, answer.choice) for answer in question.answers)
            for (moment, choice), times in made.items():
                if moment.state:
                    key = self._situation(moment.state, moment.seat, len(question.roles) > 1)
                    self.habits.setdefault(key, Counter())[choice] += times
        self.pooled = {question.step for question in questions if len(question.roles) > 1}
        self.tried = 0
        self._known: dict[object, float | None] = {}

    @staticmethod
    def _situation(state: State, seat: int, is_pooled: bool) -> object:
        """What the seat has seen, told from its own side."""
        side = -1 if seat else 1
        seen = [
            known[::side] if isinstance(known, tuple) else known for _, known in state.seen(seat)
        ]
        return state.step, is_pooled or seat ^ getattr(state, "first", 0), *seen

    def _choices(self, state: State, seat: int) -> list[tuple[str, int]]:
        habit = self.habits.get(self._situation(state, seat, state.step in self.pooled), Counter())
        legal = set(state.legal_actions(seat))
        return [(choice, times) for choice, times in habit.items() if choice in legal]

    def earns(self, state: State, seat: int, choice: str | None = None) -> float | None:
        """By the end of the round. None if the class never met what would follow."""
        key = state.key(), seat, choice
        if key not in self._known:
            total = weights = 0.0
            for move, weight in self._moves(state, seat, choice):
                self.tried += 1
                if self.tried > _MOST_MOVES:
                    raise _TooLarge
                after = state.child(move)
                is_over = (
                    after.round != state.round or after.actor == NOBODY or not after.seen(seat)
                )
                if (later := 0 if is_over else self.earns(after, seat)) is not None:
                    total += weight * (after.chips[seat] - state.chips[seat] + later)
                    weights += weight
            self._known[key] = total / weights if weights else None
        return self._known[key]

    def _moves(
        self, state: State, seat: int, choice: str | None
    ) -> Iterator[tuple[tuple[str, ...], int]]:
        if state.actor == CHANCE:
            yield from state.chance_outcomes()
            return
        parts = [
            [(choice, 1)] if choice and mover == seat else self._choices(state, mover)
            for mover in state.movers()
        ]
        for move in itertools.product(*parts):
            yield tuple(part for part, _ in move), math.prod(times for _, times in move)

    def worth(self, answers: Sequence[Answer], is_bounded: bool) -> Worth:
        """Each choice's average, over those of these positions in which it could be made.

        Unless a floor, cap or bank bounds the chips, the score makes no difference to a round.
        """
        alike: dict[object, list[Moment]] = {}
        for moment in (answer.moment for answer in answers):
            state = moment.state
            assert state
            key = moment if is_bounded else (state.round, moment.seat, moment.role, _events(state))
            alike.setdefault(key, []).append(moment)
        sums: dict[str, list[tuple[float, int]]] = {}
        for moment, *others in alike.values():
            assert moment.state
            for choice in moment.state.legal_actions(moment.seat):
                if (earned := self.earns(moment.state, moment.seat, choice)) is not None:
                    sums.setdefault(choice, []).append((earned, 1 + len(others)))
        return {c: statistics.fmean(*zip(*own, strict=True)) for c, own in sums.items()}


def _events(state: State) -> object:
    return getattr(state, "events", ())


def reply_slides(questions: Sequence[Question]) -> Iterator[Slide]:
    opponent = _Class(questions)
    for question in questions:
        rules, state = question.game.rules, question.answers[0].moment.state
        is_last = question.step == list(rules.decisions)[-1]
        is_linked = rules.depends_on_earlier_rounds or rules.has_ending_move
        if state and is_last and state.actor != BOTH and not is_linked:
            continue  # the last word of a round owes nothing to the class
        name, groups = next(
            (own for own in splits(question) if question.answers[0].moment.sights),
            ("", [Group("", "", question.answers)]),
        )
        groups = [group for group in groups if group.answers]
        is_bounded = any(limit is not None for limit in (rules.floor, rules.cap, rules.bank))
        try:
            if is_linked or not state:
                raise _TooLarge
            opponent.tried, is_tried = 0, True
            worths = [opponent.worth(group.answers, is_bounded) for group in groups]
        except _TooLarge:
            worths, is_tried = [_went_on_to_earn(group.answers) for group in groups], False
        if any(len(set(worth.values())) > 1 for worth in worths):
            yield _slide(question, name, groups, worths, is_tried)


def _went_on_to_earn(answers: Sequence[Answer]) -> Worth:
    gains: dict[str, list[float]] = {}
    for answer in answers:
        gains.setdefault(answer.choice, []).append(answer.gained)
    return {choice: statistics.fmean(own) for choice, own in gains.items()}


def _best(question: Question, worth: Worth) -> list[str]:
    sign = question.game.rules.sign
    top = max((sign * value for value in worth.values()), default=0)
    return [c for c in question.choices if c in worth and sign * worth[c] > top - 1e-9]


def _doubt(answers: Sequence[Answer], best: list[str], is_tried: bool) -> str:
    """A secret choice is tried against everybody. An open one met only the replies that it got."""
    state, times = answers[0].moment.state, sum(answer.choice in best for answer in answers)
    is_secret = is_tried and state and state.actor == BOTH
    if is_secret or not 0 < times < ENOUGH:
        return ""
    return f", though it was chosen only {'once' if times == 1 else 'twice'}"


def _slide(
    question: Question, name: str, groups: list[Group], worths: list[Worth], is_tried: bool
) -> Slide:
    chips = question.game.text["word.chips"]
    telling = [own for own in zip(groups, worths, strict=True) if len(set(own[1].values())) > 1]
    group, worth = max(telling, key=lambda own: len(own[0].answers))
    best = _best(question, worth)
    choices = few([question.quoted(choice) for choice in best], "or")
    amount = "+" * (worth[best[0]] > 0) + figure(worth[best[0]])
    if is_tried:
        topic, up = "The best reply to this class", f"{capitalised(chips)} gained in the round"
        headline = f"{choices} would have done best against this class: {amount} {chips}"
    else:
        topic, up = "What each choice led to", f"{capitalised(chips)} gained from then on"
        headline = f"those who chose {choices} went on to do best: {amount} {chips}"
    # It takes no account of how a partner might answer in later rounds.
    within = "within a round" * (is_tried and question.game.rules.rounds != 1)
    headline = capitalised(", ".join(filter(None, [within, group.phrase, headline])))
    headline += f" on average{_doubt(group.answers, best, is_tried)}."
    up += " (fewer is better)" * question.game.rules.less_is_better
    topic = question.topic_with(topic)
    known = [choice for choice in question.choices if any(choice in own for own in worths)]
    if len(groups) > 1 and max(len(groups), len(known)) <= _MOST_SIDE:
        values = [[own.get(choice) for choice in known] for own in worths]
        texts = [["" if value is None else figure(value) for value in row] for row in values]
        marked = {(r, known.index(c)) for r, own in enumerate(worths) for c in _best(question, own)}
        labels = [own.label for own in groups], [question.label(choice) for choice in known]
        chart = Grid(*labels, values, texts, f"{name}, down the side. {up}", "Choice", marked)
        return Slide(topic, headline, resting_on(question.answers), "", (chart,))
    series = Series("", [worth.get(choice) for choice in question.choices])
    columns = Columns([question.label(c) for c in question.choices], [series], up, "Choice")
    return Slide(topic, headline, resting_on(group.answers), "", (columns,))
