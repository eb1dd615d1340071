"""The worked examples in the manual pay what the manual says."""

import re
import shlex
from pathlib import Path

from support.commands import facedown

PAGE = (Path(__file__).parents[2] / "docs" / "writing-games.md").read_text(encoding="utf-8")


def test_each_score_on_the_page_is_what_the_command_prints():
    for name, text in re.findall(r"```toml file=(\S+)\n(.*?)```", PAGE, re.DOTALL):
        Path(name).write_text(text, encoding="utf-8")
    examples = re.findall(r"^\$ facedown (score .*)\n(.*)", PAGE, re.MULTILINE)
    assert len(examples) >= 5
    for command, printed in examples:
        assert facedown(*shlex.split(command)).stdout.strip() == printed
