"""What a game's players hold and press, found from its rules."""

from collections import Counter
from dataclasses import dataclass, replace

from facedown.rules.state import SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown.ui.keys import keys_for
from facedown_host.common.wording import capitalised
from facedown_host.model.chips import ChipRules
from facedown_host.model.formula import is_number
from facedown_host.model.game import Game
from facedown_host.model.trilemma import TrilemmaRules

TO_WRITE_ON, GO_ON, STOP = "____", "Go on", "Stop"
_MOST_NUMBERS = 11  # such as 0 to 10
_MOST_CHANCES = 20


@dataclass(frozen=True)
class Card:
    face: str
    owner: str


def key_labels(game: Game, seat: int, digits: int) -> dict[int, list[str]] | None:
    """The labels of what each number key can play, or None if the pad has too few keys."""
    labels: dict[int, list[str]] = {}
    for offer in game.rules.offers(seat):
        if offer in _typed_offers(game):
            keys = {digit: str(digit) for digit in range(digits)}
        elif len(offer) > digits:
            return None
        else:
            names = (game.text[f"choice.{name}"] for name in offer)
            keys = dict(zip(keys_for(offer, digits), names, strict=True))
        for key, label in keys.items():
            if label not in labels.setdefault(key, []):
                labels[key].append(label)
    return labels


def _typed_offers(game: Game) -> list[tuple[str, ...]]:
    """The ranges of numbers that are entered digit by digit."""
    steps = game.rules.steps if isinstance(game.rules, ChipRules) else ()
    sides = (side for step in steps for side in zip(step.choices, step.typed, strict=False))
    return [tuple(choices) for choices, is_typed in sides if is_typed]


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
    dealt = []
    for place in sorted({node.step for node in rules.nodes if rules.steps[node.step].draws}):
        step, deck = rules.steps[place], _deck(rules, place)
        # If both players may be dealt the very same card, each needs a deck to draw from.
        is_independent = len(step.draws[0][0]) == 2 and step.counts and not step.once
        owners = ["A's deck", "B's deck"] if is_independent else [capitalised(text["word.dealer"])]
        dealt += [Card(text[f"card.{name}"], owner) for owner in owners for name in deck]
    if rules.go_on and rules.go_on.go + rules.go_on.stop <= _MOST_CHANCES:
        faces = [GO_ON] * rules.go_on.go + [STOP] * rules.go_on.stop
        dealt += [Card(face, "After a round") for face in faces]
    return held + dealt + [Card(text[f"role.{role}"], "Role") for role in rules.roles]


def _deck(rules: ChipRules, place: int) -> list[str]:
    """Where a deal's counts vary, this is enough cards to make up any of its decks."""
    step, most = rules.steps[place], Counter[str]()
    for weights in {node.weights for node in rules.nodes if node.step == place and node.weights}:
        draws = [(hand, weight) for (hand, _), weight in zip(step.draws, weights, strict=True)]
        most |= Counter(replace(step, draws=draws, counts=None).deck())
    return sorted(most.elements()) or step.deck()


def _hand(game: Game, seat: int) -> list[str]:
    """A card for each choice. In place of a long run of numbers, there is one to write on."""
    faces: dict[str, str] = {}
    for offer in game.rules.offers(seat):
        if len(offer) > _MOST_NUMBERS and all(map(is_number, offer)):
            faces[" ".join(offer)] = f"{TO_WRITE_ON}\n{offer[0]} to {offer[-1]}"
        else:
            faces |= {name: game.text[f"choice.{name}"] for name in offer}
    return list(faces.values())
