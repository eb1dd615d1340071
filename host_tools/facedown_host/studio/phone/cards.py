"""What only Trilemma has: prizes on the table, and a hand whose cards would win them."""

import os.path

from facedown.rules.state import A, B, View
from facedown.trilemma.cards import SUITS
from facedown.trilemma.position import TrilemmaPosition
from facedown.trilemma.prizes import FACE_DOWN, Prizes, actions_for
from facedown_host.model.trilemma import FIRST_STEP
from facedown_host.studio.phone.prospects import widest
from facedown_host.studio.phone.shapes import Card, Option, Prospect
from facedown_host.studio.phone.words import Words, signed

# These paragraphs of its rules are for a keypad. They stay in its text, whose hash is in the logs.
ABOUT_KEYS = ("A suit's key plays", "To pick another, press")


def prizes(state: TrilemmaPosition, seat: int, words: Words) -> list[Card]:
    cards: list[Card] = []
    for place, rank in enumerate(state.dealt):
        is_known = place != FACE_DOWN or state.peeks[seat]
        if rank:
            cards.append(
                Card(
                    label=words.label(SUITS[place]),
                    face=str(rank) if is_known else "",
                    note=signed(state.cards.worth[rank]) if is_known else "",
                    isPrivate=is_known and place == FACE_DOWN,
                )
            )
    return cards


def hand(state: TrilemmaPosition, view: View, seat: int, words: Words) -> list[Option]:
    options: list[Option] = []
    for suit, name in enumerate(SUITS):
        find = _points if state.step == FIRST_STEP else _winnings
        prospects = find(state, seat, suit, words) if view.groups[name] else []
        for card, label in sorted(view.groups[name], key=lambda own: state.cards.face[own[0]]):
            rank, group = str(state.cards.face[card][1]), words.get(f"choice.{name}")
            said = words.say(label)
            options.append(
                Option(id=card, label=said, short=rank, group=group, prospects=prospects)
            )
    return options


def _points(state: TrilemmaPosition, seat: int, suit: int, words: Words) -> list[Prospect]:
    table, prospects = state.cards.rules["first"], []
    for theirs, name in enumerate(SUITS):
        cell = table[theirs][suit] if seat else table[suit][theirs]
        note = words.get("reason.peek") if cell[2 + seat] else ""
        against = words.get(f"choice.{name}")
        prospects.append(Prospect(against, signed(cell[seat]), signed(cell[1 - seat]), note))
    return prospects


def _winnings(state: TrilemmaPosition, seat: int, suit: int, words: Words) -> list[Prospect]:
    """The second table is run on each card that the face-down prize might be."""
    cards, face_up = state.cards, state.dealt[:FACE_DOWN]
    seen = {*face_up, *state.piles[A], *state.piles[B]}
    unseen = [rank for rank in cards.payouts if rank not in seen]
    hidden = [state.dealt[FACE_DOWN]] if state.peeks[seat] else unseen
    prospects = []
    for theirs, name in enumerate(SUITS):
        label = words.get(f"choice.{name}")
        cases = [(label, seat)]
        if theirs == suit and cards.rules["ranked"][suit]:
            cases = [(words("if_higher", choice=label), seat)]
            cases += [(words("if_lower", choice=label), 1 - seat)]
        for against, higher in cases:
            actions = actions_for(cards, (theirs, suit) if seat else (suit, theirs), higher)
            mine, other, deeds = [], [], set()
            for rank in hidden:
                after = Prizes(cards, (*face_up, rank), state.piles)
                after.run(actions)
                gains = [cards.value(after.piles[s]) - cards.value(state.piles[s]) for s in (A, B)]
                mine.append((gains[seat], gains[seat]))
                other.append((gains[1 - seat], gains[1 - seat]))
                deeds.add(" ".join(map(words.say, after.deeds[seat])))
            paid = words.span(widest(mine)), words.span(widest(other))
            prospects.append(Prospect(against, *paid, _agreed(sorted(deeds))))
    return prospects


def _agreed(sayings: list[str]) -> str:
    """Where they differ, in the rank of the face-down prize, this has a question mark."""
    if len(sayings) == 1:
        return sayings[0]
    start = os.path.commonprefix(sayings).rstrip("0123456789")
    end = os.path.commonprefix([said[len(start) :][::-1] for said in sayings])[::-1]
    return f"{start}?{end.lstrip('0123456789')}"
