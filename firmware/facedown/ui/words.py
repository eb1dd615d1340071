"""The one look-up for every word on screen. A game's text can replace any of the device's own."""

from facedown.rules.words import fill_blanks, say

TYPE_CHECKING = False
if TYPE_CHECKING:
    from facedown.rules.words import Text

_MISSING = "\0"
_SHORT, _MOST_RECENT = 25, 23

# Those that a round needs. The rest are in rare_words.py.
# A game's text has those with no dot under `screen.`, as in `screen.back`.
ROUND_WORDS = {
    # Lists and pages.
    "back": "back",
    "more": "more",
    "next": "next",
    "done": "done",
    "start": "play",
    "turn": "rotate",
    "ok": "OK",
    "yes": "yes",
    "no": "no",
    # Choosing.
    "round": "Round",
    "payouts_hint": "payouts",
    "you_get_if": "You get, if they pick",
    "they_pick": "if they pick",
    "against": "against",
    "gets": "{who} gets",
    "you_gain": "you get",
    "pick_number": "Pick a number",
    "both_get": "A,B get",
    "split": "would get",
    "versus": "vs",
    "you": "you",
    "they": "they",
    "choose": "choose",
    "wait": "wait",
    "to_lock": "to lock",
    "locked": "LOCKED",
    "bot": "bot",
    "see": "see mine",
    "see_what": "my {value}",
    "wait_see": "wait {lock}see",
    "time": "Time!",
    "pause_hint": "hold {clear}to pause",
    # Typing an amount.
    "type": "Type a number",
    "type_digits": "Type {count} digits",
    "add_keys": "Add two keys",
    "add_digits": "2 keys a digit",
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
    "now_away": '{who}: say "your turn", and look away',
    "then_see": "When {who} looks away, press {key}",
    "for_one": "For {who} alone",
    "second_card": "2nd {value}",
    "won": "{value} won",
    "face_down": "hidden",
    "hand": "Your {value}, by suit",
    "peeked": "Hidden {what}: no.{rank}, +{worth}",
    "coming": "Next: {what} {first}, {second}",
    "worth": "worth",
    "numbered": "no.{value}",
    "plays": "will play {value}",
    "other": "other",
    "hide": "hide",
    "hiding": "Hiding in {value}",
    # The reveal.
    "ready": "ready",
    "chose": "chose",
    "gain": "gain",
    "net": "less the cost",
    "cut.floor": "not {pay}: floor is {value}",
    "cut.cap": "not {pay}: limit is {value}",
    "cut.bank": "not {pay}: none left",
}


def _own_word(key: str) -> str:
    """Words that no round needs are kept out of memory until one is wanted."""
    if key in ROUND_WORDS:
        return ROUND_WORDS[key]
    from facedown.ui.rare_words import RARE_WORDS

    return RARE_WORDS.get(key, _MISSING)


class Words:
    """The open game's text comes first, and then the device's own words."""

    def __init__(self, text: "Text", rewords_screens: bool = False) -> None:
        """Text is slow to read from flash, so it is asked for `screen.` keys only if it has any."""
        self.text = text
        self.rewords_screens = rewords_screens
        self.recent: dict[str, str | None] = {}

    def get(self, key: str, default: str) -> str:
        recent = self.recent
        if key not in recent:
            found = self.text.get(
                key, _own_word(key) if key[:4] in ("bot.", "cut.", "end.") else _MISSING
            )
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
        words = ROUND_WORDS.get(name) or _own_word(name)
        if self.rewords_screens:
            words = self.get("screen." + name, words)
        return fill_blanks(self, words, blanks)
