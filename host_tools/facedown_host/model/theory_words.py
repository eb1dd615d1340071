"""The phrases of what theory says. A game's text can replace any, as in `theory.says`."""

_WORDS = {
    # Whole sentences.
    "says": "Theory says: {play}.",
    "one_answer": "One answer from theory: {play}.",
    "ends_each": "Each player then ends with {value}.",
    "ends": "Then {a} ends with {first}, and {b} with {second}.",
    "grudge": "But the game may go on, so a grudge can keep up better play: {play}.",
    "best": "Best possible together: {value}.",
    "best_found": "Best found together: {value}.",
    # When it is played.
    "one_round": "in a round taken alone, {play}",
    "round_1": "in round 1, {play}",
    "first_table": "at the first table, {play}",
    "asked": "asked {question}, {play}",
    "at_step": "at {step}, {play}",
    "maybe": "if it comes to that, {play}",
    "then": "{first}; then {second}",
    # Who plays it.
    "both": "both play {choice}",
    "each": "each plays {choice}",
    "plays": "{who} plays {choice}",
    "while": "{first}, while {second}",
    "nobody": "nobody has a choice to make",
    "role": "the {role}",
    "player": "player {role}",
    # What is played.
    "random": "{choice} at random",
    "often": "{choice} ({share} of the time)",
    "any_card": "{choice} whatever their {card}",
    "own_card": "the same as their {card}",
    "below_card": "less than their {card}",
    "with_card": "{choice} with {value}",
    "by_card": "according to their {card}",
    "copies": "the same as the move before",
    "after": "{choice} after {value}",
    "depends": "{choice}, depending on what has happened",
    # Numbers and lists.
    "average": "{value} on average",
    "range": "{first} to {second}",
    "and": "and",
    "or": "or",
}
THEORY_WORDS = {f"theory.{key}": words for key, words in _WORDS.items()}
