"""Label sets on the real firmware. All text here is read back from pixels."""

import re

import pytest
from PIL import Image

from facedown_host.compiler.edition import make_edition
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.labels.read import builtin_label_paths
from facedown_host.formats.load import builtin_paths, load_game
from facedown_host.preview.trial import trial_screens
from facedown_sim.reading import read_text
from support.authoring import write
from support.commands import run

SLOW = pytest.mark.slow
FRUIT = ("Kiwi", "Mango", "Papaya", "Guava")
PACKS = [name for name in builtin_label_paths() if name.startswith("trilemma:")]


def on_screen(game, seating="side"):
    frames = {view.frame for view in trial_screens(make_edition(game), "keypad", seating)}
    return " ".join(" ".join(read_text(frame).split()) for frame in frames)


def giveaways(original, shown):
    """Its title, its story and its names for choices and roles, as the device would write them."""
    keys = [key for key in original.text if key.startswith(("title", "story", "choice.", "role."))]
    names = [original.text[key] for key in keys if re.match(r"\D", original.text[key])]
    return [name for name in names if re.search(rf"\b{re.escape(name[:20])}\b", shown)]


def test_the_search_finds_the_names_where_they_are():
    game = load_game("fake")
    assert giveaways(game, on_screen(game)) == ["Fake", "Blue", "Red"]


@pytest.mark.parametrize(
    "name",
    [n if n in ("chance", "chain-store") else pytest.param(n, marks=SLOW) for n in builtin_paths()],
)
def test_the_barest_set_gives_nothing_away(name):
    original = load_game(name)
    choices = [key for key in original.text if key.startswith("choice.")]
    words = dict(zip(choices[-2:], FRUIT, strict=False))
    shown = on_screen(apply_labels(original, words, "fruit", "fruit.toml"))
    assert "Kiwi or Mango" in shown
    assert giveaways(original, shown) == []


@SLOW
@pytest.mark.parametrize("name", [name for name in builtin_label_paths() if name not in PACKS])
def test_no_built_in_set_gives_its_game_away_or_splits_a_word(name):
    game = load_game(name)
    shown = on_screen(game, "face")
    assert game.title in shown
    assert giveaways(load_game(game.id), shown) == []
    assert "warning" not in run("check", name)


def test_check_previews_the_screens_and_takes_typographic_marks():
    write("l.toml", 'game = "fake"\nstory = "“Don’t” — ça va…"\nblue = "Share"\nred = "Grab"\n')
    printed = run("check", "l.toml", "--out", "pictures")
    assert '"Don\'t" - ça va...' in printed
    assert re.search(r"\[1\]Share +\+2 +0", printed)
    assert "l.toml: OK.\n" in printed
    assert min(Image.open("pictures/fake-l-screens.png").size) > 400


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ('story = "Tea 桌"', "warning: story: the display cannot draw 桌"),
        (f'story = "{"long" * 7}"', "warning: story: .* is split"),
        ('3 = "Collaboratively"', 'warning: choice.3: "Collaboratively" .* for a card'),
        (f'reason.lower = "{"long" * 7}"', "warning: reason.lower: .* is split"),
        ('2 = "Give most of it away"', "note: choice.2: shrunk"),
        (f'reason.equal = "{"very " * 12}equal"', "note: .*reason.equal.*in turns"),
        (f'0 = "{"very " * 18}"\n1 = "{"very " * 9}"', "note: step.choose: .*shown in turn"),
        (f'reason.equal = "{"so very " * 150}"', "note: .*reason.equal.*in turns"),
        ('screen.locked = "BLOQUEADO"', "warning: screen.locked: is cut short"),
        (f'title = "{"Tea " * 7}"', "note: title: wraps"),
    ],
)
def test_check_names_text_that_does_not_fit(line, complaint):
    assert re.search(complaint, run("check", write("l.toml", f'game = "limbo"\n{line}\n')))


def test_flash_is_brief():
    printed = run("flash", "fake:harbour", "--port", "sim").splitlines()
    assert len(printed) == 2 and "4 rounds, from 0 baskets" in printed[0]
