"""Starting the studio on a folder, and running it until it is interrupted."""

import asyncio
import contextlib
import gc
import socket
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from facedown_host.common.browser import open_in_browser
from facedown_host.common.errors import UserError
from facedown_host.common.locks import claimed
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.guard import is_loopback
from facedown_host.studio.links import Links
from facedown_host.studio.network import Listener, PhoneNetwork, bind
from facedown_host.studio.records.decks import warm_up
from facedown_host.studio.teacher import students_app, teachers_app
from facedown_host.study.workshop.launchers import STUDIO_NAME, write_launchers

_LOOPBACK, _EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_USUAL_PORT = 8642
_OPEN_FILES = 4096


def run_studio(
    folder: Path,
    listen: str | None,
    tables: int | None,
    phones: bool,
    ports: Sequence[str],
    show: bool,
) -> None:
    """`tables` is how many desks have codes. It goes on with any class that the teacher goes to."""
    host, port = _split(listen, phones) if listen else (_LOOPBACK, None)
    if folder.is_file():
        raise UserError(f"{folder}: is a file. Give a folder for the class, or a new one's name.")
    folder.mkdir(parents=True, exist_ok=True)
    _allow_many_sockets()
    own_host = host if is_loopback(host) else _LOOPBACK
    only = "" if host in (own_host, _EVERY_ADDRESS) else host
    # With hundreds of requests held open, the collector's usual rounds would keep taps waiting.
    gc.freeze()
    gc.set_threshold(20_000)
    due: Path | None = folder.resolve()
    while due:
        with contextlib.ExitStack() as stack:
            links = _claim(due, stack, show)
            bound = stack.enter_context(_bind(own_host, port, links.saved.port or _USUAL_PORT))
            port = links.saved.port = bound.getsockname()[1]
            links.saved.tables = links.saved.tables if tables is None else tables
            write_launchers(due, STUDIO_NAME, "studio .")
            room = Classroom(due, links, PhoneNetwork(port, only), ports)
            stack.callback(room.close)
            with contextlib.suppress(KeyboardInterrupt):
                asyncio.run(_serve(room, bound, _url(own_host, port, links), phones, show))
        due, tables, show = room.next_folder, None, False


def _claim(folder: Path, stack: contextlib.ExitStack, show: bool) -> Links:
    links = Links(folder)
    try:
        stack.enter_context(claimed(folder, ""))
    except UserError:  # a second double-click is how a teacher finds a closed tab again
        url = _url(_LOOPBACK, links.saved.port, links)
        if show:
            open_in_browser(url)
        raise UserError(f"a studio is already running on {folder}. It is at {url}") from None
    return links


async def _serve(room: Classroom, bound: socket.socket, url: str, phones: bool, show: bool) -> None:
    room.course.tick()  # last week's lesson is over
    await room.write_log()  # whatever a studio that was killed, or an older one, left out of it
    until = room.links.saved.phones_until
    if phones or time.time() < until or (until and room.course.running):
        room.network.app = students_app(room)
        await room.network.refresh()
    listener = Listener(teachers_app(room), bound)
    print(url)
    print(
        "The studio is running at that link. Leave this window open; Ctrl-C stops it.", flush=True
    )
    if room.network.problem:
        print(f"warning: {room.network.problem}", file=sys.stderr)
    warming = asyncio.create_task(_prepare_debriefs(room))
    try:
        await asyncio.gather(room.run(), _open_when_ready(room, url, show))
    finally:
        warming.cancel()
        room.network.app = None
        await asyncio.gather(listener.close(), room.network.refresh())
        await room.write_log()


async def _prepare_debriefs(room: Classroom) -> None:
    """While an activity is played, so that its debrief is there as soon as it ends."""
    prepared = None
    while True:
        if (running := room.course.running) and running.activity.id != prepared:
            prepared = running.activity.id
            with contextlib.suppress(UserError):
                await room.debriefer.run(warm_up, running.activity.versions)
        await asyncio.sleep(1)


async def _open_when_ready(room: Classroom, url: str, show: bool) -> None:
    """The workers take a moment to start, and the first page would be empty until they have."""
    if show:
        await asyncio.gather(room.roster(), room.game_list(), return_exceptions=True)
        await asyncio.to_thread(open_in_browser, url)


def _split(listen: str, phones: bool) -> tuple[str, int]:
    host, _, port = listen.rpartition(":")
    host = host.strip("[]")
    if not host or not port.isdecimal() or int(port) > 65535:
        raise UserError(f'--listen: "{listen}" should be a host and a port, as in 127.0.0.1:8642.')
    if not is_loopback(host) and not phones:
        raise UserError(
            f"--listen: other computers could reach {host}. If you mean that, add --phones."
        )
    return host, int(port)


def _bind(host: str, port: int | None, usual: int) -> socket.socket:
    """With no `port`, the one from last time if it is free, so that printed codes stay right."""
    if port is not None:
        return bind(host, port)
    try:
        return bind(host, usual)
    except UserError:
        print(f"note: port {usual} is taken, so earlier QR codes will not work.", file=sys.stderr)
        return bind(host, 0)


def _url(host: str, port: int, links: Links) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}{links.teacher}"


def _allow_many_sockets() -> None:
    """macOS allows a program 256 open files, which a class that joins at once would use up."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        with contextlib.suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, _OPEN_FILES), hard))
