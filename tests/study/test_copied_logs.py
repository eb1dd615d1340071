"""A paper log and its copy count once; two groups' logs count twice."""

import pytest

from support.authoring import write
from support.commands import facedown_json

CHOICES = {"b": "blue", "r": "red"}
PLAYS = ["bb bb bb bb", "br rr bb rb", "rr rr rr rr", "rb br rb br", "bb bb bb rr", "rr bb rr bb"]


def paper(plays):
    rows = [["play", "game", "labels", "round", "seat", "choice"]]
    for play, moves in enumerate(plays, 1):
        for number, letters in enumerate(moves.split(), 1):
            for seat, letter in zip("AB", letters, strict=True):
                rows.append([play, "fake", "plain", number, seat, CHOICES[letter]])
    return rows


@pytest.mark.parametrize(
    ("first", "second", "pairs", "repeated"),
    [
        (PLAYS[:1], PLAYS[:1], 2, "1 play"),  # two pairs may well both choose blue throughout
        (PLAYS[2:3] * 9, PLAYS[2:3] * 9, 18, "9 plays"),  # and two whole classes red
        ([*PLAYS[2:3] * 4, PLAYS[1]], [*PLAYS[2:3] * 4, PLAYS[0]], 10, "4 plays"),
        (PLAYS, PLAYS, 6, "6 plays"),
        (PLAYS[:4], PLAYS, 6, "4 plays"),  # an older copy
        (PLAYS, [*PLAYS[:5], PLAYS[0]], 7, "5 plays"),  # a copy with one play changed
        (PLAYS[:3], [PLAYS[0], *PLAYS[3:]], 7, None),  # another group, whose first pair agreed
    ],
)
def test_two_files(first, second, pairs, repeated):
    write("one.csv", "\n".join(",".join(map(str, row)) for row in paper(first)))
    found = facedown_json("report", "one.csv", write("two.xlsx", paper(second)))
    assert found["revisions"][0]["pairs"] == pairs
    said = " ".join(found["notes"])
    assert f"two.xlsx repeats {repeated} of one.csv" in said if repeated else "repeats " not in said


def test_a_copied_sheet():
    book = write("log.xlsx", {"Monday": paper(PLAYS), "Monday (2)": paper(PLAYS)})
    assert facedown_json("report", book)["revisions"][0]["pairs"] == 6
