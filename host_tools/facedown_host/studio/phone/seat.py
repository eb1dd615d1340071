"""One seat of a play, in words: all that its phone is sent of the game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from facedown.rules import state as core
from facedown.rules.state import BOTH, CHANCE, NOBODY, SEAT_NAMES, TABLE, Report, State, View
from facedown.trilemma.position import TrilemmaPosition
from facedown_host.model.game import Game
from facedown_host.studio.phone import cards
from facedown_host.studio.phone.prospects import all_prospects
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


def word_seat(own: Seat) -> Play:
    words, view = Words(own.game.text), own.state.view(own.seat)
    is_over = own.stopped or view.actor == NOBODY
    has_move = not is_over and own.seat in own.state.movers()
    return {
        "id": own.play,
        "title": own.game.title,
        "rules": _paragraphs(("about.goal", "story", "rules"), words),
        "tables": _paragraphs(sorted(k for k in own.game.text if k.startswith("teach.")), words),
        "caption": "" if is_over else _caption(own.game, view.round, words),
        "turn": words("over" if is_over else _turn(own, view)),
        "note": "",
        "unit": words.get("word.chips"),
        "sides": [_side(own, view, seat, words) for seat in (own.seat, 1 - own.seat)],
        "table": _table(own, view, words),
        "decision": _decision(own, view, words) if has_move else None,
        "locked": own.locked,
        "results": _results(own, words),
        "rounds": _rounds(own, words),
        "ending": _ending(own, view, words) if is_over else [],
    }


def _paragraphs(keys: Iterable[str], words: Words) -> list[list[str]]:
    texts = (words.get(key).split("\n") for key in keys if words.get(key))
    return [[part for part in text if not part.startswith(cards.ABOUT_KEYS)] for text in texts]


def _caption(game: Game, number: int, words: Words) -> str:
    # A game that ends by chance has a last round too, but its players must not learn which.
    rounds = 0 if game.rules.ends_by_chance else game.rules.rounds
    if rounds == 1:
        return ""
    return words("round_of" if rounds else "round", round=number, rounds=rounds)


def _turn(own: Seat, view: View) -> str:
    if own.paused:
        return "paused"
    if own.locked:
        return "waiting"
    if view.actor == BOTH:
        return "they_locked" if own.they_locked else "both_turn"
    return "your_turn" if view.actor == own.seat else "their_turn"


def _card(card: core.Card, words: Words) -> Card:
    return Card(label=words.say(card.label), face=words.say(card.face), note="", isPrivate=False)


def _side(own: Seat, view: View, seat: int, words: Words) -> Side:
    held = [_card(card, words) for card in view.cards if card.seat == seat]
    if seat == own.seat:
        # The seat's secrets are its face-down cards, in the order of their deals.
        for card, (_, blanks) in zip(
            [c for c in held if not c["face"]], view.secrets, strict=False
        ):
            card["face"], card["isPrivate"] = words.get(str(blanks["value"])), True
    else:
        for card in held:
            card["label"] = ""  # which says "Your card"
    won = own.state.piles[seat] if isinstance(own.state, TrilemmaPosition) else ()
    return {
        "letter": SEAT_NAMES[seat],
        "name": words("you" if seat == own.seat else "bot" if own.faces_bot else "they"),
        "role": words.get(f"role.{view.roles[seat]}") if view.roles else "",
        "chips": figure(view.chips[seat]),
        "cards": held,
        "moves": [words.say(line) for mover, line in view.moves if mover == seat],
        "won": [str(rank) for rank in won],
    }


def _table(own: Seat, view: View, words: Words) -> Table:
    table: Table = {
        "piles": [],
        "cards": [_card(card, words) for card in view.cards if card.seat == TABLE],
        "facts": [words.say(line) for line in view.counters],
        "story": [],
    }
    names = {own.seat: words("you"), 1 - own.seat: words("bot" if own.faces_bot else "they")}
    for pile in sorted(view.piles, key=lambda pile: pile.seat != own.seat):
        label = names.get(pile.seat) or words.say(pile.label)
        if pile.count or pile.seat != TABLE or pile.name != ".pot":  # a pot is empty until a move
            table["piles"].append({"label": label, "count": figure(pile.count)})
    if isinstance(state := own.state, TrilemmaPosition):
        table["cards"] = cards.prizes(state, own.seat, words)
        table["story"] = [part for line in state.reading for part in words.say(line).split("\n")]
        if view.actor < BOTH:
            table["facts"] = [words.say(line) for line in view.facts]
    return table


def _decision(own: Seat, view: View, words: Words) -> Decision:
    seat, question = own.seat, words.get(view.questions[own.seat])
    if isinstance(own.state, TrilemmaPosition) and view.groups:
        hand = cards.hand(own.state, view, seat, words)
        question = question or words("for_prizes", prizes=words.get("word.prizes"))
        return Decision(
            id=own.decision, kind="hand", question=question, options=hand, isLarge=False
        )
    prospects = all_prospects(own.game, own.state, view, seat)
    labels = {choice: words.say(line) for choice, line in view.legend[seat]}
    options: list[Option] = [
        {
            "id": choice,
            "label": labels.get(choice) or words.label(choice),
            "short": choice,
            "group": "",
            "prospects": (prospects or {}).get(choice, []),
        }
        for choice in own.state.legal_actions(seat)
    ]
    return {
        "id": own.decision,
        "kind": "amount" if view.amounts[seat] else "buttons",
        "question": question,
        "options": options,
        "isLarge": prospects is None,
    }


def _is_news(report: Report) -> bool:
    """An open move with no effect just appears on the table."""
    turned = report.actor != CHANCE and any(card.turned for card in report.cards)
    return report.actor == BOTH or any(report.paid) or any(report.reasons) or turned


def _results(own: Seat, words: Words) -> list[Result]:
    results: list[Result] = []
    for number in reversed(range(len(own.reports))):
        report = own.reports[number]
        if _is_news(report):
            results.insert(0, _result(own, number, report, words))
        if report.actor in (own.seat, BOTH) or len(results) == _MOST_RESULTS:
            break
    return results


def _result(own: Seat, number: int, report: Report, words: Words) -> Result:
    outcomes: list[Outcome] = [
        {
            "played": words.say(report.played[seat]),
            "paid": signed(report.paid[seat]),
            "reason": words.say(report.reasons[seat]),
            "cut": words.say(report.cuts[seat]),
            "before": figure(report.chips[seat] - report.paid[seat]),
            "after": figure(report.chips[seat]),
        }
        for seat in (own.seat, 1 - own.seat)
    ]
    if not isinstance(own.state, TrilemmaPosition):
        outcomes[1]["reason"] = ""  # a chip game's are addressed to their seat: "They gave way"
    shown = []
    for card in sorted(report.cards, key=lambda card: card.seat != own.seat):
        if card.face:
            shown.append(_card(card, words))
            if card.seat == 1 - own.seat:
                shown[-1]["label"] = words("bot" if own.faces_bot else "they")
    caption = _caption(own.game, report.round, words)
    return {"number": number, "caption": caption, "outcomes": outcomes, "cards": shown}


def _rounds(own: Seat, words: Words) -> list[Round]:
    """The latest first. One that is under way is left out while the table shows all its moves."""
    by_round: dict[int, list[Report]] = {}
    for report in own.reports:
        if report.actor != CHANCE or any(report.paid) or report.cards:
            by_round.setdefault(report.round, []).append(report)
    return [
        _round(reports, (own.seat, 1 - own.seat), words)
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
