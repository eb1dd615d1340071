"""The manual's commands run, its links lead somewhere, and its screenshots are current."""

import re
import shlex
from pathlib import Path

import pytest
import typer
from PIL import Image

from facedown_host.cli import app
from manual_pictures import DOCS, SCRIPTS, draw_pictures
from support.commands import spawn

ROOT = DOCS.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md"]
PAGES += sorted([*DOCS.glob("*.md"), *ROOT.glob("boards/*.md")])
BLOCK = re.compile(r"^```(\w*)(?: file=(\S+))?\n(.*?)^```", re.MULTILINE | re.DOTALL)


def text_of(page):
    return page.read_text(encoding="utf-8")


def name_of(path):
    return path.relative_to(ROOT).as_posix()


@pytest.mark.slow
@pytest.mark.parametrize("page", [p for p in PAGES[1:] if "```sh" in text_of(p)], ids=name_of)
def test_commands_run(page, tmp_path):
    for language, name, body in BLOCK.findall(text_of(page)):
        if name:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_text(body, encoding="utf-8")
        for line in body.splitlines() if language == "sh" else ():
            program, *arguments = shlex.split(line, comments=True)
            assert program == "facedown"
            done = spawn(*arguments)
            assert done.returncode == 0, f"{line}\n{done.stderr}"


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", text_of(page)), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", text_of(page)):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


def test_every_page_picture_and_command_is_listed():
    assert all(f"docs/{page.name}" in text_of(PAGES[0]) for page in DOCS.glob("*.md"))
    everything = "".join(map(text_of, PAGES))
    assert [path.name for path in (DOCS / "img").iterdir() if path.name not in everything] == []
    for name in typer.main.get_command(app).commands:
        assert re.search(rf"`{name}[ `]", text_of(DOCS / "commands.md")), name


@pytest.mark.slow
@pytest.mark.parametrize("script", SCRIPTS, ids=name_of)
def test_screenshots_are_current(script, tmp_path):
    draw_pictures(script, tmp_path)
    pictures = list(Path(tmp_path).glob("*.png"))
    assert pictures
    for path in pictures:
        assert lit_pixels(path) == lit_pixels(DOCS / "img" / path.name), path.name


def lit_pixels(path):
    """Captions are left out: their smoothing differs from machine to machine."""
    red, _, blue = Image.open(path).convert("RGB").split()
    return red.size, blue.point(lambda level: level == 255).tobytes()
