import pytest
from hypothesis import settings

settings.register_profile("facedown", deadline=None, derandomize=True, database=None)
settings.load_profile("facedown")


@pytest.fixture(autouse=True)
def private_simulator(tmp_path, monkeypatch):
    """No test touches the user's own simulator or classes."""
    monkeypatch.setenv("FACEDOWN_CLASSES", str(tmp_path / "private"))
    monkeypatch.setenv("FACEDOWN_SIM", str(tmp_path / "simulator"))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    """Commands write to the current folder, which must not be the checkout."""
    monkeypatch.chdir(tmp_path)
