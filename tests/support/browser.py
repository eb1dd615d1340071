"""Chromium for a test. Without it the test is skipped, except in CI, where it fails."""

import os

import pytest

from facedown_testing.studio import chromium


def browser_in(stack):
    """It stays open for as long as the `ExitStack` does."""
    try:
        return stack.enter_context(chromium())
    except LookupError as reason:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"The studio's pages were not tested: {reason}")
