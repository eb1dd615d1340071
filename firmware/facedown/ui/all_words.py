"""All the device's own words, from opening a game to leaving it.

A game's text has those with no dot under `screen.`, as in `screen.back`.
"""

from facedown.ui.words import ROUND_WORDS

DEFAULT_WORDS = {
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
    # Pausing.
    "paused": "Paused by {who}",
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
    # Typing on a pad of buttons.
    "adding": "For each digit, press two keys that add up to it.\n"
    "7 is {seven} 3 is {three}\n10 is {ten}",
}
DEFAULT_WORDS.update(ROUND_WORDS)
