"""What only Trilemma has: prizes on the table, and a hand whose cards would win them."""

import copy
import re
from collections.abc import Iterator

from facedown.rules.state import A, B, State, View
from facedown.trilemma.cards import SUITS
from facedown.trilemma.position import TrilemmaPosition
from facedown.trilemma.prizes import FACE_DOWN
from facedown_host.studio.phone.shapes import Card, Option, Prospect, Table
from facedown_host.studio.phone.words import Words, signed

# These paragraphs of its rules are for a keypad. They stay in its text, whose hash is in the logs.
ABOUT_KEYS = ("A suit's key plays", "To pick another, press")


def table(state: TrilemmaPosition, view: View, seat: int, words: Words) -> Table:
    prizes: list[Card] = []
    for place, rank in enumerate(state.dealt):
        is_known = place != FACE_DOWN or state.peeks[seat]
        if rank:
            worth = f"{signed(state.cards.worth[rank])} {words.get('word.chips')}"
            face, note = (str(rank), worth) if is_known else ("", "")
            prizes.append(Card(words.label(SUITS[place]), face, note, place == FACE_DOWN))
    return {
        "piles": [],
        "cards": prizes,
        # An open step's question is a fact, since it names who answers it.
        "facts": [words.say(line) for line in view.facts] if view.actor in (A, B) else [],
        "story": [part for line in state.reading for part in words.say(line).split("\n")],
    }


def hand(state: TrilemmaPosition, seat: int, words: Words) -> list[Option]:
    options = []
    for card in state.hands[seat]:
        (suit, rank), (_, label) = state.cards.face[card], state.cards.option[card]
        group = words.label(SUITS[suit])
        options.append(
            Option(id=card, label=words.say(label), short=str(rank), group=group, prospects=[])
        )
    return options


def prospects(state: TrilemmaPosition, seat: int, card: str, words: Words) -> list[Prospect]:
    """The rules play `card` against each kind of answer, on each prize that may lie face down."""
    found = []
    for against, answer in _answers(state, seat, card, words).items():
        move = (card, answer) if seat == A else (answer, card)
        totals, reasons = list[tuple[int, int]](), set()
        for prizes, hidden in _deals(state, seat):
            supposed = copy.copy(state)
            supposed.hands, supposed.dealt = ((move[A],), (move[B],)), prizes
            after, report = supposed.apply(move)
            assert isinstance(after, TrilemmaPosition)
            totals += _totals(after, state.round)
            is_telling = state.dealt or after.peeks[seat]  # or else it only names the suits
            reason = words.say(report.reasons[seat]) if is_telling else ""
            reasons.add(re.sub(rf"(?<![\d+]){hidden}(?!\d)", "?", reason) if hidden else reason)
        mine, theirs = ([own[s] - state.chips[s] for own in totals] for s in (seat, 1 - seat))
        note = " / ".join(sorted(reasons))
        found.append(Prospect(against, words.span(mine), words.span(theirs), note))
    return found


def _answers(state: TrilemmaPosition, seat: int, card: str, words: Words) -> dict[str, str]:
    """One card of each kind that the other might hold, by what that kind is called."""
    cards, answers = state.cards, dict[str, str]()
    own_suit, own_rank = cards.face[card]
    for other, (suit, rank) in cards.face.items():
        against = words.label(SUITS[suit])
        if state.dealt and suit == own_suit and cards.rules["ranked"][suit]:
            against = words("if_higher" if rank > own_rank else "if_lower", choice=against)
        if other not in state.hands[seat]:
            answers.setdefault(against, other)
    return answers


def _deals(state: TrilemmaPosition, seat: int) -> list[tuple[tuple[int, ...], int]]:
    """The prizes that may be on the table, each time with the rank that is only a guess."""
    if not state.dealt or state.peeks[seat]:
        return [(state.dealt, 0)]
    face_up = state.dealt[:FACE_DOWN]
    seen = {*face_up, *state.piles[A], *state.piles[B]}
    return [((*face_up, rank), rank) for rank in state.cards.payouts if rank not in seen]


def _totals(state: State, number: int) -> Iterator[tuple[int, int]]:
    """The scores after each way of picking what to steal or swap, if round `number` asks."""
    if state.actor in (A, B) and state.round == number:
        for choice in state.legal_actions(state.actor):
            yield from _totals(state.child((choice,)), number)
    else:
        yield state.chips
