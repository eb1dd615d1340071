"""The phrases of what theory says. A game's text can replace any, as in `theory.says`."""

_WORDS = {
    # Whole sentences.
    "says": "Theory says: {play}.",
    "one_answer": "One answer from theory: {play}.",
    "ends_each": "Played that way, each ends with {value}.",
    "ends": "Played that way, {a} ends with {first}, and {b} with {second}.",
    "grudge": "But there may be more rounds. If each would hold a grudge, this works too: {play}.",
    "best": "The best that the two can end with together is {value}.",
    "best_found": "The best found for the two together is {value}.",
    # When it is played.
    "one_round": "if they think only of this round, {play}",
    "round_1": "in round 1, {play}",
    "first_table": "at the first table, {play}",
    "asked": "when asked {question}, {play}",
    "at_step": "at the step {step}, {play}",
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
    "own_card": "their own {card}",
    "below_card": "less than their {card}",
    "with_card": "{choice} if dealt {value}",
    "by_card": "a choice that depends on their {card}",
    "copies": "the same as the move before",
    "after": "{choice} after {value}",
    "depends": "{choice}, depending on what they have seen",
    # Numbers and lists.
    "average": "{value} on average",
    "range": "{first} to {second}",
    "and": "and",
    "or": "or",
}
THEORY_WORDS = {f"theory.{key}": words for key, words in _WORDS.items()}
