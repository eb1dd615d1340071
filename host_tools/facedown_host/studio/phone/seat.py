"""One seat of a play, in words: all that its phone is sent of the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from facedown.rules.scene import POT
from facedown.rules.state import BOTH, CHANCE, NOBODY, SEAT_NAMES, TABLE, Report, State, View
from facedown.trilemma.position import TrilemmaPosition
from facedown_host.model.formula import is_number
from facedown_host.model.game import Game
from facedown_host.studio.phone import trilemma
from facedown_host.studio.phone.prospects import prospects_of
from facedown_host.studio.phone.shapes import (
    Card,
    Decision,
    Option,
    Outcome,
    Play,
    Result,
    Round,
    Side,
    Table,
)
from facedown_host.studio.phone.words import Words, figure, signed

_MOST_RESULTS = 4  # the rest are in the list of rounds
# Past this, working out what every choice would pay would hold up the rest of the class.
_MOST_OUTCOMES = 100
_MOODS = {
    "your_turn": "awaited",
    "they_locked": "awaited",
    "both_turn": "due",
    "their_turn": "waiting",
    "waiting": "waiting",
}


@dataclass(frozen=True)
class Seat:
    """It has no place for the other's locked choice, so that no page can depend on it."""

    play: str
    game: Game
    seat: int
    state: State
    reports: Sequence[Report]  # of every move and deal so far
    decision: str  # names the one that is due
    locked: str = ""
    they_locked: bool = False
    faces_bot: bool = False
    stopped: bool = False  # before its end
    paused: bool = False

    @property
    def seats(self) -> tuple[int, int]:
        return self.seat, 1 - self.seat


def word_seat(own: Seat) -> Play:
    words, view = Words(own.game.text), own.state.view(own.seat)
    turn = _turn(own, view)
    mood = _MOODS.get(turn, "idle")
    has_move = turn != "over" and own.seat in own.state.movers()
    return {
        "id": own.play,
        "title": own.game.title,
        "rules": _paragraphs(("about.goal", "story", "rules"), words),
        "tables": _paragraphs(sorted(k for k in own.game.text if k.startswith("teach.")), words),
        "caption": "" if turn == "over" else _caption(own.game, view.round, words),
        "turn": words(turn),
        "mood": "due" if own.faces_bot and mood == "awaited" else mood,
        "note": "",
        "unit": words.get("word.chips"),
        "sides": [_side(own, view, seat, words) for seat in own.seats],
        "table": _table(own, view, words),
        "decision": _decision(own, view, words) if has_move else None,
        "locked": own.locked,
        "results": _results(own, words),
        "rounds": _rounds(own, words),
        "ending": _ending(own, view, words) if turn == "over" else [],
    }


def _paragraphs(keys: Iterable[str], words: Words) -> list[list[str]]:
    texts = (words.get(key).split("\n") for key in keys if words.get(key))
    return [[part for part in text if not part.startswith(trilemma.ABOUT_KEYS)] for text in texts]


def _caption(game: Game, number: int, words: Words) -> str:
    # A game that ends by chance has a last round too, but its players must not learn which.
    rounds = 0 if game.rules.ends_by_chance else game.rules.rounds
    if rounds == 1:
        return ""
    return words("round_of" if rounds else "round", round=number, rounds=rounds)


def _turn(own: Seat, view: View) -> str:
    if own.stopped or view.actor == NOBODY:
        return "over"
    if own.paused:
        return "paused"
    if own.locked:
        return "waiting"
    if view.actor == BOTH:
        return "they_locked" if own.they_locked else "both_turn"
    return "your_turn" if view.actor == own.seat else "their_turn"


def _side(own: Seat, view: View, seat: int, words: Words) -> Side:
    # The seat's secrets are its face-down cards, in the order of their deals.
    secrets = (words.get(str(blanks["value"])) for _, blanks in view.secrets)
    cards = []
    for card in (card for card in view.cards if card.seat == seat):
        if seat != own.seat:  # its own label says "Your card"
            cards.append(Card(words("theirs"), words.say(card.face)))
        elif card.face:
            cards.append(Card(words.say(card.label), words.say(card.face)))
        else:
            cards.append(Card(words.say(card.label), next(secrets, ""), is_private=True))
    for mover, line in view.moves:
        if mover == seat:
            made = [report for report in own.reports if report.played[seat] == line]
            cards.append(_choice(own, seat, made, words))
    return {
        "letter": SEAT_NAMES[seat],
        "name": words("you" if seat == own.seat else "bot" if own.faces_bot else "they"),
        "role": words.get(f"role.{view.roles[seat]}") if view.roles else "",
        "chips": figure(view.chips[seat]),
        "cards": cards,
        "won": [str(rank) for rank in view.won[seat]],
    }


def _choice(own: Seat, seat: int, reports: Sequence[Report], words: Words) -> Card:
    """The seat's last in `reports`. An amount says nothing without its question."""
    report = next(report for report in reversed(reports) if report.chosen[seat])
    label = words("you_chose" if seat == own.seat else "they_chose")
    question = words.get(f"step.{report.step}") if is_number(report.chosen[seat] or "") else ""
    return Card(label, words.say(report.played[seat]), question and f"“{question}”")


def _table(own: Seat, view: View, words: Words) -> Table:
    if isinstance(own.state, TrilemmaPosition):
        return trilemma.table(own.state, view, own.seat, words)
    shares = {own.seat: words("for_you"), 1 - own.seat: words("for_them")}
    return {
        "piles": [
            {"label": shares.get(pile.seat) or words.say(pile.label), "count": figure(pile.count)}
            for pile in sorted(view.piles, key=lambda pile: pile.seat != own.seat)
            if pile.count or pile.name != POT  # which is empty until a move fills it
        ],
        "cards": [
            Card(words.say(card.label), words.say(card.face))
            for card in view.cards
            if card.seat == TABLE
        ],
        "facts": [words.say(line) for line in view.counters],
        "story": [],
    }


def _decision(own: Seat, view: View, words: Words) -> Decision:
    state, seat, choices = own.state, own.seat, own.state.legal_actions(own.seat)
    prospects = prospects_of(state, seat, choices, words, _MOST_OUTCOMES)
    # With a card face down, payouts are only ranges, so what they turn on must be in view too.
    is_unsure = any(not card.face and card.seat != seat for card in view.cards)
    pays = words.get("about.pays") or words.get("rules")
    labels = {choice: words.say(line) for choice, line in view.legend[seat]}
    decision: Decision = {
        "id": own.decision,
        "kind": "amount" if view.amounts[seat] else "buttons",
        "question": words.get(view.questions[seat]),
        "hint": f"{words('depends')}\n{pays}" if is_unsure else "",
        "options": [
            Option(
                id=choice,
                label=labels.get(choice) or words.label(choice),
                short=choice,
                group="",
                prospects=(prospects or {}).get(choice, []),
            )
            for choice in choices
        ],
        "isLarge": prospects is None,
    }
    if isinstance(state, TrilemmaPosition) and view.groups:
        question = decision["question"] or words("for_prizes", prizes=words.get("word.prizes"))
        hand = trilemma.hand(state, seat, words)
        decision.update({"kind": "hand", "question": question, "options": hand})
    return decision


def _is_news(report: Report) -> bool:
    """An open move with no effect just appears on the table, unless it answers the other's."""
    if report.actor == BOTH or any((*report.paid, *report.reasons, *report.cuts)):
        return True
    is_answer = report.round_over and all(report.played)
    return is_answer or (report.actor != CHANCE and any(card.turned for card in report.cards))


def _results(own: Seat, words: Words) -> list[Result]:
    results: list[Result] = []
    for number in reversed(range(len(own.reports))):
        report = own.reports[number]
        if _is_news(report):
            results.insert(0, _result(own, number, words))
        if report.actor in (own.seat, BOTH) or len(results) == _MOST_RESULTS:
            break
    return results


def _result(own: Seat, number: int, words: Words) -> Result:
    report, so_far = own.reports[number], own.reports[: number + 1]
    outcomes: list[Outcome] = []
    for seat in own.seats:
        paid, cost = report.paid[seat], report.costs[seat]
        cut = words.say(report.cuts[seat])
        is_net = cost and paid + cost and not cut
        outcomes.append(
            {
                "played": _choice(own, seat, so_far, words) if report.played[seat] else None,
                "paid": signed(paid),
                "reason": words.say(report.reasons[seat]),
                "sums": words("net", cost=figure(cost), got=figure(paid + cost)) if is_net else cut,
                "before": figure(report.chips[seat] - paid),
                "after": figure(report.chips[seat]),
            }
        )
    if not isinstance(own.state, TrilemmaPosition):
        outcomes[1]["reason"] = ""  # a chip game's are addressed to their seat: "They gave way"
    cards = [
        Card(words("theirs") if c.seat == 1 - own.seat else words.say(c.label), words.say(c.face))
        for c in sorted(report.cards, key=lambda card: card.seat != own.seat)
        if c.face
    ]
    caption = _caption(own.game, report.round, words)
    return {"number": number, "caption": caption, "outcomes": outcomes, "cards": cards}


def _rounds(own: Seat, words: Words) -> list[Round]:
    """The latest first. One that is under way is left out while the table shows all its moves."""
    by_round: dict[int, list[Report]] = {}
    for report in own.reports:
        if report.actor != CHANCE or any(report.paid) or report.cards:
            by_round.setdefault(report.round, []).append(report)
    return [
        _round(reports, own.seats, words)
        for reports in reversed(by_round.values())
        if any(report.round_over or report.actor == BOTH for report in reports)
    ]


def _round(reports: Sequence[Report], seats: tuple[int, int], words: Words) -> Round:
    face_up = [card for card in reports[-1].cards if card.face]
    dealt = [f"{words.say(c.label)} {words.say(c.face)}" for c in face_up if c.seat == TABLE]
    return {
        "number": reports[0].round,
        "dealt": ", ".join(dealt),
        "held": [[words.say(card.face) for card in face_up if card.seat == s] for s in seats],
        "played": [
            [words.say(r.played[s]) for r in reports if r.chosen[s] and r.played[s]] for s in seats
        ],
        "paid": [signed(sum(report.paid[s] for report in reports)) for s in seats],
    }


def _ending(own: Seat, view: View, words: Words) -> list[str]:
    lines = [words("over")]
    if not view.ending:
        return [*lines, words("stopped")]
    # In a chip game, "You win" would itself be a story, and would spoil the experiment.
    if own.game.rules.names_a_winner:
        lead = view.chips[own.seat] - view.chips[1 - own.seat]
        lines.append(words("you_win" if lead > 0 else "they_win" if lead else "tie"))
    return lines if view.ending[0] == "end.rounds" else [*lines, words.say(view.ending)]
