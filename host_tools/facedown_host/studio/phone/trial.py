"""A game against a bot on the phone's own page, for its author to try. Nothing is saved."""

import secrets
from dataclasses import dataclass

from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from facedown.rules.state import A
from facedown_host.studio.course.play import Play
from facedown_host.studio.course.version import Version
from facedown_host.studio.phone.pages import frame, leads_to, play_page
from facedown_host.studio.phone.watch import Watchers
from facedown_host.studio.web import read

_MOST_KEPT = 200  # every team may have a few open


class Tap(BaseModel):
    play: str
    decision: str = ""
    choice: str = ""


@dataclass
class _Trial:
    play: Play
    seat: int
    bot: str


_trials: dict[str, _Trial] = {}
_watchers = Watchers()


def trial_link(version: Version, bot: str = "", seat: int = A) -> str:
    """A path to open, or to put in a frame. With `?preview` after it, it skips the rules."""
    token = secrets.token_urlsafe(12)
    _trials[token] = _Trial(Play.against(version, bot, seat), seat, bot)
    if len(_trials) > _MOST_KEPT:
        del _trials[next(iter(_trials))]
    return f"/trial/{token}"


def _trial(request: Request) -> tuple[str, _Trial]:
    token = request.path_params["token"]
    if token not in _trials:
        raise HTTPException(404)
    _trials[token] = _trials.pop(token)  # the one that was used longest ago is the first to go
    return token, _trials[token]


async def _frame(request: Request) -> Response:
    return frame(f"/trial/{_trial(request)[0]}")


async def _page(request: Request) -> Response:
    token, trial = _trial(request)
    return await _watchers.next_page(
        request, token, lambda: play_page(trial.play, trial.seat, False, "again")
    )


async def _choose(request: Request) -> Response:
    tap, (token, trial) = await read(request, Tap), _trial(request)
    trial.play.choose(trial.seat, tap.decision, tap.choice)
    _watchers.wake(token)
    return Response(status_code=204)


async def _prospects(request: Request) -> Response:
    tap, (_, trial) = await read(request, Tap), _trial(request)
    return JSONResponse(leads_to(trial.play, trial.seat, tap.decision, tap.choice))


async def _again(request: Request) -> Response:
    """From the other seat, so that an author sees both."""
    tap, (token, trial) = await read(request, Tap), _trial(request)
    if tap.play == trial.play.id:
        version, trial.seat = trial.play.version, 1 - trial.seat
        bot = trial.bot if trial.bot in version.bots(1 - trial.seat) else ""
        trial.play = Play.against(version, bot, trial.seat)
        _watchers.wake(token)
    return Response(status_code=204)


ROUTES = [
    Route("/trial/{token}", _frame),
    Route("/trial/{token}/page", _page),
    Route("/trial/{token}/choose", _choose, methods=["POST"]),
    Route("/trial/{token}/prospects", _prospects, methods=["POST"]),
    Route("/trial/{token}/onward", _again, methods=["POST"]),
]
