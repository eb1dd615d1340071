"""Which of a test's cases run every time, and which only with `run.py test --pico`."""

import pytest


def some(cases, telling):
    """All of `cases`, with those that are not `telling` marked `every_game`."""
    assert set(telling) <= set(cases)
    rarely = pytest.mark.every_game
    return [case if case in telling else pytest.param(case, marks=rarely) for case in cases]
