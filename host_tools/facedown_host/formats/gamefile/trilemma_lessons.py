"""Trilemma's two tables in sentences, which a player is shown when each first matters."""

import itertools

from facedown.rules.state import SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown.trilemma.prizes import HIGHER, LOWER, TAKES
from facedown_host.model.trilemma import SUIT_PAIRS, TrilemmaRules

_NAMES = [f"{{{suit}}}" for suit in SUITS]
_PAIRS = list(itertools.combinations_with_replacement(range(len(SUITS)), 2))
_DEEDS = {
    **{f"takes {suit}": f"wins {{{suit}}}'s {{prize}}" for suit in SUITS},
    "takes own": "wins that {prize}",
    "takes lowest": "wins the lowest left",
    "takes highest": "wins the highest left",
    "steals lowest": "steals their lowest {prize}",
    "steals highest": "steals their highest {prize}",
    "steals any": "steals any {prize}",
    "exchanges any": "may swap a {prize}",
}


def lesson_templates(rules: TrilemmaRules) -> dict[str, str]:
    return {"teach.first": "\n\n".join(_first(rules)), "teach.second": "\n\n".join(_second(rules))}


def _first(rules: TrilemmaRules) -> list[str]:
    table, suits = rules.first, range(len(SUITS))
    is_fair = all(table[a][b].points == table[b][a].mirrored().points for a, b in _PAIRS)
    idle = [
        s
        for s in suits
        if not any(table[s][o].points + table[o][s].points != (0,) * 4 for o in suits)
    ]
    lines = ["Your first {word.card} scores:"]
    for a, b in _PAIRS if is_fair else SUIT_PAIRS:
        first, second = table[a][b].points
        if a in idle or b in idle:
            continue
        if not is_fair:
            lines.append(f"A's {_NAMES[a]} scores {first}, against B's {_NAMES[b]}, {second}.")
        elif a == b:
            lines.append(f"Both {_NAMES[a]}: {first} each.")
        else:
            lines.append(f"One of each: {_NAMES[a]} gets {first}, {_NAMES[b]} {second}.")
    if is_fair:  # "one of each" needs the two before it
        lines[1:] = sorted(lines[1:], key=lambda line: not line.startswith("Both"))
    lines += [f"If either plays {_NAMES[suit]}, no one scores." for suit in idle]
    for suit in suits:
        if table[suit][suit].a_peeks:
            is_own = all(cell.a_peeks for cell in table[suit])
            who = "earns" if is_own else "by either earns B"
            lines.append(f"{_NAMES[suit]} {who} a peek at the hidden {{prize}}.")
    return lines


def _second(rules: TrilemmaRules) -> list[str]:
    worths = []
    for worth, run in itertools.groupby(enumerate(rules.worth, 1), lambda card: card[1]):
        ranks = [rank for rank, _ in run]
        worths.append(" to ".join(map(str, sorted({ranks[0], ranks[-1]}))) + f" score {worth:+}")
    lines = ["Your second {word.card} plays for {prizes}, one for each suit."]
    lines.append("{Prizes} " + "; ".join(worths) + ".")

    def usual(a: int, b: int) -> set[tuple[int, str, str]]:
        return {(A, TAKES, SUITS[a]), (B, TAKES, SUITS[b])}

    def is_plain(a: int, b: int) -> bool:
        return a != b and set(rules.second[a][b]) == usual(a, b)

    has_plain = any(is_plain(*pair) for pair in _PAIRS)
    if has_plain:
        lines.append("Different suits: each wins its own suit's {prize}.")
    for a, b in sorted(_PAIRS, key=lambda pair: pair[0] == pair[1]):
        if is_plain(a, b):
            continue
        names = dict(enumerate(SEAT_NAMES if a == b else (_NAMES[a], _NAMES[b])))
        names |= {HIGHER: "higher {word.card}", LOWER: "lower"}
        deeds = [
            names[who]
            + " "
            + _DEEDS["takes own" if SUITS[a] == SUITS[b] == which else f"{verb} {which}"]
            for who, verb, which in rules.second[a][b]
            if a == b or not has_plain or (who, verb, which) not in usual(a, b)
        ]
        case = f"Both {_NAMES[a]}" if a == b else f"{_NAMES[b]} against {_NAMES[a]}"
        if a != b and has_plain:
            case = f"But {case}"
            played = {who for who, _, _ in rules.second[a][b]}
            deeds += [f"{names[seat]} wins nothing" for seat in (A, B) if seat not in played]
        lines.append(f"{case}: {'; '.join(deeds) or 'nothing happens'}.")
    return lines
