"""How much work a solver may do. It is counted, not timed, so that all computers agree."""

from facedown_host.common.errors import UserError

# The largest table whose mixed equilibria are sought, once its dominated choices have gone.
MAX_CELLS = 144
# The largest table in which the best mix of choices is sought, by linear programming.
MAX_MIXED_CELLS = 400
# In units of roughly a microsecond.
THOROUGH = 8_000_000
QUICK = 2_000_000  # where analysis is not what the user asked for, as in flashing


class Unsolved(UserError):
    """The solvers have no answer for a game. `reason` is a sentence that says why."""

    def __init__(self, source: str, reason: str) -> None:
        super().__init__(f"{source}: {reason}")
        self.reason = reason


class Budget:
    def __init__(self, source: str, units: int) -> None:
        self.source, self.left = source, units

    def spend(self, units: int) -> None:
        """Call before the work, so that a refusal comes at once."""
        if units > self.left:
            reason = "It has too many ways to play, with so many choices, cards or rounds."
            raise Unsolved(self.source, reason)
        self.left -= units
