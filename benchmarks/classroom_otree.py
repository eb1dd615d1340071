"""The baseline for classroom.py: the same class on oTree's production server, with its SQLite.

Students load its choice, wait and result pages as a browser would, but none of their scripts or
styles. Making the session is not counted, and no teacher's page is open.
"""

import asyncio
import base64
import contextlib
import html
import json
import os
import re
import signal
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import urlsplit

from facedown_testing.scripted_phone import Browser

_SETTINGS = """
SESSION_CONFIGS = [dict(name="dilemma", app_sequence=["dilemma"], num_demo_participants=2)]
SESSION_CONFIG_DEFAULTS = dict(real_world_currency_per_point=1, participation_fee=0)
LANGUAGE_CODE, REAL_WORLD_CURRENCY_CODE, USE_POINTS = "en", "USD", True
SECRET_KEY, ADMIN_USERNAME, ADMIN_PASSWORD = "benchmark", "admin", None
"""
_APP = """
from otree.api import *

class C(BaseConstants):
    NAME_IN_URL, PLAYERS_PER_GROUP, NUM_ROUNDS = "dilemma", 2, {plays}

class Subsession(BaseSubsession):
    pass

class Group(BaseGroup):
    pass

class Player(BasePlayer):
    choice = models.StringField(choices=["cooperate", "betray"])

def creating_session(subsession):
    subsession.group_randomly()

def pay(group):
    for player in group.get_players():
        theirs = player.get_others_in_group()[0].choice
        player.payoff = [[1, 12], [0, 10]][player.choice == "betray"][theirs == "betray"]

class Choose(Page):
    form_model, form_fields = "player", ["choice"]

class Wait(WaitPage):
    after_all_players_arrive = pay

class Result(Page):
    pass

page_sequence = [Choose, Wait, Result]
"""
_PAGES = {"Choose": "{{ formfields }}", "Result": "You got {{ player.payoff }}."}
_FORM = "application/x-www-form-urlencoded"


class RunningOtree(contextlib.AbstractContextManager):
    def __init__(self, python, plays):
        self.folder = tempfile.TemporaryDirectory()
        project = Path(self.folder.name)
        for name in ("dilemma", "_static"):
            (project / name).mkdir()
        (project / "settings.py").write_text(_SETTINGS)
        (project / "dilemma/__init__.py").write_text(_APP.format(plays=plays))
        for name, content in _PAGES.items():
            page = "{{ block content }}" + content + "{{ next_button }}{{ endblock }}"
            (project / f"dilemma/{name}.html").write_text(page)
        with socket.create_server(("127.0.0.1", 0)) as spare:
            self.port = spare.getsockname()[1]
        programs = Path(python).absolute().parent
        self.process = subprocess.Popen(
            [programs / "otree", "prodserver", f"127.0.0.1:{self.port}"],
            cwd=project,
            env={"PATH": f"{programs}:{os.defpath}", "OTREE_PRODUCTION": "1"},
            stdout=subprocess.DEVNULL,
            start_new_session=True,  # it starts a worker, which must be stopped with it
        )

    def __exit__(self, *_):
        with contextlib.suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        self.folder.cleanup()

    async def teach(self, lesson):
        teacher, give_up_at = Browser(self.port), time.monotonic() + 60
        session = json.dumps({"session_config_name": "dilemma", "num_participants": lesson.phones})
        while True:
            try:
                made = await teacher.ask("/api/sessions", session)
                break
            except ConnectionRefusedError:
                if self.process.poll() is not None or time.monotonic() > give_up_at:
                    raise SystemExit("oTree did not start.") from None
                await asyncio.sleep(0.5)
        self._stop_timeout_worker()
        link = urlsplit(json.loads(made.body)["session_wide_url"]).path
        students = [_Student(self.port) for _ in range(lesson.phones)]
        for student in students:
            await student.go(link)
        lesson.begin()
        await lesson.run(student.study(lesson) for student in students)

    def _stop_timeout_worker(self):
        """No page here has a timeout, and in a large class the worker locks the server's SQLite."""
        pid = self.process.pid
        for worker in Path(f"/proc/{pid}/task/{pid}/children").read_text().split():
            os.kill(int(worker), signal.SIGKILL)


class _Student:
    def __init__(self, port):
        self.browser = Browser(port)

    async def go(self, path, form=None):
        answer = await self.browser.ask(path, form, _FORM)
        if "location" in answer.headers:
            return await self.go(re.sub("^http://[^/]*", "", answer.headers["location"]))
        assert answer.status == 200, answer
        self.path, self.page = path, answer.body.decode()
        return None

    async def wait(self):
        """oTree's wait page opens a WebSocket, and goes on when its first message comes."""
        path, port = (
            html.unescape(re.search(r'WebSocket\("(.+?)"\)', self.page)[1]),
            self.browser.port,
        )
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer):
            writer.write(
                f"GET {path} HTTP/1.1\r\nhost: 127.0.0.1:{port}\r\n"
                "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n"
                f"sec-websocket-key: {base64.b64encode(os.urandom(16)).decode()}\r\n\r\n".encode()
            )
            assert b" 101 " in await reader.readuntil(b"\r\n\r\n")
            await reader.readexactly(1)  # a ping will do too: the page is then found unchanged

    async def study(self, lesson):
        for _ in range(lesson.plays):
            assert "/Choose/" in self.path, self.path
            await lesson.choose(lambda choice: self.go(self.path, f"choice={choice}"))
            while "/Wait/" in self.path:
                await self.wait()
                await self.go(self.path)
            await lesson.read_the_end()
            await self.go(self.path, "")
