"""What a game's players hold and press, found from its rules."""

from dataclasses import dataclass

from facedown.rules.state import CHANCE, SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown.ui.keys import keys_for
from facedown_host.common.wording import capitalised
from facedown_host.model.game import Game


@dataclass(frozen=True)
class Card:
    face: str
    owner: str


def offers(game: Game, seat: int) -> list[tuple[str, ...]]:
    """Each set of choices that a seat may be shown."""
    rules = game.rules
    if rules["kind"] != "chips":
        return [tuple(SUITS)]
    roles = (A, B) if rules["role_draws"] or rules["alternate"] else (seat,)
    found = [
        step["choices"][role] for step in rules["steps"] if "choices" in step for role in roles
    ]
    return list(dict.fromkeys(tuple(offer) for offer in found if offer))


def key_labels(game: Game, seat: int, digits: int) -> dict[int, list[str]] | None:
    """By digit, what it plays in each kind of decision. None if the pad has too few keys."""
    labels: dict[int, list[str]] = {}
    for offer in offers(game, seat):
        if len(offer) > digits:
            return None
        for key, name in zip(keys_for(offer, digits), offer, strict=True):
            if (label := game.text[f"choice.{name}"]) not in labels.setdefault(key, []):
                labels[key].append(label)
    return labels


def cards(game: Game) -> list[Card]:
    """Enough to play with no device."""
    rules, text = game.rules, game.text
    if rules["kind"] != "chips":
        suits = zip(SUITS, rules["suits"], strict=True)
        ranks = [(text[f"choice.{suit}"], n + 1) for suit, size in suits for n in range(size)]
        worths = enumerate(rules["worth"], 1)
        return [Card(f"{suit}\n{rank}", "") for suit, rank in ranks] + [
            Card(f"{rank}\n({worth:+})", capitalised(text["word.prize"])) for rank, worth in worths
        ]
    held = [
        Card(text[f"choice.{name}"], f"Player {SEAT_NAMES[seat]}")
        for seat in (A, B)
        for name in dict.fromkeys(name for offer in offers(game, seat) for name in offer)
    ]
    dealt = [
        Card(text[f"card.{name}"], capitalised(text["word.dealer"]))
        for step in rules["steps"]
        if step["mover"] == CHANCE
        for name in _deck(step["draws"])
    ]
    return held + dealt + [Card(text[f"role.{role}"], "Role") for role in rules["roles"]]


def _deck(draws: list[tuple[list[str], int]]) -> list[str]:
    """Back from weighted draws to the cards. With two dealt from n, each is first n - 1 times."""
    firsts = [hand[0] for hand, weight in draws for _ in range(weight)]
    others = 1 if len(draws[0][0]) == 1 else int(len(firsts) ** 0.5)
    return [name for name in dict.fromkeys(firsts) for _ in range(firsts.count(name) // others)]
