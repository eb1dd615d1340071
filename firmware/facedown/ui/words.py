"""The device's own words, from opening a game to leaving it. A game's text can replace any."""

from facedown.rules.words import say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Mapping

    from facedown.rules.state import Line

WORDS = {
    # Lists and pages.
    "screen.back": "back",
    "screen.more": "more",
    "screen.next": "next",
    "screen.done": "done",
    "screen.start": "play",
    "screen.turn": "turn",
    "screen.ok": "OK",
    "screen.yes": "yes",
    "screen.no": "no",
    # Before a game.
    "screen.learn": "Learn, then play",
    "screen.play": "Play",
    "screen.play_bot": "Play against a bot",
    "screen.payouts": "Payout table",
    "screen.which_seat": "Which seat is yours?",
    "screen.which_bot": "Pick a bot",
    "screen.talk": "You may talk, but no promise binds you.",
    "screen.keys": "Press a number, then {lock}to lock it in. Hold {clear}to pause.",
    "screen.unfinished": "Unfinished: {title}",
    "screen.resume": "Resume it",
    "screen.give_up": "Give it up",
    "screen.log_filling": "The log is nearly full.\nRun facedown pull --clear.",
    "screen.log_full": "The log is full: plays are no longer kept.\nRun facedown pull --clear.",
    "screen.not_kept": "The log is full, so this game was not kept.",
    "bot.random": "Random",
    "bot.best-response": "Best response",
    "bot.equilibrium": "Equilibrium",
    "bot.tit-for-tat": "Tit for tat",
    "bot.grudger": "Grudger",
    "bot.win-stay-lose-shift": "Win stay lose shift",
    "bot.always": "Always {choice}",
    # Choosing.
    "screen.round": "Round",
    "screen.against": "against",
    "screen.versus": "vs",
    "screen.you": "you",
    "screen.they": "they",
    "screen.choose": "choose",
    "screen.wait": "wait",
    "screen.to_lock": "to lock",
    "screen.locked": "LOCKED",
    "screen.bot": "bot",
    "screen.see": "see mine",
    "screen.wait_see": "wait {lock}see",
    "screen.take_back": "take it back",
    "screen.time": "Time!",
    # Typing an amount.
    "screen.type": "Type a number",
    "screen.type_digits": "Type {count} digits",
    "screen.add_keys": "Add two keys",
    "screen.add_digits": "2 keys a digit",
    "screen.adding": "For each digit, press two keys that add up to it.\n"
    "7 is {seven} 3 is {three}\n10 is {ten}",
    "screen.range": "{low} to {high}",
    "screen.range_by": "{low}-{high} by {step}",
    "screen.only": "It must be {value}",
    "screen.typed": "{value} of {count}",
    "screen.refused": "try again",
    # Looking in private.
    "screen.wait_for": "Wait for {who} to look away",
    "screen.look_away": "{who}: look away and press {key}",
    "screen.cancel": "cancel",
    "screen.dont_look": "Don't look",
    "screen.hide": "hide",
    "screen.hiding": "Hiding in {value}",
    # The reveal.
    "screen.ready": "ready",
    "screen.limit": "At the limit",
    # Pausing.
    "screen.paused": "Paused by {who}",
    "screen.rules": "Rules",
    "screen.story": "This round",
    "screen.look": "Look in private",
    "screen.end": "End this game",
    "screen.end_how": "End this game?",
    "screen.void": "Void it: we slipped",
    "screen.quit": "Quit",
    "screen.void_both": "Void this game? Both must agree.",
    "screen.agreed": "AGREED",
    # The end.
    "end.rounds": "No rounds left",
    "end.at_least": "Someone reached {value}",
    "end.at_most": "Someone is down to {value}",
    "end.bank": "The chips ran out",
    "end.move": "That move ended it",
    "end.chance": "The game stops here",
    "screen.wins": "{who} wins",
    "screen.tie": "A tie",
    "screen.series": "{value} games",
    "screen.again": "Again",
    "screen.menu": "Menu",
    "screen.debrief": "Debrief",
    "screen.same_pair": "Same two",
    "screen.new_pair": "New players",
    "screen.together": "Together you got {value}.",
}


class Words:
    """The one look-up for all that is on screen: the open game's text first, then WORDS."""

    def __init__(self, text: "Mapping[str, str]") -> None:
        self.text = text

    def get(self, key: str, default: str) -> str:
        return self.text.get(key, WORDS.get(key, default))

    def say(self, line: "Line") -> str:
        return say(self, line)

    def __call__(self, name: str, **blanks: object) -> str:
        """One of the device's own, by the rest of its key after `screen.`."""
        return say(self, ("screen." + name, blanks))
