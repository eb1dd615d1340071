"""Slides on what came of the choices: the table's cells, and what people earned."""

import statistics
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from facedown.rules.state import CHANCE
from facedown_host.analysis.advice import Advice
from facedown_host.charts.axes import figure, percent
from facedown_host.charts.grid import Grid
from facedown_host.charts.series import Bars, Columns, Series
from facedown_host.common.wording import capitalised
from facedown_host.model.game import Game
from facedown_host.study.debrief.answers import Answer, Question, role_of
from facedown_host.study.debrief.decisions import columns_of
from facedown_host.study.debrief.phrases import few, resting_on_plays, theory_line
from facedown_host.study.debrief.sights import role_name
from facedown_host.study.debrief.slide import Slide, basis, quoted
from facedown_host.study.log.plays import Play

_MOST_SIDE = 12
_LEADERS_SHOWN = 10


def cell_slides(questions: Sequence[Question], advice: Advice) -> Iterator[Slide]:
    """One for each step that is a plain table: both choose at once, and have seen nothing yet."""
    plain = (own for own in questions if not any(answer.moment.given for answer in own.answers))
    for step in dict.fromkeys(question.step for question in plain):
        sides = {role: own for own in questions if own.step == step for role in own.roles}
        rounds: dict[tuple[int, int], dict[int, Answer]] = {}
        for answer in (answer for own in dict.fromkeys(sides.values()) for answer in own.answers):
            rounds.setdefault((answer.play, answer.round), {})[answer.moment.role] = answer
        if met := [(both[0], both[1]) for both in rounds.values() if len(both) == 2]:
            yield _cells(sides[0], sides[1], met, advice)


def _cells(
    down: Question, across: Question, met: list[tuple[Answer, Answer]], advice: Advice
) -> Slide:
    (rows, row_of), (columns, column_of) = (columns_of(own, _MOST_SIDE) for own in (down, across))
    reached = Counter((row_of[a.choice], column_of[b.choice]) for a, b in met)
    moves = {
        (mine, theirs)
        for a, b in {(a.moment, b.moment) for a, b in met}
        for mine in a.theory or ()
        for theirs in b.theory or ()
    }
    expected = {(row_of[mine], column_of[theirs]) for mine, theirs in moves}

    def named(a: str, b: str) -> str:
        a, b = quoted(a), quoted(b)
        return f"both {a}" if a == b else f"{a} against {b}"

    # Between players alike, it makes no difference which of them chose which.
    outcomes = Counter[tuple[int, int]]()
    for (row, column), times in reached.items():
        outcomes[(column, row) if down is across and column < row else (row, column)] += times
    most = max(outcomes.values())
    top = [named(rows[r], columns[c]) for (r, c), times in outcomes.items() if times == most]
    share = f"{percent(most / len(met))} of rounds"
    headline = f"{capitalised(top[0])} came up most: {share}."
    if len(top) > 1:
        headline = f"No one outcome came up most: {len(top)} of them had {share} each."
    elif down is across and most > max(reached.values()):
        headline = f"{capitalised(top[0])}, either way round, came up most: {share}."
    values = [[reached[r, c] for c in range(len(columns))] for r in range(len(rows))]
    texts = [[f"{times:,}" if times else "" for times in row] for row in values]
    titles = [capitalised(role_name(down.game, role)) for role in (0, 1)]
    up = f"Rounds. {titles[0]} is down the side"
    chart = Grid(rows, columns, values, texts, up, titles[1], theory=expected)
    hits = percent(sum(reached[cell] for cell in expected) / len(met))
    verdict = f"the marked cells, which had {hits} of these rounds" if expected else ""
    if len(expected) == len(rows) * len(columns):
        verdict = "both mix, so that every cell comes up"
    elif len(moves) == 1:
        ((mine, theirs),) = moves
        verdict = (
            f"{named(down.label(mine), across.label(theirs))}, in the marked cell, which had {hits}"
        )
    answers = [answer for pair in met for answer in pair]
    theory, people = theory_line(advice, verdict, answers), (answer.person for answer in answers)
    is_only = len(down.game.rules.decisions) == 1
    topic = "Where the choices met" if is_only else f"{down.topic} · Where the choices met"
    return Slide(topic, headline, basis(len(met), "round", people), theory, (chart,))


def scores_by_role(game: Game, play: Play) -> tuple[float, float]:
    """By the roles of round 1."""
    a, b = (float(score or 0) for score in play.scores)
    first = play.decisions[0]
    return (a, b) if role_of(game, first) == first.seat else (b, a)


def scored(plays: Sequence[Play]) -> list[Play]:
    """A paper log of Trilemma may give no scores."""
    return [play for play in plays if None not in play.scores and play.decisions]


def earnings_slide(game: Game, plays: Sequence[Play], advice: Advice) -> Slide:
    rules, chips = game.rules, game.text["word.chips"]
    scores = [scores_by_role(game, play) for play in plays]
    a, b = (statistics.fmean(own) for own in zip(*scores, strict=True))
    due = [float(score) for score in advice.scores or ()]
    if rules.players_alike and (not due or due[0] == due[1]) and not _takes_turns(game):
        labels, means, due = ["Each player"], [(a + b) / 2], due[:1] + [sum(due)] * bool(due)
        headline = f"Each player ended with {figure(means[0])} {chips} on average"
        answer = f"{figure(due[0])} each" if due else ""
    else:
        names = [_first_role(game, role) for role in (0, 1)]
        labels, means, due = list(map(capitalised, names)), [a, b], due + [sum(due)] * bool(due)
        headline = f"On average {names[0]} ended with {figure(a)} {chips}"
        headline += f", and {names[1]} with {figure(b)}"
        answer = f"{figure(due[0])} and {figure(due[1])}" if due else ""
    labels, means = [*labels, "Together"], [*means, a + b]
    marks: list[float | None] = list(due) or [None] * len(means)
    if (best := advice.best_together) is not None:
        luck = ", with luck" * (CHANCE in rules.step_movers)
        labels.append(f"Best {'possible' if advice.best_is_exact else 'found'} together{luck}")
        means, marks = [*means, float(best)], [*marks, None]
    up = f"Average final {chips}{' (fewer is better)' * rules.less_is_better}"
    chart = Columns(labels, [Series("", means, marks)], up)
    rests = resting_on_plays(plays)
    return Slide("What they earned", headline + ".", rests, theory_line(advice, answer), (chart,))


def _takes_turns(game: Game) -> bool:
    return any(bool(a) != bool(b) for a, b in game.rules.decisions.values())


def _first_role(game: Game, role: int) -> str:
    """A role that changes hands cannot name a player for a whole play."""
    if getattr(game.rules, "alternate", False) and game.rules.rounds != 1:
        return f"the first {game.role_titles[0]}" if role == 0 else "the other player"
    return role_name(game, role)


class Leader(NamedTuple):
    rank: int  # those who tie share one
    player: str
    mean: float  # over their plays, so that one who sat a play out is not behind for it
    plays: int


def leaders_of(game: Game, plays: Sequence[Play]) -> list[Leader]:
    """Everybody who has a pseudonym, best first."""
    scores: dict[str, list[float]] = {}
    for play in plays:
        for player, score in zip(play.players, play.scores, strict=True):
            if player:
                scores.setdefault(player, []).append(float(score or 0))
    means = {player: statistics.fmean(own) for player, own in scores.items()}
    leaders: list[Leader] = []
    for place, name in enumerate(sorted(means, key=lambda n: (-game.rules.sign * means[n], n)), 1):
        rank = leaders[-1].rank if leaders and leaders[-1].mean == means[name] else place
        leaders.append(Leader(rank, name, means[name], len(scores[name])))
    return leaders


def leaderboard_slide(game: Game, leaders: Sequence[Leader], plays: int) -> Slide:
    chips, shown = game.text["word.chips"], leaders[:_LEADERS_SHOWN]
    top = [leader.player for leader in leaders if leader.rank == 1]
    headline = f"{few(top)} did best, with {figure(leaders[0].mean)} {chips} a play."
    names = [f"{leader.rank}. {leader.player}" for leader in shown]
    title = f"Average final {chips}{' (fewer is better)' * game.rules.less_is_better}"
    chart = Bars(names, [leader.mean for leader in shown], title)
    return Slide("Top of the class", headline, basis(plays, "play", leaders), "", (chart,))
