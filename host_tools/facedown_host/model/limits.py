"""How large a game may be. docs/writing-games.md lists these."""

MAX_ROUNDS = 100
MAX_CHOICES = 200  # in a list
MAX_AMOUNTS = 1_001  # in a range, so that 0..1000 is one
MAX_DECK = 100  # in a list, or as counts
MAX_STEPS = 12
MAX_PAYOUT = 10**12  # a workbook keeps 15 digits, which leaves three for a fraction
MAX_NAME_LENGTH = 100  # of a title, choice, role, card or word
MAX_TEXT_LENGTH = 4_000
MAX_FORMULA_LENGTH = 300
MAX_ROWS = 260_000  # outcomes to work out: 0..500 against 0..500 has 251,001
MAX_POWER_BITS = 4_000  # of the result of **, top or bottom
MAX_MOVES_EXPLORED = 60_000  # in proving that a game ends and always leaves a choice

# What a device can hold and show.
MAX_DEVICE_PAYOUT = 999
MAX_EDITION_BYTES = 100_000
# Different cards or pairs of cards, over all of a round's deals. An edition of format 1 has room
# for fewer, so a game that was flashed as one is never refused.
MAX_DEVICE_DRAWS = 625
MAX_DEVICE_DRAWS_USED_UP = 200  # what is left of such a deck has to be listed in memory
