import csv
import itertools
import re
from collections import Counter
from pathlib import Path

import pytest
from PIL import Image

from facedown_host.common.errors import UserError
from facedown_host.formats.load import builtin_paths, library_paths, load_game
from facedown_host.making.printing.log_sheet import log_columns, play_rows
from facedown_host.making.printing.pieces import cards, key_labels
from facedown_testing.pdf import page_picture, page_texts
from support.authoring import write
from support.commands import facedown_json, run


@pytest.mark.parametrize("game", [*builtin_paths(), *library_paths()])
def test_every_game_prints(game):
    run("print", game)
    assert Path(f"{game}.pdf").read_bytes().startswith(b"%PDF")


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
def test_overlays_measure_the_same_as_the_pads(paper, size):
    run("print", "fake", "--paper", paper)
    assert len(page_texts("fake.pdf")) == 4
    page = page_picture("fake.pdf", 2, dpi=254)  # ten pixels to the millimetre
    assert [side / 10 for side in page.size] == pytest.approx(size, abs=0.3)

    def long_lines(image):
        rows = image.point(lambda grey: ord("#" if grey < 200 else " ")).tobytes()
        return {round(len(line) / 10) for line in re.findall(rb"#{400,}", rows)}

    assert long_lines(page) == {70, 83, 100}  # keypad, breadboard, scale bar
    assert long_lines(page.transpose(Image.Transpose.TRANSPOSE)) == {77, 55}


def test_labels_are_printed_as_typed_and_only_the_log_names_the_game():
    write("l.toml", 'game = "fake"\ntitle = "Zażółć"\nblue = "Crème"\nred = "<b>&amp"\n')
    run("print", "fake", "--labels", "l.toml", "--out", "out/ours.pdf")
    *for_players, log = page_texts("out/ours.pdf")
    for page in for_players:
        assert all(words in page for words in ("Zażółć", "Crème", "<b>&amp"))
        assert not re.search("fake|blue|red", page, re.IGNORECASE)
    assert re.search(r"play +game +labels +labels_rev +round +seat +choice", log)
    revision = facedown_json("show", "l.toml")["labels_rev"]
    assert len(re.findall(f"fake +l +x{revision} +1 +A", log)) == 4


@pytest.mark.parametrize(
    ("game", "filled_in"),
    [
        ("fake:harbour", [{"choice": "Share"}]),
        ("guess", [{"choice": "wait"}] * 2 + [{"choice": "0", "dealt": "2"}] * 2),
    ],
)
def test_report_reads_the_log_sheet_once_it_is_filled_in(game, filled_in):
    game = load_game(game)
    with Path("paper.csv").open("w", newline="") as file:
        sheet = csv.DictWriter(file, log_columns(game), extrasaction="ignore")
        sheet.writeheader()
        for row, entry in zip(play_rows(game), itertools.cycle(filled_in)):
            sheet.writerow(row | entry | {"play": 1 if "game" in row else ""})
    assert "1 play between people" in run("report", "paper.csv")


def test_a_class_pack_has_one_table_and_cards_and_a_log_for_every_pair():
    run("print", "blue-red", "--pairs", 9)
    rules, *rest = pages = page_texts("blue-red.pdf")
    assert rules.count("What you get") == 1 and "face down" in rules
    assert re.search(r"Blue +3, 2 +1, 1\s+Red +0, 0 +2, 3", rules)
    assert not re.search("Keypads|Buttons|lock", "".join(pages))
    owners = Counter(re.findall(r"Pair (\d+) · Player ([AB])", "".join(rest)))
    assert owners == {(str(pair), seat): 2 for pair in range(1, 10) for seat in "AB"}
    assert 9 <= len(re.findall("blue-red +plain +x", "".join(rest))) < 9 + 4
    run("print", "blue-red", "--pairs", 9, "--pads")
    assert "Keypads" in page_texts("blue-red.pdf")[1]


def test_course_games_get_the_cards_and_the_payouts_that_they_need():
    def faces(game, owner):
        return [card.face for card in cards(load_game(game)) if card.owner == owner]

    assert faces("travellers-dilemma", "Player A") == ["____\n2 to 100"]
    assert faces("first-price", "B's deck") == ["2", "4", "6", "8", "10"]
    assert faces("endless-dilemma", "After a round") == ["Go on"] * 3 + ["Stop"]
    assert key_labels(load_game("trust"), 1, 10) == {digit: [str(digit)] for digit in range(10)}
    run("print", "nim")  # a first move pays nothing, and a table of that would mislead
    assert "What you get" not in page_texts("nim.pdf")[0]
    run("print", "trust", "--pairs", 1)
    assert "The Sender gets what is returned" in page_texts("trust.pdf")[0]


def test_extremes_still_print():
    names = [f"{n} " + "very long " * 3 + "W" * 60 for n in range(12)]
    run("print", write("t.xlsx", [["", *names], *([n, *["1, 2"] * 12] for n in names[:2])]))
    write("l.toml", f'game = "fake"\ntitle = "桌 {"word " * 19}"\n')
    assert "cannot show 桌" in run("print", "l.toml")


def test_letters_that_would_print_backwards_are_named():
    assert "cannot show ש" in run("print", write("l.toml", 'game = "fake"\ntitle = "שלום"'))


def test_a_set_for_another_game_is_refused():
    with pytest.raises(UserError, match="for fake, not for chance"):
        run("print", "chance", "--labels", "fake:harbour")


def test_keys_cards_and_columns_follow_the_rules():
    guess, store = load_game("guess"), load_game("chain-store")
    assert key_labels(guess, 0, 6) == {0: ["0"], 1: ["Pay", "1"], 2: ["Wait", "2"], 3: ["3"]}
    assert key_labels(store, 1, 10) == {1: ["Share"], 2: ["Fight"]}
    dealt = [card.face for card in cards(load_game("boost-or-pass")) if card.owner == "Dealer"]
    assert dealt == ["1", "2", "3"]
    assert len(cards(load_game("trilemma"))) == 13 + 13 + 7 + 13
    assert log_columns(guess) == [
        "play",
        "game",
        "labels",
        "labels_rev",
        "round",
        "step",
        "seat",
        "dealt",
        "choice",
    ]


@pytest.mark.parametrize(
    "hint",
    [
        '{ id = "x", deal = { sun = "3 if sky == 1 else 1", rain = "1 if sky == 1 else 2" } }',
        '{ id = "x", when = "sky == 1", deal = { sun = 3, rain = 1 } },'
        '{ id = "y", when = "sky == 2", deal = { sun = 1, rain = 2 } }',
    ],
)
def test_there_are_cards_enough_for_each_deck_that_a_hint_is_dealt_from(hint):
    steps = f'{{ id = "sky", deal = [1, 2] }}, {hint}, {{ id = "z", choices = ["go"] }}'
    dealt = Counter(
        card.face for card in cards(load_game(write("g.toml", f"rounds = 1\nstep = [{steps}]")))
    )
    assert (dealt["Sun"], dealt["Rain"]) == (3, 2)
