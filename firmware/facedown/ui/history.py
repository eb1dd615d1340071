"""Initials, for a table too wide for its labels."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable


def initials(labels: "Iterable[str]") -> "dict[str, str]":
    """The shortest marks that tell these labels apart. A number stands for itself."""
    words = {label: label.split() or ["-"] for label in labels}
    for place, length in ((0, 1), (0, 2), (-1, 1), (-1, 2), (0, 3)):
        marks = {}
        for label, own in words.items():
            marks[label] = own[place][:4] if own[place].isdigit() else own[place][:length].upper()
        if len(set(marks.values())) == len(marks):
            break
    return marks
