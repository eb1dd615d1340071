"""The editor's trial, which is the phone's page against a bot."""

import pytest

from facedown_host.formats.load import load_game
from facedown_host.studio.course.version import make_version
from facedown_host.studio.phone.trial import trial_link


@pytest.mark.anyio
async def test_an_author_plays_each_seat_in_turn_and_nothing_is_kept(wires, room):
    http, link = wires.phone().http, trial_link(make_version(load_game("ultimatum")))
    assert f'data-api="{link}"' in (await http.get(link)).text
    for letter, choice in (("A", "5"), ("B", "reject")):
        play = (await http.get(f"{link}/page")).json()["play"]
        assert [(side["name"]) for side in play["sides"]] == ["You", "Bot"]
        assert play["sides"][0]["letter"] == letter
        tap = {"play": play["id"], "decision": play["decision"]["id"], "choice": choice}
        await http.post(f"{link}/choose", json=tap)
        assert (await http.get(f"{link}/page")).json()["play"]["ending"]
        for _ in range(2):  # a repeat starts no second play
            await http.post(f"{link}/onward", json=tap)
    assert not room.course.unlogged()
