"""One play from its first deal to its last reveal: choose, save, then show."""

from facedown.draw.font import LARGE, MEDIUM
from facedown.drivers.signals import REVEAL
from facedown.play.choose import Choose
from facedown.play.game import LoadedGame
from facedown.play.hand import Hand
from facedown.play.look import look_away
from facedown.play.pause import LOOK, PAUSE, pause
from facedown.play.reveal import Count, Reveal, is_revealed
from facedown.rules.state import BOTH, CHANCE, NOBODY, TABLE, A, B, Report, State
from facedown.store.journal import CurrentPlay
from facedown.store.record import FINISHED, Record
from facedown.ui.reading import Reading, prose_pages

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from facedown.ui.console import Console, Flow, Screen


class Match:
    def __init__(self, console: "Console", game: LoadedGame, record: Record, state: State) -> None:
        self.console = console
        self.game = game
        self.record = record
        self.bots: list[Any] = [None, None]
        for seat, name in enumerate(record.bots):
            if name:
                from facedown.bots.roster import make_bot

                self.bots[seat] = make_bot(name, game.edition, seat, console.below)
        self.people = [seat for seat in (A, B) if not self.bots[seat]]
        self.looked_in = [(0, 0), (0, 0)]  # for each seat, `Choose.secrets_now` at its last look
        self.current = CurrentPlay(console.files, record, state, console.below)
        self.news: list[Screen] = []  # what is still to be seen of the last move
        self.choose: Choose | None = None  # the next decision
        self.story: list[str] = []  # pages about this round, or at the end about the score

    def play(self) -> "Flow":
        """Ends with the record's status set, and the play in the log."""
        self._prepare(self._replay() if self.record.events else self._commit(), [])
        ending = yield from self._show_news()
        while not ending and self.choose:
            ending = (yield from self._decide()) or (yield from self._resolve())
            ending = ending or (yield from self._show_news())
        self.console.quiet_moment()
        self.current.close(ending or FINISHED)

    def _replay(self) -> "list[Report]":
        """Resume. Gives the last move's reports again, since the cut may have hidden them."""
        reports: list[Report] = []
        for before, _, _, report, after in self.record.replay(self.current.state):
            reports = (reports if before.actor == CHANCE else []) + [report]
            self._tell_bots([report])
            self.current.state = after
        return reports

    def _decide(self) -> "Flow":
        """Gives None once all have locked, or the status with which the players left."""
        choose = self.choose
        assert choose
        while True:
            wish, seat = yield choose
            if wish == PAUSE:
                choose.stop_clock()
                wish = yield from self._pause(choose.may_look(seat))
                if wish != LOOK and wish:
                    return wish
            elif wish != LOOK:
                return None
            if wish == LOOK:
                self.looked_in[seat] = choose.secrets_now(seat)
                yield from look_away(self.console, choose.hands[seat], len(self.people) == 1)

    def _pause(self, may_look: bool) -> "Flow":
        return pause(self.console, self.game, self.current.state, self.people, self.story, may_look)

    def _resolve(self) -> "Flow":
        secret = self.current.state.actor == BOTH
        if secret:
            yield Count(self.console, 3, 200)  # saving and laying out take the rest of its beat
        self._prepare(*self._make_moves())
        if secret:
            yield Count(self.console, 2)
            yield Count(self.console, 1)
            self.console.sound(REVEAL)

    def _make_moves(self) -> "tuple[list[Report], list[str]]":
        """Gives the reports, and why a card was played in place of one that was not held."""
        assert self.choose
        hands = self.choose.movers
        move = tuple([self._move_of(hand) for hand in hands])
        reports = self._commit(move, tuple([hand.think_ms for hand in hands]))
        return reports, list(filter(None, [hand.excuse("line.lacked") for hand in hands]))

    def _move_of(self, hand: Hand) -> str:
        bot, state = self.bots[hand.seat], self.current.state
        choice: str = (
            bot.choose(hand.view, state.legal_actions(hand.seat)) if bot else hand.option()[0]
        )
        return choice

    def _commit(
        self, move: "tuple[str, ...]" = (), think_ms: "tuple[int, ...]" = ()
    ) -> "list[Report]":
        self.console.quiet_moment()
        reports = self.current.commit(move, think_ms)
        self._tell_bots(reports)
        return reports

    def _tell_bots(self, reports: "list[Report]") -> None:
        for bot in self.bots:
            for report in reports if bot else ():
                bot.observe(report)

    def _prepare(self, reports: "list[Report]", excuses: "list[str]") -> None:
        """Lay out all that can be seen before the next move, so that it appears at once."""
        state = self.current.state
        self.choose = None  # let go first, since memory may not hold two
        MEDIUM.forget()
        LARGE.forget()
        if state.actor != NOBODY:
            self.choose = Choose(self.console, self.game, state, self.people, self.looked_in)
        view = self.choose.public if self.choose else state.view(TABLE)
        story = [self.game.say(line) for line in view.story]
        self.story = prose_pages(self.console, story if self.choose else ["\n".join(story)])
        self.news = self._screens(reports, excuses)
        reports.clear()  # a caller's stack may still point at them
        self.console.tidy()

    def _screens(self, reports: "list[Report]", excuses: "list[str]") -> "list[Screen]":
        screens: list[Screen] = []
        for report in reports:
            notes = excuses + [self.game.say(note) for note in report.notes]
            excuses = []
            if is_revealed(report):
                screens.append(Reveal(self.console, self.game, self.people, report, notes))
            elif notes:
                screens.append(Reading(self.console, prose_pages(self.console, notes), back=False))
                screens[-1].guard_ms = 300
        return screens

    def _show_news(self) -> "Flow":
        while self.news:
            screen = self.news.pop(0)
            while (yield screen) == PAUSE:
                ending = yield from self._pause(False)
                if ending:
                    return ending
        return None
