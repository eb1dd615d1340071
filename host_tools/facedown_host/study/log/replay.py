"""Checking a logged play against its rules: for a chip game, by playing it again."""

import contextlib
import re
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from facedown.rules.state import CHANCE, NOBODY, SEAT_NAMES, TABLE, State
from facedown_host.model.explore import Move, Turn
from facedown_host.model.game import Game
from facedown_host.study.log.decisions import GO_ON, Decision, decisions
from facedown_host.study.log.plays import Contradiction, Play

Names = Mapping[str, str]  # each id, by its kind and label in lower case, such as `choice.share`


_MOST_LISTED = 12
_WRITTEN = attrgetter(
    "round", "step", "seat", "choice", "role", "dealt", "label", "payout", "chips"
)


class _Round(NamedTuple):
    after: State
    turns: list[Turn]
    used: list[tuple[Decision, Turn]]  # each row, with the turn in which it was played


class Checker:
    """Checks the plays of one game in one set of words. What was replayed once is remembered."""

    def __init__(self, game: Game | None, wordings: Iterable[Mapping[str, str]] = ()) -> None:
        """A row may name things by their ids, the game's own words, or any of `wordings`."""
        self.game = game
        meanings: dict[str, set[str]] = {}
        for words in wordings:
            for name, own in _names(words).items():
                meanings.setdefault(name, set()).add(own)
        # A label that means one choice in one wording, and another in the next, means neither.
        self.names = _names(game.text if game else {})
        self.names |= {name: min(ids) if len(ids) == 1 else "" for name, ids in meanings.items()}
        self._replayed: dict[object, Play] = {}
        self._rounds: dict[object, _Round] = {}

    def check(self, play: Play) -> None:
        """Fill in what the rules imply: steps, roles, payouts, scores and whether it was finished.

        Raises Contradiction if a row cannot be right.
        """
        if not (self.game and self.game.rules.replays_from_log):
            _check_without_replaying(play, self.game, self.names)
            return
        key = play.finished, bool(play.device_log), *map(_WRITTEN, play.decisions)
        if alike := self._replayed.get(key):
            play.decisions, play.scores = alike.decisions, alike.scores
            play.finished = alike.finished
        else:
            _replay(play, self.game, self)
            self._replayed[key] = play

    def play_round(
        self, state: State, rows: list[Decision], more_follow: bool, was_cut_short: bool
    ) -> _Round:
        """Its rows may be those of an earlier play, which differ only in their lines."""
        key = state.key(), more_follow, was_cut_short, *map(_WRITTEN, rows)
        if key not in self._rounds:
            self._rounds[key] = _play_round(state, rows, self.names, more_follow, was_cut_short)
        return self._rounds[key]


def _names(words: Mapping[str, str]) -> dict[str, str]:
    parts = ((*key.partition("."), text) for key, text in words.items())
    return {f"{kind}.{text.casefold()}": name for kind, _, name, text in parts}


def _check_without_replaying(play: Play, game: Game | None, names: Names) -> None:
    made: Counter[tuple[int, int]] = Counter()
    for row in play.decisions:
        made[row.round, row.seat] += 1
        row.step = row.step or made[row.round, row.seat]
        row.choice, row.role = row.choice.casefold(), row.role.casefold()
    if game:
        _check_rounds_and_choices(play, game, names)


def _check_rounds_and_choices(play: Play, game: Game, names: Names) -> None:
    """All that can be checked when the log does not hold the hands, as in Trilemma."""
    offers = dict(enumerate(game.rules.decisions.values(), 1))
    due = {
        (number, step, seat)
        for number in range(1, game.rules.rounds + 1)
        for step, offer in offers.items()
        for seat in (0, 1)
        if offer[seat]
    }
    for row in play.decisions:
        if row.round > game.rules.rounds or row.step not in offers:
            raise Contradiction(row.line, f"the game has no round {row.round}, step {row.step}")
        if legal := offers[row.step][row.seat]:
            row.choice = _legal_choice(row, legal, names)
        due.discard((row.round, row.step, row.seat))
    if play.finished is None:
        play.finished = not due


def _replay(play: Play, game: Game, checker: Checker) -> None:
    rounds: dict[int, list[Decision]] = {}
    for row in play.decisions:
        rounds.setdefault(row.round, []).append(row)
    state, was_cut_short = _opening(game, play.decisions, checker.names), play.finished is False
    turns: list[Turn] = []
    used: list[tuple[Decision, Turn]] = []
    while state.actor != NOBODY and rounds:
        rows, more_follow = rounds[number := min(rounds)], len(rounds) > 1
        play_from = partial(
            checker.play_round, rows=rows, more_follow=more_follow, was_cut_short=was_cut_short
        )
        if state.round == number:
            played = play_from(state)
        elif found := _as_logged(_by_deals_alone(state, number), rows, play_from, not more_follow):
            played = found
        else:
            raise Contradiction(rows[0].line, f"round {state.round} of this play is missing")
        del rounds[number]
        state = played.after
        turns += played.turns
        used += played.used
        if state.actor == CHANCE and state.step == GO_ON:
            # A log does not hold this draw: a play went on if it has another round.
            state = state.child(("go",) if rounds or was_cut_short else ("stop",))
    if rounds:
        raise Contradiction(rounds[min(rounds)][0].line, f"the game ended in round {state.round}")
    endings = _by_deals_alone(state) if play.finished and state.actor == CHANCE else []
    if ending := _as_logged(endings, play.decisions, lambda end: _Round(end, [], []), True):
        state, turns = ending.after, turns + ending.turns
    # On paper a die or the bell may end a play after any round, and `finished` then says so.
    ended = state.actor == NOBODY
    if play.finished and not ended and (play.device_log or not turns[-1][2].round_over):
        last = play.decisions[-1].line
        raise Contradiction(last, f"it is marked finished, but round {state.round} is still due")

    made = decisions(turns, game.rules)
    for decision, (row, (_, _, report)) in zip(made, used, strict=True):
        for column, at_once in (("payout", report.paid), ("chips", report.chips)):
            given, due = getattr(row, column), getattr(decision, column)
            if given is not None and given not in (due, at_once[row.seat]):
                line = next(own.line for own in play.decisions if _WRITTEN(own) == _WRITTEN(row))
                raise Contradiction(line, f"{column} is {given}, and the rules give {due}")
        decision.label = row.label
    play.decisions, play.scores, play.finished = made, state.chips, ended or bool(play.finished)


def _opening(game: Game, rows: list[Decision], names: Names) -> State:
    """Two players may have changed sides, in a game that names its roles and does not draw them."""
    state = game.start()
    told = next((row for row in rows if row.role and row.round == 1), None)
    if not (told and game.rules.roles) or state.step == "roles":
        return state
    roles = state.view(TABLE).roles
    has_changed = _id(told.role, roles, "role", names) == roles[1 - told.seat]
    return state.with_sides_changed() if has_changed else state


def _by_deals_alone(opening: State, until: int = 0) -> list[_Round]:
    """Each way to get to round `until`, or else to the end, without anybody choosing.

    A log has no rows for such rounds, as when a die closes the market.
    """
    ways, met, waiting = [], set(), [_Round(opening, [], [])]
    while waiting:
        state, turns, _ = way = waiting.pop()
        if state.key() in met:
            continue
        met.add(state.key())
        if until == (0 if state.actor == NOBODY else state.round):
            ways.append(way)
        elif state.actor == CHANCE:
            for move, _ in state.chance_outcomes():
                after, report = state.apply(move)
                waiting.append(_Round(after, [*turns, (state, move, report)], []))
    return ways


def _as_logged(
    ways: list[_Round], rows: list[Decision], play_from: Callable[[State], _Round], is_last: bool
) -> _Round | None:
    """The way that fits the rows, with what follows it. None unless they tell what it paid.

    A play's last rows give its final chips, which count any rounds that came after them.
    """
    fitting = {}
    for way in ways:
        with contextlib.suppress(Contradiction):
            after, turns, used = play_from(way.after)
            ends = [end.after for end in _by_deals_alone(after)] if is_last else []
            for end in ends or [after]:
                fitting[end.chips] = _Round(after, way.turns + turns, used)
    stated = {row.seat: row.chips for row in rows if row.chips is not None}
    agreed = [chips for chips in fitting if all(chips[s] == n for s, n in stated.items())]
    possible = agreed or list(fitting)  # a wrong figure is named later
    return fitting[possible[0]] if len(possible) == 1 else None


def _play_round(
    state: State, rows: list[Decision], names: Names, more_follow: bool, was_cut_short: bool
) -> _Round:
    waiting = [deque(row for row in rows if row.seat == seat) for seat in (0, 1)]
    deals = _deals(rows)
    turns: list[Turn] = []
    used: list[tuple[Decision, Turn]] = []
    while True:
        taken = []
        for seat in state.movers():  # on paper, a move with no alternative need not be written
            legal = () if waiting[seat] or was_cut_short else state.legal_actions(seat)
            if len(legal) == 1:
                waiting[seat].append(Decision(state.round, 0, seat, legal[0], line=rows[-1].line))
        if state.step == "roles":
            move = _role_draw(state, rows, names)
        elif state.actor == CHANCE:
            move = _deal(state, next(deals), rows[0], names)
        elif absent := [seat for seat in state.movers() if not waiting[seat]]:
            if more_follow or any(waiting):
                row = next((queue[0] for queue in waiting if queue), rows[-1])
                missing = f"a choice by {SEAT_NAMES[absent[0]]} with this play, game and labels"
                raise Contradiction(row.line, f"round {state.round} lacks {missing}")
            return _Round(state, turns, used)  # the play stops here, unfinished
        else:
            taken = [waiting[seat].popleft() for seat in state.movers()]
            move = tuple(_choice(state, row, names) for row in taken)
        after, report = state.apply(move)
        turns.append((state, move, report))
        used += [(row, turns[-1]) for row in taken]
        if report.round_over:
            if spare := next((queue[0] for queue in waiting if queue), None):
                who = SEAT_NAMES[spare.seat]
                raise Contradiction(spare.line, f"{who} has no more moves in round {state.round}")
            return _Round(after, turns, used)
        state = after


def _id(word: str, ids: Sequence[str], kind: str, names: Names) -> str:
    word = word.casefold()
    if word not in ids and re.fullmatch("-?[0-9]{1,12}", word):
        word = str(int(word))  # as it was typed on a pad
    return word if word in ids else names.get(f"{kind}.{word}", word)


def _legal_choice(row: Decision, legal: Sequence[str], names: Names) -> str:
    if (choice := _id(row.choice, legal, "choice", names)) not in legal:
        seat, only = SEAT_NAMES[row.seat], ", ".join(legal)
        if len(legal) > _MOST_LISTED:
            only = f"{legal[0]}, {legal[1]} and so on to {legal[-1]}"
        raise Contradiction(row.line, f'{seat} cannot play "{row.choice}" here, only {only}')
    return choice


def _choice(state: State, row: Decision, names: Names) -> str:
    choice = _legal_choice(row, state.legal_actions(row.seat), names)
    if row.role and (roles := state.view(TABLE).roles):
        seat, due = SEAT_NAMES[row.seat], roles[row.seat]
        if _id(row.role, roles, "role", names) != due:
            raise Contradiction(row.line, f'role is "{row.role}", and {seat} is {due} here')
    return choice


def _role_draw(state: State, rows: list[Decision], names: Names) -> Move:
    """The draw that gave out the roles, told by the `role` column or else by who moved first."""
    told = next((row for row in rows if row.role), None)
    fitting = []
    for move, _ in state.chance_outcomes():
        after = state.apply(move)[0]
        roles = after.view(TABLE).roles
        while after.actor == CHANCE:
            after = after.apply(after.chance_outcomes()[0][0])[0]
        if told and _id(told.role, roles, "role", names) == roles[told.seat]:
            return move
        if not told and rows[0].seat in after.movers():
            fitting.append(move)
    if len(fitting) != 1:
        raise Contradiction((told or rows[0]).line, f"role should be {' or '.join(sorted(roles))}")
    return fitting[0]


def _deals(rows: list[Decision]) -> Iterator[list[str]]:
    """For each deal of the round in turn, the card on A's rows and on B's. It may be on any row."""
    cards: list[list[str]] = [[], []]
    for row in rows:
        if len(written := row.dealt.replace("@", " ").split()) > len(cards[row.seat]):
            cards[row.seat] = written
    while True:
        yield [own.pop(0) if own else "" for own in cards]


def _deal(state: State, cards: list[str], row: Decision, names: Names) -> Move:
    draws = [move for move, _ in state.chance_outcomes()]
    ids = sorted({card for move in draws for card in move})
    written = list(dict.fromkeys(filter(None, cards)))
    if len(written) == 1 and "/" in written[0]:
        cards = written[0].split("/")
    elif len(draws[0]) == 1:
        cards = written
    move = tuple(_id(card, ids, "card", names) for card in cards)
    if move not in draws:
        whose = "the card" if len(draws[0]) == 1 else "each player's own card"
        found = f'"{"/".join(written)}"' if written else "empty"
        raise Contradiction(
            row.line, f"dealt is {found} in round {row.round}. Give {whose}: {', '.join(ids)}"
        )
    return move
