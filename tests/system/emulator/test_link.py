"""The commands against real MicroPython, with a few lines standing in for the firmware.

That keeps them quick enough to cut the link at every step. test_device.py has the real firmware.
"""

import pytest

from facedown_host.common.errors import UserError
from facedown_host.common.profiles import load_profile
from facedown_host.compiler import bundle
from facedown_host.compiler.builtin import builtin_editions
from facedown_host.device import install, menu, repl
from facedown_host.device.fleet import open_device
from facedown_host.device.picos import filesystem, pack_files
from facedown_testing.emulator.pico import PICO, flash_image
from support.commands import facedown, facedown_json
from support.device_files import menu_of, record_citing, write_table

pytestmark = pytest.mark.slow

# Says which version each of its two modules is, and the contents of every game on the menu.
STAND_IN = """
import hashlib, time
from facedown import VERSION
time.sleep_ms(50)  # for USB
print("running", {version!r}, VERSION, end=" ")
for line in open("manifest").readlines()[1:]:
    print(hashlib.sha256(open("games/" + line[:8], "rb").read()).digest()[:4].hex(), end=" ")
time.sleep(999)
"""


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Makes `install` carry the stand-in firmware of a version, and some of the games."""
    build = bundle.build_bundle

    def switch_to(version, games):
        source = tmp_path / version
        source.mkdir()
        (source / "__init__.py").write_text(f"VERSION = {version!r}")
        (source / "pico.py").write_text(STAND_IN.format(version=version))
        monkeypatch.setattr(bundle, "build_bundle", lambda: build(source))
        monkeypatch.setattr(
            "facedown_host.device.games.builtin_editions", lambda: builtin_editions()[games]
        )

    switch_to("old", slice(0, 2))
    return switch_to


@pytest.fixture
def installed(plug_in, release):
    def start(extra=None):
        files = install.fresh_files(load_profile("keypad")) | (extra or {})
        pico = plug_in(flash_image(files=files))
        pico.run(150)
        return pico

    return start


def what_starts(pico):
    pico.printed = ""
    pico.run(300)
    return pico.printed.split()


def cut_at_every_step(pico, monkeypatch, *command):
    """Returns what started before the command and after it."""
    command = (*command, "--port", pico.port)
    flash = pico.flash()
    pico.power_cycle()
    old = what_starts(pico)
    first_byte = pico.bytes_from_host
    step_ends = []
    run = repl.Repl.run

    def noting_each_step(self, code):
        printed = run(self, code)
        pico.run(0)
        step_ends.append(pico.bytes_from_host - first_byte)
        return printed

    with monkeypatch.context() as patch:
        patch.setattr(repl.Repl, "run", noting_each_step)
        facedown(*command)
    new, finished = what_starts(pico), pico.files()
    seen = []
    # A step is done, unheard, if its last byte arrives. The long ones are cut in the middle too.
    steps = zip([0, *step_ends], step_ends, strict=False)
    for cut in sorted(
        [*step_ends, *((start + end) // 2 for start, end in steps if end - start > 999)]
    ):
        pico.power_cycle(flash)
        pico.run(150)
        pico.cut_link_after(cut)
        with pytest.raises(UserError, match="link to the device was lost"):
            facedown(*command)
        pico.run(400)
        if len(seen) % 2:  # the host let go, but the device kept its power and its open file
            with open_device(pico.port):
                pass
        else:
            pico.power_cycle()
        seen.append(what_starts(pico))
        assert seen[-1] in (old, new), f"cut after {cut} bytes"
        facedown(*command)
        assert what_starts(pico) == new
        assert pico.files().items() >= finished.items()
    assert old in seen and new in seen
    print(f"{len(seen)} cuts tried")
    return old, new


def test_a_flash_cut_at_any_step_leaves_the_old_table_or_the_new(installed, tmp_path, monkeypatch):
    pico = installed()
    facedown("flash", write_table(tmp_path, 4), "--port", pico.port)
    old, new = cut_at_every_step(pico, monkeypatch, "flash", write_table(tmp_path, 7))
    assert old[3] != new[3] and old[4:] == new[4:]


def test_an_upgrade_cut_at_any_step_leaves_one_whole_version(installed, release, monkeypatch):
    kept = {"settings": b'{"name": "Kept"}', "log/00001": record_citing("00000000")}
    pico = installed(kept)
    release("new", slice(1, 3))
    old, new = cut_at_every_step(pico, monkeypatch, "install")
    games = [entry.edition for entry, _ in builtin_editions()]
    assert old == ["running", "old", "old", *games[0:2]]
    assert new == ["running", "new", "new", *games[1:3]]
    assert pico.files().items() >= kept.items()
    assert len({path.split("/")[0] for path in pico.files() if path.startswith("fw-")}) == 1


def test_someone_else_s_program_is_kept_and_a_warning_given(plug_in, release):
    theirs = {"main.py": b"while True: pass", "main-old.py": b"# an earlier copy"}
    pico = plug_in(flash_image(files=theirs))
    assert facedown_json("devices", "--port", pico.port)[0]["version"] is None
    assert "kept there as main-old2.py" in facedown("install", "--port", pico.port).stderr
    assert what_starts(pico)[0] == "running"
    files = pico.files()
    assert [files["main-old2.py"], files["main-old.py"]] == list(theirs.values())


def test_flashing_sends_only_the_table_and_keeps_one_that_the_log_cites(installed, tmp_path):
    played, unplayed = (entry.edition for entry, _ in builtin_editions()[:2])
    pico = installed({"log/00001": record_citing(played), "log/00002": record_citing("00000000")})
    before = pico.files()
    tables = [write_table(tmp_path, name=name) for name in menu_of(before["manifest"])]
    facedown("flash", *tables, "--title", "'); import os #\\", "--port", pico.port)
    after = pico.files()
    assert set(before) - set(after) == {f"games/{unplayed}"}
    changed = {path for path in after if after[path] != before.get(path)}
    assert changed == {"manifest", *(f"games/{e}" for e in menu_of(after["manifest"]).values())}
    assert pico.bytes_from_host < 2 * sum(len(after[path]) for path in changed) + 2000


@pytest.mark.parametrize("reserve", [menu.UPGRADE_BLOCKS, -999], ids=["foreseen", "unforeseen"])
def test_a_full_filesystem_is_named_and_nothing_changes(installed, tmp_path, monkeypatch, reserve):
    monkeypatch.setattr(menu, "UPGRADE_BLOCKS", reserve)
    used = filesystem(PICO, pack_files(PICO, install.fresh_files(load_profile("keypad"))))
    pico = installed({"filler": bytes((PICO.blocks - used.used_block_count - 2) * 4088)})
    before = pico.files()
    tables = [write_table(tmp_path, name=f"t{n}", choices="abcdefgh") for n in range(4)]
    with pytest.raises(UserError, match="storage is full"):
        facedown("flash", *tables, "--port", pico.port)
    assert what_starts(pico)[0] == "running"
    assert pico.files().items() >= before.items() and "incoming" not in pico.files()


def test_a_device_that_stops_answering_does_not_hang_the_command(installed, monkeypatch):
    monkeypatch.setattr(repl, "REPLY_SECONDS", 1)
    pico = installed()
    with pytest.raises(UserError, match="link .* was lost"), open_device(pico.port) as device:
        device.storage.run("import time; time.sleep(999)")
    assert what_starts(pico)[0] == "running"


def test_a_class_set_gets_numbered_names(installed):
    ports = [word for pico in (installed(), installed()) for word in ("--port", pico.port)]
    facedown("config", "--name", "Table", *ports)
    assert [device["name"] for device in facedown_json("devices", *ports)] == ["Table 1", "Table 2"]
