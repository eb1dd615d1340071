"""Breaking text into lines and pages, so that none of it need be cut off."""


def wrap(text: str, columns: int, indent: str = "") -> "list[str]":
    """A line that fits is left as it is, so that tables keep their spacing.

    `indent` starts each further line of a paragraph.
    """
    lines = []
    for rest in text.split("\n"):
        while len(rest) > columns:
            cut = rest[: columns + 1].rfind(" ")
            if len(rest) - cut <= 3:  # a number or a key takes the word before it along
                before = rest[:cut].rfind(" ")
                if before > len(indent) and len(indent + rest[before + 1 :]) <= columns:
                    cut = before
            if cut > len(indent):
                lines.append(rest[:cut])
                rest = indent + rest[cut:].lstrip(" ")
            else:
                lines.append(rest[: columns - 1] + "-")
                rest = rest[columns - 1 :]
        if rest:
            lines.append(rest)
    return lines


def pack(items: "list[str]", columns: int, gap: str = "  ") -> "list[str]":
    """As many whole items to a line as fit."""
    lines: list[str] = []
    for item in items:
        if item and lines and len(lines[-1]) + len(gap) + len(item) <= columns and "\n" not in item:
            lines[-1] += gap + item
        else:
            lines += wrap(item, columns)
    return lines


def paginate(text: str, columns: int, rows: int, spare: int = 0) -> "list[str]":
    """Pages end with a paragraph, or else with a sentence, or failing that with a clause.

    A page may run to one more row, of `spare` letters. Paragraphs are set apart if they can be.
    """
    pages: list[list[str]] = [[]]  # of paragraphs
    used = 0
    for rest in text.split("\n"):
        while rest:
            lines = wrap(rest, columns)
            room = rows + (len(lines[-1]) <= spare) if lines else rows
            if used and used + len(lines) > room:
                pages.append([])
                used = 0
            if len(lines) > room:
                cut = _last_stop(rest, lines[:rows])
                lines, rest = wrap(rest[:cut].rstrip(" "), columns), rest[cut:].lstrip(" ")
            else:
                rest = ""
            pages[-1].append("\n".join(lines))
            used += len(lines)
    spaced = ["\n\n".join(page) for page in pages]
    return [s if s.count("\n") < rows else "\n".join(page) for s, page in zip(spaced, pages)]


def _last_stop(text: str, lines: "list[str]") -> int:
    """Where best to end a page that has room for only these first `lines` of `text`."""
    head = text[: len("".join(lines)) - len(lines)]  # at least this much of it fits
    head = " ".join(lines) + " " if text.startswith(" ".join(lines)) else head
    for stops in ((". ", "? ", "! "), (", ", "; ", ": "), (" ",)):
        cut = max([head.rfind(stop) for stop in stops])
        if cut > 0:
            return cut + 1
    return max(1, len(head))
