"""How much work a solver may do. It is counted, not timed, so that all computers agree."""

from facedown_host.common.errors import UserError

MAX_CELLS = 144
# In units of roughly a microsecond.
THOROUGH = 8_000_000
QUICK = 600_000  # where analysis is not what the user asked for, as in flashing


class TooLarge(UserError):
    pass


class Budget:
    def __init__(self, source: str, units: int) -> None:
        self.source, self.units, self.left = source, units, units

    def renew(self) -> None:
        """Start afresh, for a new question about the same game."""
        self.left = self.units

    def spend(self, units: int) -> None:
        """Call before the work, so that a refusal comes at once."""
        self.left -= units
        if self.left < 0:
            raise TooLarge(
                f"{self.source}: is too large to solve exactly. Use fewer choices, cards or rounds"
                " that differ, or give `facedown export --to efg` to Gambit."
            )

    def check_table(self, rows: int, columns: int) -> None:
        if rows * columns > MAX_CELLS:
            raise TooLarge(
                f"{self.source}: a table of {rows} by {columns} is too large to solve exactly."
                f" The limit is {MAX_CELLS} cells, such as 12 by 12. Remove some choices,"
                " or give `facedown export --to nfg` to Gambit."
            )
