"""Which key plays which choice."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence


def keys_for(ids: "Sequence[str]", digits: int) -> "list[int]":
    """A number card is on its own digit, if all are. Otherwise keys run 1, 2, 3 and end with 0."""
    if all(len(name) == 1 and name.isdigit() and int(name) < digits for name in ids):
        return [int(name) for name in ids]
    return [(place + 1) % digits for place in range(len(ids))]
