"""The device's own words, from opening a game to leaving it. A game's text can replace any."""

from facedown.rules.words import fill_blanks, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.words import Text

_MISSING = "\0"
_SHORT, _MOST_RECENT = 25, 23

# A game's text has those with no dot under `screen.`, as in `screen.back`.
DEFAULT_WORDS = {
    # Lists and pages.
    "back": "back",
    "more": "more",
    "next": "next",
    "done": "done",
    "start": "play",
    "turn": "turn",
    "ok": "OK",
    "yes": "yes",
    "no": "no",
    # Before a game.
    "learn": "Learn, then play",
    "play": "Play",
    "play_bot": "Play against a bot",
    "payouts": "Payout table",
    "which_seat": "Which seat is yours?",
    "which_bot": "Pick a bot",
    "talk": "You may talk, but no promise binds you.",
    "unfinished": "Unfinished: {title}",
    "resume": "Resume it",
    "give_up": "Give it up",
    "log_filling": "The log is nearly full.\nRun facedown pull --clear.",
    "log_full": "The log is full: plays are no longer kept.\nRun facedown pull --clear.",
    "not_kept": "The log is full, so this game was not kept.",
    "bot.easy": "Easy",
    "bot.hard": "Hard",
    "bot.mystery": "Mystery",
    "bot.random": "Random",
    "bot.best-response": "Best response",
    "bot.equilibrium": "Equilibrium",
    "bot.tit-for-tat": "Tit for tat",
    "bot.grudger": "Grudger",
    "bot.win-stay-lose-shift": "Win stay lose shift",
    "bot.always": "Always {choice}",
    # The worked round.
    "skip": "skip",
    "example": "example",
    "eg_look": "Only you may see this. The other looks away.",
    "eg_own": "Your own display shows what only you may see.",
    "eg_secret": "Pick in secret, and lock:",
    "eg_open": "Pick openly, and lock:",
    "eg_result": "Then both see what was played, and what it pays.",
    # Choosing.
    "round": "Round",
    "payouts_hint": "payouts",
    "you_get": "you get vs",
    "against": "against",
    "both_get": "A,B get",
    "split": "if taken",
    "versus": "vs",
    "you": "you",
    "they": "they",
    "choose": "choose",
    "wait": "wait",
    "lock": "lock",
    "undo": "undo",
    "to_lock": "to lock",
    "locked": "LOCKED",
    "bot": "bot",
    "see": "see mine",
    "wait_see": "wait {lock}see",
    "time": "Time!",
    # Typing an amount.
    "type": "Type a number",
    "type_digits": "Type {count} digits",
    "add_keys": "Add two keys",
    "add_digits": "2 keys a digit",
    "adding": "For each digit, press two keys that add up to it.\n"
    "7 is {seven} 3 is {three}\n10 is {ten}",
    "range": "{low} to {high}",
    "range_by": "{low}-{high} by {step}",
    "only": "It must be {value}",
    "typed": "{value} of {count}",
    "too_long": "too long",
    "refused": "try again",
    # Looking in private.
    "wait_for": "Wait for {who} to look away",
    "look_away": "{who}: look away and press {key}",
    "cancel": "cancel",
    "now_away": "{who}: now look away",
    "then_see": "When {who} looks away, press {key}",
    "only_for": "For {who} alone",
    "play_for": "Play for {value}",
    "won": "{value} won",
    "face_down": "hidden",
    "hand": "Your hand",
    "hidden": "Hidden: {value}",
    "hide": "hide",
    "hiding": "Hiding in {value}",
    # The reveal.
    "ready": "ready",
    "chose": "chose",
    "gain": "gain",
    "cut.floor": "Not {pay}: floor is {value}",
    "cut.cap": "Not {pay}: limit is {value}",
    "cut.bank": "Not {pay}: none left",
    # Pausing.
    "paused": "Paused by {who}",
    "pause_hint": "hold {clear}to pause",
    "rules": "Rules",
    "story": "This round",
    "look": "Look in private",
    "end": "End this game",
    "end_how": "End this game?",
    "void": "Void it: we slipped",
    "quit": "Quit",
    "void_both": "Void this game? Both must agree.",
    "agreed": "AGREED",
    # The end.
    "end.rounds": "Game over",
    "end.at_least": "Someone reached {value}",
    "end.at_most": "Someone is down to {value}",
    "end.bank": "The chips ran out",
    "end.move": "That move ended it",
    "end.chance": "The game stops here",
    "wins": "{who} wins",
    "you_win": "You win",
    "they_win": "They win",
    "tie": "A tie",
    "series": "all games {value}",
    "again": "Again",
    "change_sides": "Change sides",
    "change_places": "Change places: A and B swap pads.",
    "mystery_was": "The mystery bot played:\n{value}",
    "menu": "Menu",
    "debrief": "Debrief",
    "same_pair": "Same two",
    "new_pair": "New players",
    "together": "{theory}\nTogether you got {value}.",
}


class Words:
    """The one look-up for all that is on screen: the open game's text first, then DEFAULT_WORDS."""

    def __init__(self, text: "Text", rewords_screens: bool = False) -> None:
        """Text is slow to read from flash, so it is asked for `screen.` keys only if it has any."""
        self.text = text
        self.rewords_screens = rewords_screens
        self.recent: dict[str, str | None] = {}

    def get(self, key: str, default: str) -> str:
        recent = self.recent
        if key not in recent:
            found = self.text.get(key, DEFAULT_WORDS.get(key, _MISSING) if "." in key else _MISSING)
            if len(found) > _SHORT:
                return found
            if len(recent) == _MOST_RECENT:
                recent.clear()
            recent[key] = None if found is _MISSING else found
        words = recent[key]
        return default if words is None else words

    say = say  # as a method, with no call between: lines nest, and the stack is small

    def __call__(self, name: str, **blanks: object) -> str:
        """One of the device's own, by the rest of its key after `screen.`."""
        words = DEFAULT_WORDS[name]
        if self.rewords_screens:
            words = self.get("screen." + name, words)
        return fill_blanks(self, words, blanks)
