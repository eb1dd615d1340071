"""Trilemma from its file: its rules, its words over defaults, and pages made from its tables."""

from facedown.rules.state import SEAT_NAMES, A, B
from facedown.trilemma.cards import SUITS
from facedown.trilemma.prizes import HIGHER, LOWER
from facedown_host.formats.gamefile.trilemma import TrilemmaFile, trilemma_rules
from facedown_host.formats.gamefile.trilemma_lessons import lesson_templates
from facedown_host.model.game import Game
from facedown_host.model.text import flatten, goal_template, overlay, plain_name
from facedown_host.model.trilemma import SUIT_PAIRS, UNORDERED_PAIRS, TrilemmaRules

_LIVE_BLANKS = {
    "card": ("rank", "worth"),
    "own": ("ranks", "rank", "worth"),
    "reason": ("mine", "theirs", "deeds"),
    "moved": ("other", "rank", "worth", "taken", "given"),
    "fact.offer": ("first", "second"),
    "fact": ("who", "rank"),
    "line.offer": ("first", "second", "peeks"),
    "line.may_peek": ("who",),
    "line.scenario": ("title", "story"),
    "line.meanings": ("first", "second", "third"),
    "line.score": ("who", "points", "cards", "worth", "total"),
    "line.lacking": ("who", "choice", "card"),
    "line.lacked": ("who", "choice", "card"),
}

_UNHASHED = {"about.goal", "about.hint", "teach.first", "teach.second"}

_WORDS = {
    "story": "",
    "rules": "{rounds} rounds. Play two {cards} a round, each in secret. The higher score wins.",
    "word.chips": "points",
    "word.card": "card",
    "word.cards": "{word.card}s",
    "word.prize": "prize",
    "word.prizes": "{prize}s",
    "line.keep": "No swap",
    "step.first": "Play for {chips}",
    "card.payout": "{rank} (+{worth})",
    "card.pick": "{Prize} {rank} (+{worth})",
    "fact.offer": "{Prizes}: {first}, {second}, ?",
    # An open step's question is a fact, since it names who answers it.
    "fact.scenario": "{who}: pick a scenario",
    "fact.steal": "{who}: steal which?",
    "fact.take": "{who}: swap for which?",
    "fact.give": "{who}: give what for {rank}?",
    "own.peek": "Peek {rank} (+{worth})",
    "reason.same": "Both chose {mine}",
    "reason.different": "Against {theirs}",
    "reason.peek": "Earns a peek",
    "reason.higher": "Higher: {deeds}",
    "reason.lower": "Lower: {deeds}",
    "reason.deeds": "{deeds}",
    "line.none": "none",
    "line.scenario": "{title}\n\n{story}",
    "line.meanings": "{Cooperate}: {first}\n\n{Defect}: {second}\n\n{Compromise}: {third}",
    "line.offer": "{Cooperate} {prize}: {first}\n\n{Defect} {prize}: {second}\n\n"
    "{Compromise} {prize}: hidden\n\n{peeks}",
    "line.may_peek": "{who} may peek.",
    "line.score": "{who}: {points} + {worth} = {total}\n\n· first {word.cards}: {points}\n\n"
    "· {prizes} {cards}: {worth}",
    "line.lacking": "No {choice}.\n\nPlays {card}",
    "line.lacked": "{who} held no {choice}, so played {card}.",
    "line.run_out": "Too few {prizes} are left for another round.",
    # What a side did with its second card, shown under that card.
    "moved.and": "and",
    "moved.loses": "loses {rank}",
    "moved.nothing": "gets nothing",
    "moved.waits": "is paid next",
    "moved.takes.lowest": "wins lowest left, {prize} {rank}",
    "moved.takes.highest": "wins highest left, {prize} {rank}",
    "moved.takes.none": "finds its {prize} gone",
    "moved.steals.lowest": "steals {other}'s lowest: {rank}",
    "moved.steals.highest": "steals {other}'s highest: {rank}",
    "moved.steals.due": "may steal a {prize}",
    "moved.steals.any": "steals {other}'s {prize} {rank}",
    "moved.steals.none": "finds no {prize} to steal",
    "moved.exchanges.due": "may swap a {prize}",
    "moved.exchanges.any": "swaps {prize} {given} for {taken}",
    "moved.exchanges.declined": "will not swap",
    "moved.exchanges.none": "no {prizes} to swap",
}


# The second table's actions, as its pages put them.
_DEEDS = {
    **{f"takes {suit}": f"wins the {{{suit}}} {{prize}}" for suit in SUITS},
    "takes lowest": "wins the lowest {prize} left",
    "takes highest": "wins the highest {prize} left",
    "steals lowest": "steals the other's lowest {prize}",
    "steals highest": "steals the other's highest {prize}",
    "steals any": "steals any one {prize}",
    "exchanges any": "may swap a {prize} with the other",
}


def trilemma_game(file: TrilemmaFile, game_id: str, source: str) -> Game:
    rules = trilemma_rules(file, source)
    templates, numbers = _templates(file, rules, game_id, source), _numbers(rules)
    unhashed = frozenset(_UNHASHED - flatten(file.text).keys())
    return Game(
        game_id,
        source,
        rules,
        templates,
        numbers,
        _LIVE_BLANKS,
        stated_scores=file.scores,
        unhashed=unhashed,
    )


def _templates(
    file: TrilemmaFile, rules: TrilemmaRules, game_id: str, source: str
) -> dict[str, str]:
    text = {"title": file.title or plain_name(game_id), **_WORDS}
    text |= {"about.goal": goal_template(rules), "about.hint": "cards"}
    for suit in SUITS:
        label = f"{{choice.{suit}}}"
        text[f"choice.{suit}"] = plain_name(suit)
        text[f"card.{suit}"] = label + " {rank}"
        text[f"own.{suit}"] = label + "\n\n{ranks}"
        text[f"moved.takes.{suit}"] = f"wins {label} {{prize}} {{rank}}"
    for number, scenario in enumerate(file.scenario, 1):
        text |= {f"scenario.{number}.{part}": words for part, words in scenario}
    second_pages = [_second_page(rules, a, b) for a, b in UNORDERED_PAIRS]
    pages = [_first_page(rules), *second_pages, _worth_page(rules)]
    text |= {f"table.{n}": "\n\n".join(lines) for n, lines in enumerate(pages, 1)}
    text |= lesson_templates(rules)
    return overlay(text, file.text, source)


def _numbers(rules: TrilemmaRules) -> dict[str, object]:
    """{defect/cooperate} is what A's defect scores against B's cooperate, as in a chip game."""
    numbers: dict[str, object] = {name: getattr(rules, name) for name in ("rounds", "hand", "draw")}
    for a, row in zip(SUITS, rules.first, strict=True):
        for b, cell in zip(SUITS, row, strict=True):
            numbers[f"{a}/{b}"], numbers[f"{a}/{b}/b"] = cell.points
    return numbers


def _first_page(rules: TrilemmaRules) -> list[str]:
    table, fair = rules.first, rules.scores_seats_alike
    lines = ["First {word.card}: {chips}" + ("" if fair else ", A then B")]
    for row, column in UNORDERED_PAIRS if fair else SUIT_PAIRS:
        a, b = SUITS[row], SUITS[column]
        if not any(table[row][column].points):
            continue
        if fair and a == b:
            lines.append(f"Both {{{a}}}: {{{a}/{b}}} each")
        else:
            lines.append(f"{{{a}}} {{{a}/{b}}}, {{{b}}} {{{a}/{b}/b}}")
    if not all(any(cell.points) for row in table for cell in row):
        lines.append("Anything else: 0")
    for place, suit in enumerate(SUITS):
        if table[place][place].a_peeks:
            always = all(cell.a_peeks for cell in table[place])
            lines.append(f"{{{suit}}} earns a peek" + ("" if always else ": B's, if played alone"))
    return lines


def _second_page(rules: TrilemmaRules, row: int, column: int) -> list[str]:
    a, b = (f"{{{SUITS[place]}}}" for place in (row, column))
    names = {A: a, B: b} if a != b else dict(enumerate(SEAT_NAMES))
    names |= {HIGHER: "The higher {word.card}", LOWER: "The lower {word.card}"}
    actions = rules.second[row][column]
    deeds = [f"{names[who]} {_DEEDS[f'{verb} {which}']}." for who, verb, which in actions]
    heading = f"Both {a}" if a == b else f"{a} and {b}"
    return ["Second {word.card}: {prizes}", heading + ":", *(deeds or ["Nothing happens."])]


def _worth_page(rules: TrilemmaRules) -> list[str]:
    lines = ["{Prizes} add to your score"]
    for ranks, worth in rules.worth_runs():
        lines.append(f"{ranks}: {worth:+}" + ("" if ranks.isdecimal() else " each"))
    return lines
