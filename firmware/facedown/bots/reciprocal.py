"""The bots that cooperate, and answer what the other did."""

from facedown.bots.strategies import Always
from facedown.rules.state import BOTH, Report, View

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypedDict

    class Cooperation(TypedDict):
        """What the host found that it is to cooperate in a game. Pairs are in role order."""

        cooperate: Sequence[str]
        defect: Sequence[str]
        can_copy: bool  # whether a choice means the same for both roles
        reward: Sequence[int]  # for both cooperating: times `scale`, and more is better
        scale: int


class Reciprocal(Always):
    """Opens by cooperating, and from then on answers the last secret choice, as `name` says."""

    name: str
    cooperation: "Cooperation"
    last: "Report | None" = None
    met: "tuple[str | None, ...]" = ()  # each thing that the other has chosen

    def observe(self, report: Report) -> None:
        super().observe(report)
        if report.actor == BOTH:
            self.last = report
            if report.chosen[1 - self.seat] not in self.met:
                self.met += (report.chosen[1 - self.seat],)

    def wants(self, view: View) -> str:
        seat, last, cooperation = self.seat, self.last, self.cooperation
        role, friendly = self.lookahead.role(view, seat), cooperation["cooperate"]
        if not last:
            return friendly[role]
        if self.name == "tit-for-tat":
            if cooperation["can_copy"]:
                return last.chosen[1 - seat] or ""
            cooperates = last.chosen[1 - seat] == friendly[1 - role]
        elif self.name == "grudger":
            cooperates = self.met == (friendly[1 - role],)
        else:  # win stay, lose shift: a win is a payout as good as that for both cooperating
            paid = self.lookahead.sign * last.paid[seat] * cooperation["scale"]
            has_won = paid >= cooperation["reward"][role]
            cooperates = has_won == (last.chosen[seat] == friendly[role])
        return (friendly if cooperates else cooperation["defect"])[role]
