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
