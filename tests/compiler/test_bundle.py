import re
import subprocess
import sys

import pytest

from facedown.app.memory import NEVER_KEPT
from facedown_host.common.errors import UserError
from facedown_host.compiler import bundle
from facedown_host.compiler.bundle import SOURCE, build_bundle, with_source_names
from facedown_host.compiler.merge import MergeError, merge_package

SAMPLE = {
    "pico.py": "from facedown.extra.all import show\nprint(show())",
    "sums/score.py": "import json\nBASE = 2\nTOP = BASE << 2\ndef top(): return json.dumps(TOP)",
    "extra/all.py": '''"""Sorts first, but needs the other file."""
from facedown.extra.text import WIDTH, pad as padded
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any
HALF = WIDTH // 2
def show() -> "Any":
    from facedown.sums.score import top
    from facedown.extra.text import pad
    return pad(top()) + padded(str(HALF))
''',
    "extra/text.py": "TYPE_CHECKING = False\nWIDTH = 6\ndef pad(text): return text + '.' * WIDTH",
}


@pytest.fixture
def package(tmp_path, monkeypatch):
    monkeypatch.setenv("FACEDOWN_CACHE", str(tmp_path / "cache"))

    def write(files):
        root = tmp_path / "facedown"
        for name, text in files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (root / name).write_text(text)
            (root / name).with_name("__init__.py").touch()
        return root

    return write


def test_merged_modules_do_what_the_source_did(package, tmp_path):
    merged = {name: module.source for name, module in merge_package(package(SAMPLE)).items()}
    assert set(merged) == {"__init__", "pico", "sums_score", "extra_all"}
    assert "typing" not in merged["extra_all"] and "Sorts first" not in merged["extra_all"]
    assert "json.dumps(8)" in merged["sums_score"]
    out = tmp_path / "out" / "facedown"
    out.mkdir(parents=True)
    for name, text in merged.items():
        (out / f"{name}.py").write_text(text)
    program = "import facedown.pico"
    printed = subprocess.check_output([sys.executable, "-S", "-c", program], cwd=out.parent)
    assert printed.strip() == b"8......3......"


def test_a_crash_names_its_functions_as_the_source_does(package):
    root = package(SAMPLE)
    extra = merge_package(root)["extra_all"]
    borrowed = {name: word for word, name in extra.identifiers.items()}
    show, pad = borrowed["show"], borrowed["pad"]
    crash = f"""\
  File "main.py", line 14, in <module>
  File "extra_all.py", line 1, in {show}
NameError: name '{pad}' isn't defined"""
    assert with_source_names(crash, build_bundle(root).folder, root).splitlines() == [
        '  File "main.py", line 14, in <module>',
        '  File "extra_all.py", in show',
        "NameError: name 'pad' isn't defined",
    ]
    assert with_source_names(crash, "fw-00000000", root) == crash


def test_a_paired_assignment_stays_in_the_form_that_allocates_nothing(package):
    source = "start, stop = 1, (2, 3)\nstep = 4,\nend = ()\n"
    assert merge_package(package({"pico.py": source}))["pico"].source == source


def test_the_folder_is_named_by_its_contents_and_holds_portable_bytecode(package):
    first = build_bundle(package(SAMPLE))
    assert build_bundle(package({})) == first
    index, _, code = first.files[f"{first.folder}/modules"].partition(b"\n")
    starts = [code[int(at) :] for at in re.findall(rb"/\w+\.mpy (\d{6})", index)]
    assert b"/extra_all.mpy " in index and len(starts) == 2
    # "M", version 6, and no machine architecture.
    assert all(
        data[:2] == b"M\x06" and data[2] >> 2 == 0
        for data in [*starts, first.files[f"{first.folder}/pico.mpy"]]
    )
    assert build_bundle(package({"pico.py": "print(1)"})).folder != first.folder


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        ({"extra/more.py": "def pad(): pass"}, "both define pad"),
        ({"extra/more.py": "from time import time as HALF"}, "both define HALF"),
        ({"extra/more.py": "def round(): pass"}, "would hide the built-in"),
        ({"extra/more.py": "import facedown.extra.text"}, "in the form"),
        ({"extra/more.py": "from facedown.extra import text"}, "in the form"),
        ({"extra/more.py": "from .text import pad"}, "in the form"),
        ({"extra/more.py": "from facedown.extra.gone import x"}, "no file extra.gone"),
        ({"extra/text.py": "from facedown.extra.all import HALF"}, "circle"),
        ({"extra/more.py": "match 1:\n case 1: pass"}, "cannot compile"),
    ],
)
def test_source_that_would_merge_wrongly_is_refused(package, files, complaint):
    more = {
        "extra/more.py": "",
        "pico.py": "from facedown.extra.more import x\n" + SAMPLE["pico.py"],
    }
    with pytest.raises(MergeError, match=complaint):
        build_bundle(package(SAMPLE | more | files))


def test_files_share_a_module_only_if_they_are_always_loaded_together(package):
    def lazily(*names):
        return "def run():\n" + "".join(f"    from facedown.ui.{n} import {n}\n" for n in names)

    files = {
        "pico.py": lazily("game", "settings"),
        "ui/game.py": "from facedown.ui.table import table\n" + lazily("chips", "cards"),
        "ui/chips.py": "from facedown.ui.table import table\nfrom facedown.ui.felt import felt",
        "ui/cards.py": "from facedown.ui.felt import felt\nfrom facedown.ui.suits import suits",
        **{
            f"ui/{name}.py": f"{name} = ''"
            for name in ("settings", "table", "felt", "suits", "idle")
        },
    }
    merged = merge_package(package(files))
    assert set(merged) == {"__init__", "pico"} | {
        f"ui_{name}" for name in ("game", "settings", "chips", "cards", "felt")
    }
    for module, file in ("ui_game", "ui.table"), ("ui_cards", "ui.suits"):
        assert file in merged[module].files


def test_the_real_firmware_bundles_with_no_game_code_at_boot():
    assert b"/app_loop.mpy" in b"".join(build_bundle().files.values())
    at_boot = {file.split(".")[0] for file in merge_package(SOURCE)["app_loop"].files}
    assert not at_boot & {"play", "bots", "trilemma", "service"}


def test_what_is_never_kept_in_memory_is_a_module_of_its_own():
    assert set(NEVER_KEPT) <= set(merge_package(SOURCE))


@pytest.mark.parametrize("left", [None, b""], ids=["missing", "empty"])
def test_a_module_that_the_compiler_did_not_write_gives_no_bundle(package, monkeypatch, left):
    run = bundle.mpy_cross.run

    def run_and_lose_one(*words, cwd, **options):
        compiler = run(*words, cwd=cwd, **options)
        compiler.wait()
        if "pico.py" in words:
            (cwd / "pico.mpy").unlink() if left is None else (cwd / "pico.mpy").write_bytes(left)
        return compiler

    monkeypatch.setattr(bundle.mpy_cross, "run", run_and_lose_one)
    with pytest.raises(UserError, match="could not be built"):
        build_bundle(package(SAMPLE))


def test_a_folder_without_the_source_gives_no_bundle(tmp_path):
    with pytest.raises(UserError, match="source is missing"):
        build_bundle(tmp_path)
