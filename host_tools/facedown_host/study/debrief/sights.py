"""What a player had seen when they chose: the round's open moves, and the cards in their view."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from facedown.rules.state import TABLE, State
from facedown.rules.words import say
from facedown_host.model.game import Game
from facedown_host.study.debrief.slide import quoted
from facedown_host.study.log.decisions import Decision

# By a step's id: the ids of its whole move in seat order, or of the viewer's own card alone.
Seen = tuple[tuple[str, tuple[str, ...] | str], ...]


class Sight(NamedTuple):
    """One thing that was seen, in the game's words and from the mover's side."""

    key: str  # the same for all the values that this thing can have
    name: str  # for an axis: `What the Proposer chose`
    value: str  # `4`
    phrase: str  # for a sentence: `after the Proposer chose 4`


def seen_at(game: Game, decision: Decision, earlier: Sequence[Decision]) -> Seen:
    """A log does not hold Trilemma's hands, so there it is only the moves that were turned up."""
    if decision.state:
        return tuple((step, known) for step, known in decision.state.seen(decision.seat) if known)
    steps, moves = list(game.rules.decisions), dict[str, tuple[str, ...]]()
    for row in sorted(earlier, key=lambda row: (row.step, row.seat)):
        if row.round == decision.round and row.step < decision.step:
            moves[steps[row.step - 1]] = (*moves.get(steps[row.step - 1], ()), row.choice)
    return tuple(moves.items())


def as_given(seen: Seen, swapped: bool) -> tuple[tuple[str, str], ...]:
    """As a transcript writes it, but with the first role's part first, whichever seat had it."""
    return tuple(
        (step, known if isinstance(known, str) else "/".join(known[:: -1 if swapped else 1]))
        for step, known in seen
    )


def sights_of(game: Game, seen: Seen, seat: int, role: int) -> Iterator[Sight]:
    for step, known in seen:
        if step in game.rules.decisions and len(known) == 2:
            yield _move(game, step, "they", known[seat])
            yield _move(game, step, "their partner", known[1 - seat])
        elif step in game.rules.decisions:
            is_own = bool(game.rules.decisions[step][role])
            who = "they" if is_own else role_name(game, 1 - role)
            yield _move(game, step, who, known[0])
        elif isinstance(known, str):
            yield _card(game, f"own.{step}", known)
        elif len(known) == 2:
            yield _card(game, f"own.{step}", known[seat])
            value = game.text.get(f"card.{known[1 - seat]}", known[1 - seat])
            name = f"Their partner's {game.text['word.card']}"
            yield Sight(f"other.{step}", name, value, f"when their partner had {value}")
        else:
            yield _card(game, f"deal.{step}", known[0])


def remembered(game: Game, state: State) -> Iterator[Sight]:
    """The numbers on the table, such as a pile, in a game where they last from round to round."""
    view = state.view(TABLE)
    numbers = [(pile.label[0], pile.count) for pile in view.piles]
    for key, value in numbers + [(key, blanks["value"]) for key, blanks in view.counters]:
        line = say(game.text, (key, {"value": value}))
        yield Sight(key, say(game.text, (key, {"value": ""})), str(value), f"at “{line}”")


def last_round(game: Game, choice: str) -> Sight:
    value = game.text.get(f"choice.{choice}", choice)
    name = "What their partner chose the round before"
    return Sight("last round", name, value, f"a round after their partner chose {quoted(value)}")


def role_name(game: Game, role: int) -> str:
    """`the Proposer`, or `player A` if the game names no roles."""
    title = game.role_titles[role]
    if not game.rules.roles or f"choice.{game.rules.roles[role]}" in game.text:
        return f"player {title}"  # "the Blue chose Blue" would be a riddle
    return title if title.lower().startswith("the ") else f"the {title}"


def _move(game: Game, step: str, who: str, choice: str) -> Sight:
    value = game.text.get(f"choice.{choice}", choice)
    return Sight(f"{step} {who}", f"What {who} chose", value, f"after {who} chose {quoted(value)}")


def _card(game: Game, key: str, card: str) -> Sight:
    value = game.text.get(f"card.{card}", card)
    line = say(game.text, (key, {"value": value, "who": "Someone"}))
    name, colon, _ = line.partition(":")
    return Sight(key, name if colon else "What they knew", value, f"on seeing “{line}”")
