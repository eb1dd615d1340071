"""Text is broken into pages that fit, with none of it lost."""

import random
import re

from facedown.draw.wrap import paginate, wrap


def test_any_text_fits_its_pages_and_keeps_its_letters():
    dice = random.Random(1)
    for _ in range(5000):
        lengths = dice.choices([1, 1, 2, 3, 5, 8, 13, 23, 24, 25, 39], k=dice.randrange(1, 25))
        gaps = dice.choices([" "] * 6 + [". ", ", ", "  ", "\n"], k=len(lengths))
        text = "".join(dice.choice("abc") * n + gap for n, gap in zip(lengths, gaps, strict=True))
        columns, rows = dice.choice([10, 12, 19, 25]), dice.choice([1, 2, 3, 7])
        pages = paginate(text, columns, rows)
        for lines in (page.split("\n") for page in pages):
            assert len(lines) <= rows and max(map(len, lines)) <= columns, text
        assert re.sub(r"[\s-]", "", "".join(pages)) == re.sub(r"\s", "", text)


def test_a_number_is_not_left_alone_on_a_line():
    assert wrap("Each of you gets 10", 16) == ["Each of you", "gets 10"]
