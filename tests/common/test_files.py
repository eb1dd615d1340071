import errno
import os
import subprocess
import sys

import pytest

from facedown_host.common.errors import UserError
from facedown_host.common.files import replace_file, write_output


@pytest.mark.parametrize("name", ["log.csv", "Log.XLSX", "a.ods", "a.toml", "a.nfg", "a.txt", "a"])
def test_an_output_never_replaces_what_could_be_a_log_or_a_game(tmp_path, name):
    (path := tmp_path / name).write_bytes(b"mine")
    with pytest.raises(UserError, match=name):
        write_output(path, b"made")
    assert path.read_bytes() == b"mine"
    write_output(path, b"mine")  # nothing would be lost


@pytest.mark.skipif(sys.platform == "win32", reason="links need special rights")
def test_nor_through_a_link(tmp_path):
    (log := tmp_path / "log.csv").write_bytes(b"mine")
    (tmp_path / "report.html").symlink_to(log)
    with pytest.raises(UserError):
        write_output(tmp_path / "report.html", b"made")
    assert log.read_bytes() == b"mine"


@pytest.mark.parametrize("name", ["report.html", "fake.pdf", "chart.svg", "screens.PNG"])
def test_a_page_or_picture_is_made_again(tmp_path, name):
    for data in (b"first", b"second"):
        write_output(tmp_path / "new" / name, data)
    assert (tmp_path / "new" / name).read_bytes() == b"second"


def test_a_failed_write_names_the_file_and_leaves_it_whole(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (path := tmp_path / "report.html").write_bytes(b"earlier")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(UserError, match="report.html.*No space left"):
        write_output(path, b"later")
    assert path.read_bytes() == b"earlier"
    assert list(tmp_path.glob("*report*")) == [path]


def test_the_next_write_clears_what_a_killed_one_left(tmp_path):
    (path := tmp_path / "log [1].csv").write_bytes(b"earlier")
    killed = (
        "import os, pathlib, sys; from facedown_host.common.files import replace_file;"
        "os.fsync = os._exit; replace_file(pathlib.Path(sys.argv[1]), b'half')"
    )
    subprocess.run([sys.executable, "-c", killed, path], check=False)
    assert path.read_bytes() == b"earlier"
    assert len(list(tmp_path.glob("*log*"))) == 2
    replace_file(path, b"later")
    assert list(tmp_path.glob("*log*")) == [path]
