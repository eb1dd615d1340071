"""What it is to cooperate in a game, and what it is to defect."""

from facedown.rules.state import A, B

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypedDict

    from facedown.bots.lookahead import Payoffs

    class Cooperation(TypedDict):
        """Pairs are in role order."""

        cooperate: Sequence[str]
        defect: Sequence[str]
        can_copy: bool  # whether a choice means the same for both roles
        reward: Sequence[int]  # for both cooperating: times `scale`, and more is better
        scale: int


def find_cooperation(payoffs: "Payoffs", sign: int, named: "str | None") -> "Cooperation | None":
    """None if a side has no choice, or if one's gain is the other's loss.

    `sign` is -1 if less is better, and `named` is the file's own cooperative choice.
    """
    ids, cells, scale = payoffs
    if min(len(ids[A]), len(ids[B])) < 2:
        return None
    pay = {divmod(n, len(ids[B])): (sign * a, sign * b) for n, (a, b) in enumerate(cells)}
    if not named and len({a + b for a, b in pay.values()}) == 1:
        return None

    places, same_ids = list(pay), list(ids[A]) == list(ids[B])
    if same_ids and all(pay[a, b][A] == pay[b, a][B] for a, b in places):
        places = [(a, b) for a, b in places if a == b]  # equals should cooperate alike
    for role in (A, B):
        if named in ids[role]:
            places = [place for place in places if ids[role][place[role]] == named]
    # To cooperate is to aim for the best joint outcome: of equals the fairest, and then the first.
    row, column = max(places, key=lambda at: (sum(pay[at]), min(pay[at]), -at[A], -at[B]))
    # To defect is to get the most out of a cooperator: of equals, to leave them the least.
    first = max((p[A], -p[B], -a) for (a, b), p in pay.items() if b == column and a != row)
    second = max((p[B], -p[A], -b) for (a, b), p in pay.items() if a == row and b != column)
    return {
        "cooperate": (ids[A][row], ids[B][column]),
        "defect": (ids[A][-first[2]], ids[B][-second[2]]),
        "can_copy": same_ids and row == column,
        "reward": pay[row, column],
        "scale": scale,
    }
