"""Trilemma's two tables in sentences, which a player is shown when each first matters."""

from facedown.rules.state import SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown.trilemma.prizes import HIGHER, LOWER, TAKES
from facedown_host.common.wording import capitalised
from facedown_host.model.trilemma import SUIT_PAIRS, UNORDERED_PAIRS, TrilemmaRules

_NAMES = [f"{{{suit}}}" for suit in SUITS]
_DEEDS = {
    **{f"takes {suit}": f"wins {{{suit}}}'s {{prize}}" for suit in SUITS},
    "takes lowest": "wins the lowest {prize} left, even if hidden",
    "takes highest": "wins the highest {prize} left, even if hidden",
    "steals lowest": "steals the lowest {prize} that the other won before",
    "steals highest": "steals the highest {prize} that the other won before",
    "steals any": "steals any {prize} that the other won before",
    "exchanges any": "lets its player swap an old {prize} for one of the other's",
}


def lesson_templates(rules: TrilemmaRules) -> dict[str, str]:
    return {"teach.first": "\n\n".join(_first(rules)), "teach.second": "\n\n".join(_second(rules))}


def _first(rules: TrilemmaRules) -> list[str]:
    table, suits, is_fair = rules.first, range(len(SUITS)), rules.scores_seats_alike
    scoring = {suit for a, b in SUIT_PAIRS if any(table[a][b].points) for suit in (a, b)}
    idle = [suit for suit in suits if suit not in scoring]
    lines = []
    for a, b in UNORDERED_PAIRS if is_fair else SUIT_PAIRS:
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
        lines.sort(key=lambda line: not line.startswith("Both"))
    lines += [f"If either plays {_NAMES[suit]}, neither {{word.card}} scores." for suit in idle]
    for suit in suits:
        if table[suit][suit].a_peeks:
            is_own = all(cell.a_peeks for cell in table[suit])
            who = "lets you" if is_own else "by either lets B"
            lines.append(
                f"{_NAMES[suit]} {who} peek at a hidden {{prize}} before the second {{word.card}}."
            )
    lines.append("Each round's story is only to talk over, and changes no score.")
    opening = [
        "You hold a secret hand of numbered {cards}, in three suits.",
        f"Each round you draw {rules.draw} more, and play two, one at a time.",
    ]
    return [*opening, "Your first {word.card} scores by its suit alone.", *lines]


def _second(rules: TrilemmaRules) -> list[str]:
    lines = ["Then three numbered {prizes} are dealt, one for each suit. One is hidden."]
    lines += [f"{{Prize}} no.{ranks}: {worth:+}." for ranks, worth in rules.worth_runs()]

    def usual(a: int, b: int) -> set[tuple[int, str, str]]:
        return {(A, TAKES, SUITS[a]), (B, TAKES, SUITS[b])}

    def is_plain(a: int, b: int) -> bool:
        return a != b and set(rules.second[a][b]) == usual(a, b)

    has_plain = any(is_plain(*pair) for pair in UNORDERED_PAIRS)
    if has_plain:
        lines.append("Your second {word.card} wins the {prize} of its suit, if your suits differ.")
    for a, b in sorted(UNORDERED_PAIRS, key=lambda pair: pair[0] == pair[1]):
        if is_plain(a, b):
            continue
        names = dict(enumerate(SEAT_NAMES if a == b else (_NAMES[a], _NAMES[b])))
        names |= {HIGHER: "the higher {word.card}", LOWER: "the lower {word.card}"}
        deeds = [
            f"{names[who]} {_DEEDS[f'{verb} {which}']}."
            for who, verb, which in rules.second[a][b]
            if a == b or not has_plain or (who, verb, which) not in usual(a, b)
        ]
        case = f"Both {_NAMES[a]}" if a == b else f"{_NAMES[b]} against {_NAMES[a]}"
        if a != b and has_plain:
            case = f"But {case}"
            takers = {who for who, verb, _ in rules.second[a][b] if verb == TAKES}
            if len(takers) < 2:
                winner = f"only {names[takers.pop()]}" if takers else "neither"
                deeds.insert(0, f"{winner} wins a new {{prize}}.")
        first, *rest = deeds or ["nothing happens."]
        lines.append(" ".join([f"{case}: {first}", *map(capitalised, rest)]))
    return lines
