"""What a game's players hold and press, found from its rules."""

from dataclasses import dataclass

from facedown.rules.state import SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown.ui.keys import keys_for
from facedown_host.common.wording import capitalised
from facedown_host.making.printing.payouts import MOST_NUMBERS
from facedown_host.model.chips import ChipRules
from facedown_host.model.game import Game
from facedown_host.model.trilemma import TrilemmaRules


@dataclass(frozen=True)
class Card:
    face: str
    owner: str


def key_labels(game: Game, seat: int, digits: int) -> dict[int, list[str]] | None:
    """The labels of what each number key can play, or None if the pad has too few keys."""
    labels: dict[int, list[str]] = {}
    for offer in game.rules.offers(seat):
        if len(offer) > digits:
            return None
        for key, name in zip(keys_for(offer, digits), offer, strict=True):
            if (label := game.text[f"choice.{name}"]) not in labels.setdefault(key, []):
                labels[key].append(label)
    return labels


def cards(game: Game) -> list[Card]:
    """The cards that it takes to play the game with no device."""
    rules, text = game.rules, game.text
    if isinstance(rules, TrilemmaRules):
        suits = zip(SUITS, rules.suits, strict=True)
        ranks = [(text[f"choice.{suit}"], n + 1) for suit, size in suits for n in range(size)]
        worths = enumerate(rules.worth, 1)
        return [Card(f"{suit}\n{rank}", "") for suit, rank in ranks] + [
            Card(f"{rank}\n({worth:+})", capitalised(text["word.prize"])) for rank, worth in worths
        ]
    assert isinstance(rules, ChipRules)
    held = [
        Card(face, f"Player {SEAT_NAMES[seat]}") for seat in (A, B) for face in _hand(game, seat)
    ]
    dealt = [
        Card(text[f"card.{name}"], capitalised(text["word.dealer"]))
        for step in rules.steps
        for name in step.deck()
    ]
    return held + dealt + [Card(text[f"role.{role}"], "Role") for role in rules.roles]


def _hand(game: Game, seat: int) -> list[str]:
    """A card for each choice. In place of a long run of numbers, there is one to write on."""
    faces: dict[str, str] = {}
    for offer in game.rules.offers(seat):
        if len(offer) > MOST_NUMBERS and all(name.removeprefix("-").isdecimal() for name in offer):
            faces[" ".join(offer)] = f"____\n{offer[0]} to {offer[-1]}"
        else:
            faces |= {name: game.text[f"choice.{name}"] for name in offer}
    return list(faces.values())
