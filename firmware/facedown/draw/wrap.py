"""Nothing is ever clipped: it is wrapped, and then paged."""


def wrap(text: str, columns: int) -> "list[str]":
    """A line that fits is left as it is, so that tables keep their spacing."""
    lines = []
    for rest in text.split("\n"):
        while len(rest) > columns:
            cut = rest[: columns + 1].rfind(" ")
            if cut > 0:
                lines.append(rest[:cut])
                rest = rest[cut:].lstrip(" ")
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
        if lines and len(lines[-1]) + len(gap) + len(item) <= columns and "\n" not in item:
            lines[-1] += gap + item
        else:
            lines += wrap(item, columns)
    return lines


def paginate(blocks: "list[list[str]]", rows: int, spaced: bool = False) -> "list[list[str]]":
    """Pages of lines. A block is split only if it is longer than a page."""
    pages: list[list[str]] = [[]]
    for block in filter(None, blocks):
        gap = [""] if spaced and pages[-1] else []
        if len(pages[-1]) + len(gap) + len(block) <= rows:
            pages[-1] += gap + block
            continue
        if len(block) > rows and not gap:  # it must be split anyway, so it may start here
            block = pages.pop() + block
        parts = (len(block) + rows - 1) // rows  # of even size, so that none is a lone word
        size = (len(block) + parts - 1) // parts
        pages += [block[at : at + size] for at in range(0, len(block), size)]
    return pages
