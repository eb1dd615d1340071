"""What each viewer sees of a game of Trilemma.

Only `_add_private` is given a hand, and only it reads the face-down card.
"""

from facedown.rules.state import BOTH, NOBODY, SEAT_NAMES, TABLE, A, B, View
from facedown.trilemma.cards import KEEP, SUITS, payout_rank
from facedown.trilemma.position import TrilemmaPosition
from facedown.trilemma.prizes import FACE_DOWN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.state import Blanks, Line, Option


def trilemma_view(state: TrilemmaPosition, viewer: int) -> View:
    view = View(state)
    view.story = (_score(state, A), _score(state, B)) + state.reading
    if state.actor == NOBODY:
        ran_out = state.round < state.cards.rules["rounds"]
        view.ending = ("line.run_out", {}) if ran_out else ("end.rounds", {"value": state.round})
        return view
    if state.actor == BOTH:
        view.legend = (state.cards.suit_legend, state.cards.suit_legend)
    elif state.actor < BOTH:
        options = tuple([_option(state, choice) for choice in state.legal_actions(state.actor)])
        view.legend = (options, ()) if state.actor == A else ((), options)
        who = {"who": SEAT_NAMES[state.actor], "rank": state.taking}
        view.facts = (("fact." + state.step, who),)
    if state.step == "second":
        view.facts = (("fact.offer", {"first": state.dealt[0], "second": state.dealt[1]}),)
        view.story = offer_notes(state) + view.story
    view.won = state.piles
    view.seen = state.seen(viewer)
    if viewer != TABLE:
        _add_private(view, state, viewer)
    return view


def scenario_notes(name: str) -> "tuple[Line, ...]":
    key = "scenario." + name + "."
    meanings = {"first": key + SUITS[0], "second": key + SUITS[1], "third": key + SUITS[2]}
    situation = {"title": key + "title", "story": key + "story"}
    return ("line.scenario", situation), ("line.meanings", meanings)


def offer_notes(state: TrilemmaPosition) -> "tuple[Line, ...]":
    first, second = [("card.payout", state.cards.blanks(rank)) for rank in state.dealt[:FACE_DOWN]]
    offer: Blanks = {"first": first, "second": second}
    offer["peeks"] = [("line.may_peek", {"who": SEAT_NAMES[s]}) for s in (A, B) if state.peeks[s]]
    return (("line.offer", offer),)


def _option(state: TrilemmaPosition, choice: str) -> "Option":
    if state.step == "scenario":
        return choice, ("scenario." + choice + ".title", {})
    if choice == KEEP:
        return choice, ("line.keep", {})
    return choice, ("card.pick", state.cards.blanks(payout_rank(choice)))


def _score(state: TrilemmaPosition, seat: int) -> "Line":
    points, total = state.points[seat], state.chips[seat]
    cards = list(state.piles[seat]) or "line.none"
    sums = {"points": points, "cards": cards, "worth": total - points, "total": total}
    sums["who"] = SEAT_NAMES[seat]
    return "line.score", sums


def _add_private(view: View, state: TrilemmaPosition, seat: int) -> None:
    cards = state.cards
    ranks: tuple[list[int], ...] = ([], [], [])
    options: tuple[list[Option], ...] = ([], [], [])
    for card in state.hands[seat]:
        suit, rank = cards.face[card]
        ranks[suit].append(rank)
        options[suit].append(cards.option[card])

    secrets = [("own." + suit, {"ranks": _runs(own)}) for suit, own in zip(SUITS, ranks)]
    if state.step == "second" and state.peeks[seat]:
        secrets.insert(0, ("own.peek", cards.blanks(state.dealt[FACE_DOWN])))
    view.secrets = tuple(secrets)
    if state.actor == BOTH:
        # Rank counts only for the second card, so the first should be a low one.
        order = reversed if state.step == "second" else list
        groups = [tuple(order(own)) for own in options]
        view.groups = dict(zip(SUITS, groups))
        view.fallback = (groups[0] or groups[1] or groups[2])[0]


def _runs(ranks: "list[int]") -> object:
    """`4 6-9 11`, so that a hand fits half of the display."""
    parts: list[object] = []
    first = 0
    for at in range(1, len(ranks) + 1):
        if at == len(ranks) or ranks[at] > ranks[at - 1] + 1:
            parts += (
                ["%d-%d" % (ranks[first], ranks[at - 1])] if at > first + 2 else ranks[first:at]
            )
            first = at
    return parts or "line.none"
