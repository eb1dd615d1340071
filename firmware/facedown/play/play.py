"""One play from its first deal to its end: choose, save, then show."""

from facedown.drivers.signals import GAME_END
from facedown.play.choose import LOOK, PAUSE, PAYOUTS, Choose
from facedown.play.decision import Decision
from facedown.play.reveal import FaceDown, News, Reveal
from facedown.rules.state import CHANCE, NOBODY, TABLE, A, B
from facedown.store.editions import BY_ROLE
from facedown.store.journal import CurrentPlay
from facedown.store.record import FINISHED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from facedown.bots.strategies import RandomBot
    from facedown.play.game import LoadedGame
    from facedown.rules.state import Line, Move, Pair, Report, State
    from facedown.store.record import Record
    from facedown.ui.console import Console, Flow, Screen
    from facedown.ui.hand import Hand
    from facedown.ui.layout import Layout


def _looking() -> "Callable[[Layout, Decision, int], Flow]":
    """Like pausing and the end, it is loaded only when needed, which leaves a round more memory."""
    from facedown.play.look import look_away

    return look_away


class Play:
    def __init__(
        self,
        console: "Console",
        game: "LoadedGame",
        record: "Record",
        state: "State",
        bots: "Sequence[RandomBot | None]",
    ) -> None:
        """`record` is new, or has events to resume from."""
        self.console = console
        self.game = game
        self.layout = game.new_layout(console)
        self.record = record
        self.bots = bots
        self.people = [seat for seat in (A, B) if not bots[seat]]
        self.seen = [(0, 0), (0, 0)]
        self.current = CurrentPlay(console.files, record, state, console.below)
        self.results: list[Reveal] = []  # what is still to be seen of the last move
        self.choose: Choose | None = None  # the next decision

    def run(self) -> "Flow":
        """Ends with the record's status set, and the play in the log."""
        return self._play(self._replay())

    def end_screen(self, options: "list[str]", series: "Pair | None" = None) -> "Screen":
        """`options` name the device's words. `series` has the totals of several plays."""
        from facedown.play.end import EndScreen

        view = self.current.state.view(TABLE)
        beside = series and (series, "series")
        if self.record.match and series:  # the sum decides the game, so it has the place of honour
            beside, view.chips, view.ending = (view.chips, "half"), series, ("end.halves", {})
        elif self.record.match and self.game.edition["sides"] == BY_ROLE:
            view.ending = "end.half", {}
        screen = EndScreen(self.layout, view, options, beside)
        self.console.sound(GAME_END)
        return screen

    def _play(self, replayed: "list[Report]") -> "Flow":
        self._lay_out(replayed or self._commit(), [])
        ending = yield from self._show_results()
        while not ending and self.choose:
            ending = yield from self._decide(self.choose)
            if not ending:
                yield self._resolve()
                ending = yield from self._show_results()
        self.console.quiet_moment()
        self.current.close(ending or FINISHED)

    def _replay(self) -> "list[Report]":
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
                press = yield self._aside(decision.hands[seat])
            if PAUSE in (wish, press):
                decision.stop_clock()
                wish = yield self._pause(decision.may_look(seat))
                if wish != LOOK and wish:
                    return wish
            elif not wish:
                return None
            if wish == LOOK:
                press = yield _looking()(self.layout, decision, seat)
            # A press that was meant for the decision closed what was shown over it, and counts.
            if isinstance(press, tuple) and press[0] in self.people:
                decision.press(*press)

    def _aside(self, hand: "Hand") -> "Screen":
        from facedown.play.aside import Aside

        return Aside(self.game, self.layout, hand)

    def _pause(self, may_look: bool) -> "Flow":
        from facedown.play.pause import pause

        return pause(self.console, self.game, self.current.state, self.people, may_look)

    def _resolve(self) -> "Flow":
        assert self.choose
        if self.choose.face_down:
            yield FaceDown(self.console, self.choose.face_down)
        decision, self.choose = self.choose.decision, None
        self.console.quiet_moment()
        self.console.show_progress(0, 1)
        hands = decision.movers
        reports = self._commit(decision.move(), tuple([hand.think_ms for hand in hands]))
        excuses = [hand.excuse("line.lacked") for hand in hands]
        hands.clear()  # their views need not take room beside the next ones
        decision.hands.clear()
        self._lay_out(reports, [excuse for excuse in excuses if excuse])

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
        story, results = [], self.results
        if state.actor != NOBODY:
            decision = Decision(console, state, self.people, self.seen, self.bots)
            self.choose = Choose(console, layout, decision)
            if decision.has_unseen(A) or decision.has_unseen(B):
                _looking()  # now, so that the look opens at once
            if state.round == 1 and state.step not in self.game.taught:
                self.game.taught.append(state.step)
                story = [console.words.get("teach." + state.step, "")]
        leads_on = False  # whether the last of the results comes straight before the decision
        for report in reports:
            if report.is_revealed():
                scene = layout.reveal(report, excuses)
                results.append(Reveal(console, layout, scene, self.people))
                if not (any(report.paid) or any(report.reasons) or report.notes):
                    results[-1].mover = report.actor
                leads_on = report is reports[-1] or scene.shows_next
            elif report.notes:
                news = layout.news(report)
                if isinstance(news, list):
                    story += news
                else:
                    results.append(News(console, layout, news, [A, B]))
                    leads_on = False
            excuses = []
        if any(story):
            results.append(Reveal(console, layout, layout.story(story), self.people))
        if self.choose and (leads_on or any(story)):
            results[-1].following = self.choose.decision
        reports.clear()  # a caller's stack may still point at them
        console.tidy()

    def _show_results(self) -> "Flow":
        while self.results:
            screen = self.results.pop(0)
            while (yield screen) == PAUSE:
                ending = yield self._pause(False)
                if ending:
                    return ending
        return None
