"""One play from its first deal to its last reveal: choose, save, then show."""

from facedown.play.choose import PAYOUTS, Choose
from facedown.play.decision import Decision
from facedown.play.look import look_away
from facedown.play.pause import LOOK, PAUSE, Aside, pause
from facedown.play.reveal import FaceDown, News, Reveal
from facedown.rules.state import CHANCE, NOBODY, A, B
from facedown.store.journal import CurrentPlay
from facedown.store.record import FINISHED
from facedown.ui.reading import prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from facedown.bots.strategies import RandomBot
    from facedown.play.game import LoadedGame
    from facedown.rules.state import Line, Move, Report, State
    from facedown.store.record import Record
    from facedown.ui.console import Flow, Screen
    from facedown.ui.hand import Hand
    from facedown.ui.layout import Layout


class Match:
    def __init__(
        self,
        game: "LoadedGame",
        layout: "Layout",
        record: "Record",
        state: "State",
        bots: "Sequence[RandomBot | None]",
    ) -> None:
        self.console = console = layout.console
        self.game = game
        self.layout = layout
        self.record = record
        self.bots = bots
        self.people = [seat for seat in (A, B) if not bots[seat]]
        self.seen = [(0, 0), (0, 0)]
        self.current = CurrentPlay(console.files, record, state, console.below)
        self.results: list[Screen] = []  # what is still to be seen of the last move
        self.choose: Choose | None = None  # the next decision

    def play(self, replayed: "list[Report]") -> "Flow":
        """Ends with the record's status set, and the play in the log."""
        self._lay_out(replayed or self._commit(), [])
        ending = yield from self._show_results()
        while not ending and self.choose:
            ending = yield from self._decide(self.choose)
            if not ending:
                yield self._resolve()
                ending = yield from self._show_results()
        self.console.quiet_moment()
        self.current.close(ending or FINISHED)

    def replay(self) -> "list[Report]":
        """Catch up with the record. Gives its last move's reports, which a cut may have hidden."""
        reports: list[Report] = []
        events = self.record.replay(self.current.state, self.console.show_progress)
        for before, _, _, report, after in events:
            reports = (reports if before.actor == CHANCE else []) + [report]
            self._observe(report)
            self.current.state = after
        return reports

    def _decide(self, choose: Choose) -> "Flow":
        """Gives None once all have locked, or the status with which the players left."""
        decision = choose.decision
        while True:
            wish, seat = yield choose
            press = None
            if wish == PAYOUTS:
                pages = self.game.payout_pages(decision.state.round)
                pages[:0] = prose_pages([decision.hands[seat].help()])
                press = yield Aside(self.console, pages, seat)
            if PAUSE in (wish, press):
                decision.stop_clock()
                wish = yield from self._pause(decision.may_look(seat))
                if wish != LOOK and wish:
                    return wish
            elif not wish:
                return None
            if wish == LOOK:
                yield from self._look(decision, seat)
            else:
                self._pass_on(decision, press)

    def _look(self, decision: Decision, seat: int) -> "Flow":
        self._pass_on(decision, (yield from look_away(self.layout, decision, seat)))

    def _pass_on(self, decision: Decision, press: object) -> None:
        """A press that was meant for the decision closed what was shown over it, and counts."""
        if isinstance(press, tuple) and press[0] in self.people:
            decision.press(*press)

    def _pause(self, may_look: bool) -> "Flow":
        return pause(self.console, self.game, self.current.state, self.people, may_look)

    def _resolve(self) -> "Flow":
        assert self.choose
        if self.choose.face_down:
            yield FaceDown(self.console, self.choose.face_down)
        hands, self.choose = self.choose.decision.movers, None
        self.console.show_progress(0, 1)  # a bot that thinks for long goes on from here
        move = tuple([self._move_of(hand) for hand in hands])
        reports = self._commit(move, tuple([hand.think_ms for hand in hands]))
        excuses = [hand.excuse("line.lacked") for hand in hands]
        hands.clear()  # their views need not take room beside the next ones
        self._lay_out(reports, [excuse for excuse in excuses if excuse])

    def _move_of(self, hand: "Hand") -> str:
        bot, state = self.bots[hand.seat], self.current.state
        return bot.choose(hand.view, state.legal_actions(hand.seat)) if bot else hand.option()[0]

    def _commit(self, move: "Move" = (), think_ms: "tuple[int, ...]" = ()) -> "list[Report]":
        self.console.quiet_moment()
        reports = self.current.commit(move, think_ms)
        self.console.show_progress(1, 1)  # the largest deals take most of a second
        for report in reports:
            self._observe(report)
        # A long deal has a report for each card, and those that show nothing only take up room.
        return [r for r in reports if r.is_revealed() or r.notes or r is reports[-1]]

    def _observe(self, report: "Report") -> None:
        self.layout.observe(report)
        for bot in self.bots:
            if bot:
                bot.observe(report)

    def _lay_out(self, reports: "list[Report]", excuses: "list[Line]") -> None:
        """Draw all that can be seen before the next move, so that each screen appears at once."""
        console, layout, state = self.console, self.layout, self.current.state
        console.round = state.round
        console.spare_frames.give_back()
        if state.actor != NOBODY:
            self.choose = Choose(console, layout, Decision(console, state, self.people, self.seen))
        for report in reports:
            if report.is_revealed():
                scene = layout.reveal(report, excuses + list(report.notes))
                reveal = Reveal(console, layout, scene, self.people)
                if self.choose and (report is reports[-1] or scene.shows_next):
                    reveal.following = self.choose.decision
                if not (any(report.paid) or any(report.reasons) or report.notes):
                    reveal.mover = report.actor
                self.results.append(reveal)
            elif report.notes:
                for scene in layout.news(report):
                    following = self.choose.decision if self.choose and scene.shows_next else None
                    self.results.append(News(console, layout, scene, following))
            excuses = []
        reports.clear()  # a caller's stack may still point at them
        console.tidy()

    def _show_results(self) -> "Flow":
        while self.results:
            screen = self.results.pop(0)
            wish = yield screen
            while wish == PAUSE:
                ending = yield from self._pause(False)
                if ending:
                    return ending
                wish = yield screen
            if wish and self.choose:  # a seat that asked for a look
                yield from self._look(self.choose.decision, wish[1])
        return None
