"""The debrief of one game: its slides in order, its figures for a program, and its leaders."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from facedown_host.analysis.advice import Advice, advice_for
from facedown_host.model.game import Game
from facedown_host.study.debrief import outcomes
from facedown_host.study.debrief.answers import Answer, counts_of, gather, theory_for
from facedown_host.study.debrief.decisions import choice_slide, split_slide, splits
from facedown_host.study.debrief.replies import reply_slides
from facedown_host.study.debrief.slide import Slide
from facedown_host.study.debrief.trends import trend_slides
from facedown_host.study.log.plays import Play


class Debrief:
    def __init__(self, game: Game, plays: Sequence[Play], advice: Advice | None = None) -> None:
        """`plays` are checked, finished and between people, with the oldest first."""
        self.game, self.plays = game, plays
        self.advice = advice or advice_for(game)
        self._every_question = gather(game, plays, self.advice)
        # Which card to steal, say, has no fixed choices to chart.
        self.questions = [question for question in self._every_question if question.choices]
        self.scored = outcomes.scored(plays)

    @cached_property
    def slides(self) -> list[Slide]:
        return list(self._slides())

    def _slides(self) -> Iterator[Slide]:
        for question in self.questions:
            yield choice_slide(question, self.advice)
            for name, groups in splits(question):
                yield split_slide(question, self.advice, name, groups)
            yield from trend_slides(question, self.advice)
        yield from outcomes.cell_slides(self.questions, self.advice)
        if self.scored:
            yield outcomes.earnings_slide(self.game, self.scored, self.advice)
            if len(self.scored) == len(self.plays):
                yield from reply_slides(self.questions)

    @cached_property
    def leaders(self) -> list[outcomes.Leader]:
        return outcomes.leaders_of(self.game, self.scored)

    def leaderboard(self) -> Slide | None:
        """None if nobody has a pseudonym."""
        if not self.leaders:
            return None
        return outcomes.leaderboard_slide(self.game, self.leaders, len(self.scored))

    def behaviour(self) -> list[dict[str, Any]]:
        """An entry for each step, role, and thing that the mover had seen."""
        entries = []
        for question in self._every_question:
            groups: dict[tuple[int, tuple[tuple[str, str], ...]], list[Answer]] = {}
            for answer in question.answers:
                groups.setdefault((answer.moment.role, answer.moment.given), []).append(answer)
            for role, given in sorted(groups, key=_in_counting_order):
                counts, mix = counts_of(groups[role, given]), theory_for(groups[role, given])
                order = question.choices or sorted(counts)
                entries.append(
                    {
                        "game": self.game.id,
                        "labels": self.game.labels,
                        "step": question.step,
                        "role": self.game.rules.role_ids[role],
                        "given": dict(given),
                        "counts": {choice: counts[choice] for choice in order if counts[choice]},
                        "theory": {c: str(mix[c]) for c in order if c in mix} if mix else None,
                    }
                )
        return entries


def _in_counting_order(key: tuple[int, tuple[tuple[str, str], ...]]) -> tuple[Any, ...]:
    """So that 2 comes before 10."""
    return key[0], [(step, len(value), value) for step, value in key[1]]
