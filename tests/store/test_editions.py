"""An edition reads the same whole, on the host, and piece by piece from a device's flash."""

import json
import tomllib

import pytest

from facedown.app.start import start
from facedown.store.editions import EDITIONS, edition_name, open_edition
from facedown.store.files import Files
from facedown_host.common.errors import UserError
from facedown_host.common.glyphs import drawable
from facedown_host.compiler.edition import make_edition, phone_edition
from facedown_host.compiler.upgrade import upgraded
from facedown_host.formats.labels.apply import apply_labels
from facedown_host.formats.load import builtin_paths, compile_game, library_paths, load_game
from facedown_host.model.editions import read_edition
from facedown_host.model.game import Game, canonical
from facedown_host.model.transcript import referee, result
from facedown_sim.hardware.flash import Flash


def own_game(toml):
    return compile_game(tomllib.loads(toml), "own", "own.toml")


def opened(folder, data, name=None):
    name = name or edition_name(data)
    (folder / EDITIONS).mkdir(exist_ok=True)
    (folder / EDITIONS / name).write_bytes(data)
    flash = Flash(str(folder))
    return open_edition(Files(flash, flash.open), name)


def plain(value):
    """With each list that stays on flash read in full."""
    if isinstance(value, dict):
        return {key: plain(part) for key, part in value.items()}
    is_list = hasattr(value, "__len__") and not isinstance(value, str)
    return [plain(part) for part in value] if is_list else value


def in_format_1(game):
    """As the first release stored it: one line, with no hints and none of the words they need."""
    rules = {key: value for key, value in game.rules.stored.items() if key != "hints"}
    text = {key: words for key, words in game.text.items() if key not in game.unhashed}
    names = {"id": game.id, "labels": game.labels}
    hashes = {"table": game.rules_hash, "labels_rev": game.labels_rev}
    rest = {"rules": rules, "text": text, "tables": [["a page"]], "theory": {}}
    return canonical({"format": 1} | names | hashes | rest)


@pytest.mark.parametrize("name", [*builtin_paths(), *library_paths()])
def test_a_device_and_the_host_read_back_what_was_compiled(name, tmp_path):
    game = load_game(name)
    edition = make_edition(game)
    whole, lazy = read_edition(edition.name, edition.data), opened(tmp_path, edition.data)
    assert whole["rules"] == plain(lazy["rules"]) == game.rules.stored
    assert all(lazy["text"][key] == drawable(words) for key, words in game.text.items())
    assert "choice.nonsense" not in lazy["text"] and lazy["text"].get("", "none") == "none"
    assert plain(lazy["tables"]) == whole["tables"]
    assert all(lazy["theory"].get(key) == value for key, value in whole["theory"].items())
    assert Game.from_edition(whole, name).rules_hash == game.rules_hash


def test_words_that_look_like_the_layout_stay_words(tmp_path):
    story = 'He said "title":"x",\n\n"rules":\\ Añejo'
    game = apply_labels(load_game("fake"), {"title": "Odd", "story": story}, "odd", "odd")
    text = opened(tmp_path, make_edition(game).data)["text"]
    assert (text["title"], text["story"]) == ("Odd", story.replace("\n\n", "\n"))
    assert text["rules"].startswith("4 rounds")


def test_what_a_device_keeps_in_memory_does_not_grow_with_the_table():
    def first_line(highest):
        game = load_game(
            "travellers-dilemma", {"options": {"lowest": 2, "highest": highest, "reward": 2}}
        )
        header = json.loads(make_edition(game).data.partition(b"\n")[0][:-1] + b"}")
        return len(canonical([header["rules"], header["index"]]))

    assert first_line(100) < first_line(40) + 100


def test_a_deal_has_the_same_order_on_a_device_whoever_has_the_first_role(tmp_path):
    game = load_game("boost-or-pass")
    rules = opened(tmp_path, make_edition(game).data)["rules"]
    for first in ("@A", "@B"):
        on_device = referee(start(rules), first).chance_outcomes()
        assert list(on_device) == referee(game.start(), first).chance_outcomes()


@pytest.mark.parametrize(
    ("name", "hint", "found"),
    [
        ("odd-pot", "pots", ["choose"]),
        ("accept-or-reject:picnic", "splits", ["offer"]),
        ("now-or-later:heist", "piles", ["large", "small"]),
    ],
)
def test_an_upgrade_adds_the_hints_and_keeps_the_hashes(name, hint, found):
    game = load_game(name)
    old = in_format_1(game)
    fresh = upgraded(read_edition(edition_name(old), old), name)
    stored = read_edition(fresh.name, fresh.data)
    assert (stored["table"], stored["labels_rev"]) == (game.rules_hash, game.labels_rev)
    assert stored["rules"]["hints"][hint] == found
    assert stored["text"]["about.goal"] == game.text["about.goal"]


def test_a_device_opens_only_a_whole_edition_of_its_own_format(tmp_path):
    edition = make_edition(load_game("travellers-dilemma"))
    for damaged in (edition.data[:-1], edition.data[:-9] + b"7" + edition.data[-8:], b""):
        with pytest.raises(ValueError, match="damaged"):
            opened(tmp_path, damaged, edition.name)
    for other in edition.data.replace(b'"format":3', b'"format":4'), in_format_1(edition.game):
        with pytest.raises(ValueError, match="another release"):
            opened(tmp_path, other)


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ('choices = "0..150"\npay = "mine * 5 - theirs"', "a device takes 250,000"),
        ('choices = "-3..30"\npay = "mine"', "negative amount -3"),
        ('choices = "990..1000"\npay = "1"', "1000 to choose"),
        ('choices = [0, 1]\npay = "1000"', "the amount 1000"),
        (f'choices = {list("abcdefghijk")}\npay = "1"', "11 choices"),
        (
            'step = [{ id = "x", deal = "1..30", to = "each" }, { id = "y", choices = [0] }]',
            "870 different cards or pairs",
        ),
    ],
)
def test_what_a_device_cannot_take_is_refused_by_name_and_is_good_for_phones(toml, message):
    game = own_game("rounds = 1\n" + toml)
    with pytest.raises(UserError, match=message):
        make_edition(game)
    assert phone_edition(game).content["table"] == game.rules_hash


def test_an_edition_for_phones_keeps_every_letter_and_both_hashes():
    game = apply_labels(load_game("fake"), {"choice.blue": "Ναι", "choice.red": "否"}, "x", "x")
    on_phones, on_device = phone_edition(game).content, make_edition(game).content
    assert [on_phones["text"][f"choice.{name}"] for name in ("blue", "red")] == ["Ναι", "否"]
    assert all(on_phones[key] == on_device[key] for key in ("table", "labels_rev", "rules"))


def test_any_101_amounts_against_101_fit_a_device(tmp_path):
    """Every cell differs, has the widest payouts, and gives reasons."""
    cases = '[{ id = "over", when = "mine > theirs", say = "Over" }, { id = "not", say = "Not" }]'
    game = own_game(f'rounds = 1\nchoices = "0..100"\npay = "-899 - mine"\ncase = {cases}')
    rules = opened(tmp_path, make_edition(game).data)["rules"]
    assert result(referee(start(rules), "40/100")) == "-939 -999"


def test_the_largest_deal_that_format_1_had_room_for_is_still_taken(tmp_path):
    deal = f'{{ id = "hand", deal = {list("abcdefghijklmnopqrstuv")}, to = "each" }}'
    game = own_game(f'rounds = 1\nstep = [{deal}, {{ id = "bet", choices = [0, 1], pay = "1" }}]')
    stored = opened(tmp_path, make_edition(game).data)
    assert len(stored["rules"]["steps"][0]["draws"]) == 22 * 21  # the two cards differ
