"""What other commands take from the analysis: warnings, the debrief, the bot and the baseline."""

import random
import re
import subprocess
import sys
from collections import Counter
from fractions import Fraction

import pytest

from facedown.bots.roster import make_bot, offered
from facedown_host.analysis.theory import design_warnings, stored_theory, theory_of
from facedown_host.analysis.tournament.matches import reports
from facedown_host.analysis.words import PlayersWords
from facedown_host.compiler import edition as editions
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.load import builtin_paths, compile_game, load_game
from facedown_host.model.editions import read_edition
from facedown_host.model.theory_words import THEORY_WORDS
from support.solving import edited, grid_game

PENNIES = [[(1, -1), (-1, 1)], [(-1, 1), (1, -1)]]
# It has no pure equilibrium, and is too large for the mixed one to be sought.
HIDE_AND_SEEK = [[(1, -1) if a == b else (0, 0) for b in range(13)] for a in range(13)]


def warnings_of(game):
    return design_warnings(theory_of(game))


def edition_of(game):
    edition = editions.make_edition(game)
    return read_edition(edition.name, edition.data)


def test_a_sound_game_has_no_warning():
    for name in ("ro-sham-bo", "blue-red", "chance", "boost-or-pass", "trilemma"):
        assert warnings_of(load_game(name)) == []


@pytest.mark.parametrize(
    ("game", "warning"),
    [
        (load_game("normal-form"), "1 is never worth playing for A: 2 always does better"),
        (load_game("guess"), "Pay is hardly worth playing"),
        (load_game("oneill"), "Seat B has an edge: in theory it does better by 4 over"),  # 10 x 2/5
        (grid_game([[(1, 2)]], less_is_better=True), "Seat A has an edge"),
        (grid_game(PENNIES, start=[0, 2]), "Seat B has a head start"),
        (edited("accept-or-reject", ('"random"', '"a"'), ("= true", "= false")), "by 4 to 12"),
        (edited("chance", ("all_blue = 3", "all_blue = 4")), "A score of 16 can be reached"),
        (
            edited("trilemma", ("steal_as_printed = false", "steal_as_printed = true")),
            "differently",
        ),
        (grid_game(HIDE_AND_SEEK), "was not solved"),
        (grid_game([[(0, 0)] * 2] * 2), "Nothing ever pays"),
        (grid_game([[(2, 1)]], start=[0, 3]), "by 2 over the game, counting the uneven start"),
    ],
)
def test_warnings(game, warning):
    assert warning in " ".join(warnings_of(game))


@pytest.mark.parametrize(
    "name",
    ["fake", "prisoners-dilemma", "now-or-later", "trust", "ultimatum", "chain-store", "dictator"],
)
def test_a_choice_that_is_the_lesson_is_not_called_useless(name):
    assert "worth playing" not in " ".join(warnings_of(load_game(name)))


def test_a_useless_choice_is_found_beside_a_dilemma():
    dilemma = [[(2, 2), (0, 3), (0, -1)], [(3, 0), (1, 1), (1, -1)], [(-1, 0), (-1, 1), (-1, -1)]]
    assert warnings_of(grid_game(dilemma)) == ["2 is never worth playing: 1 always does better."]


def test_taking_turns_at_the_better_role_is_fair_only_over_an_even_number_of_rounds():
    roles = {"names": ["x", "y"], "alternate": True}
    assert warnings_of(grid_game([[(2, 1)]], roles=roles, rounds=4)) == []
    assert "Seat A" in warnings_of(grid_game([[(2, 1)]], roles=roles, rounds=3))[0]


@pytest.mark.parametrize("name", builtin_paths())
def test_every_game_stores_a_strategy_and_a_debrief_with_no_fraction(name):
    edition = edition_of(load_game(name))
    assert "equilibrium" in offered(edition)
    assert (
        "theory" in edition["theory"]["debrief"].lower() and "/" not in edition["theory"]["debrief"]
    )


def test_the_debrief_gives_percentages_and_whole_games():
    debrief = stored_theory(theory_of(load_game("oneill")))["debrief"]
    assert re.findall(r"-?\d+%?", debrief) == ["40%", "20%", "20%", "20%", "-2", "2", "0"]


@pytest.mark.parametrize("name", ["guess", "trust", "first-price", "endless-dilemma", "trilemma"])
def test_a_label_set_can_replace_every_word_of_the_debrief(name):
    game = load_game(name)
    blanks = {key: " ".join(re.findall(r"{\w+}", words)) for key, words in THEORY_WORDS.items()}
    words = {key: "§ " + own for key, own in blanks.items()}
    named = ("choice.", "role.", "word.", "card.", "step.", "name.")
    own = [key for key in game.text if key.startswith(named)]
    words |= {key: f"§{place}" for place, key in enumerate(own)}
    theory = theory_of(apply_labels(game, words, "signs", "signs"))
    debrief = " ".join(theory.debrief(PlayersWords(theory.game)))
    assert "§" in debrief and not re.search(r"[A-Za-z]{2}|{", debrief)


def test_the_debrief_is_in_the_label_set_s_words():
    debrief = stored_theory(theory_of(load_game("fake:harbour")))["debrief"]
    assert "both play Grab" in debrief and "16 baskets" in debrief
    assert not {"red", "blue", "chips"} & set(debrief.lower().replace(".", " ").split())


def test_theory_never_keeps_a_game_off_a_device():
    assert set(stored_theory(theory_of(grid_game(HIDE_AND_SEEK)))) == {"cooperation"}


def test_flashing_loads_no_numerical_library():
    script = (
        "import sys\nfrom facedown_host.compiler import edition\n"
        "from facedown_host.formats import load\n"
        "edition.make_edition(load.load_game('boost-or-pass'))\n"
        "sys.exit(bool({'numpy', 'scipy'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_bot_mixes_in_the_equilibrium_s_exact_shares():
    game = load_game("high-player-bonus")
    edition, state = edition_of(game), game.start()
    bots = [make_bot("equilibrium", edition, 0, lambda n, k=k: k % n) for k in range(8)]
    played = Counter(bot.choose(state.view(0), state.legal_actions(0)) for bot in bots)
    assert played == {"1": 4, "2": 1, "3": 3}


def test_the_bot_reads_what_it_has_seen_from_either_seat_and_role():
    # One player points at 0 or 1 in secret; the other then earns a chip by naming it.
    point = {"id": "point", "choices": {"a": [0, 1], "b": [2]}}
    name = {"id": "name", "mover": "y", "choices": [0, 1]}
    name["pay"] = "1 if role == y and name == point.theirs else 0"
    roles = {"names": ["x", "y"], "alternate": True}
    game = compile_game({"rounds": 20, "roles": roles, "step": [point, name]}, "g", "g")
    for seat in (0, 1):
        bots = ["equilibrium", "random"][:: 1 - 2 * seat]
        *_, last = reports(game, edition_of(game), bots, random.Random(0))
        assert last.chips[seat] == 10


def test_the_shares_and_the_headline_of_an_answer():
    found = theory_of(load_game("oneill"))
    assert found.shares["choose", 1]["joker"] == Fraction(2, 5) and not found.several
    found = theory_of(load_game("accept-or-reject"))
    assert found.shares["answer", 1] == {"accept": 1, "reject": 0}
    assert found.several and "several answers" in found.headline()
    assert not theory_of(grid_game(HIDE_AND_SEEK)).headline()
