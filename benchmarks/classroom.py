"""A class at play: 300 scripted phones, with the Class page and the projector open in Chromium.

    python benchmarks/classroom.py [--quick] [--phones N] [--plays N] [--otree PYTHON] [--json]

The class plays a one-round dilemma against strangers, again and again. Each student chooses at a
random moment in the five seconds after a play reaches their phone, and reads its end for a second.
A tap lasts until the phone has the page that shows it. Processor time is that of the studio and
its workers, from the first deal until the last play is in the log. The debrief's time is from the
last tap until the projector has its first chart.

The lesson is run in a new folder, and then in one where the class has played for a term. With
--otree, the path of a Python that has oTree, the same class plays there. All is on loopback.
It reads processes from /proc, so it needs Linux.
"""

import argparse
import asyncio
import contextlib
import csv
import json
import math
import os
import random
import resource
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from classroom_otree import RunningOtree

from facedown_host.formats.load import load_game
from facedown_host.studio.classroom import Classroom
from facedown_host.studio.course.plan import Planned
from facedown_host.studio.course.version import make_version
from facedown_host.studio.links import Links
from facedown_host.studio.network import PhoneNetwork
from facedown_host.study.log.columns import DEFAULT_LOG
from facedown_testing.scripted_phone import ScriptedPhone
from facedown_testing.studio import LAPTOP, PROJECTOR, RunningStudio, chromium

GAME, CHOICES = "prisoners-dilemma", ("cooperate", "betray")
THINK_S, READ_S = 5, 1
TERM_PLAYS, PLAYS_A_WEEK = 20_000, 10
LONGEST_PLAY_S = 300  # after which the run is given up
# In the projector's page and its frames.
NOTE_THE_DEBRIEF = """new MutationObserver(() => {
    if (document.querySelector("#chart svg")) top.debriefAt ??= Date.now() / 1000;
}).observe(document, {childList: true, subtree: true})"""


def usage(pid):
    """Processor seconds and resident megabytes, of a process and all below it."""
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    seconds = sum(map(int, fields[11:15])) / os.sysconf("SC_CLK_TCK")
    megabytes = int(fields[21]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with contextlib.suppress(OSError):  # it has just ended
            for more_seconds, more_megabytes in map(usage, listing.read_text().split()):
                seconds, megabytes = seconds + more_seconds, megabytes + more_megabytes
    return seconds, megabytes


class Lesson:
    """The students' habits and the measurements, which are the same for either server."""

    def __init__(self, pid, phones, plays):
        self.pid, self.phones, self.plays = pid, phones, plays
        self.dice, self.taps, self.memory, self.ends_seen = random.Random(1), [], [], 0

    async def choose(self, tap):
        await asyncio.sleep(self.dice.uniform(0, THINK_S))
        sent_at, self.last_tap_at = time.monotonic(), time.time()
        await tap(self.dice.choice(CHOICES))
        self.taps.append(time.monotonic() - sent_at)

    async def read_the_end(self):
        self.ends_seen += 1
        if self.ends_seen % self.phones == 0:
            self.memory.append(round(usage(self.pid)[1]))
        await asyncio.sleep(READ_S)

    async def run(self, students):
        await asyncio.wait_for(asyncio.gather(*students), LONGEST_PLAY_S * self.plays)

    def begin(self):
        self.seconds_before = usage(self.pid)[0]

    def figures(self):
        seconds = usage(self.pid)[0] - self.seconds_before
        percentiles = statistics.quantiles(self.taps, n=100, method="inclusive")
        return {
            "phones": self.phones,
            "decisions": len(self.taps),
            "tap_median_ms": round(1000 * percentiles[49], 1),
            "tap_p99_ms": round(1000 * percentiles[98], 1),
            "cpu_ms_per_decision": round(1000 * seconds / len(self.taps), 1),
            "memory_mb_by_play": self.memory,
            "plays_finished": self.ends_seen // 2,
            "load_average": round(os.getloadavg()[0], 1),
        }


async def study(phone, lesson):
    async def tap(choice):
        await phone.send("choose", play=play["id"], decision=play["decision"]["id"], choice=choice)
        await phone.until(lambda page: page["play"]["locked"] or page["play"]["ending"])

    for _ in range(lesson.plays):
        play = await phone.until(lambda page: page.get("play", {}).get("decision") and page["play"])
        await lesson.choose(tap)
        await phone.until(lambda page: page["play"]["ending"])
        await lesson.read_the_end()
        await phone.send("onward", play=play["id"])


async def teach(studio, lesson, return_codes):
    code = studio.room()["code"]
    async with contextlib.AsyncExitStack() as stack:
        phones = [ScriptedPhone(studio.port) for _ in range(lesson.phones)]
        for phone in phones:
            if return_codes:
                await phone.enter("return", value=return_codes.pop())
            else:
                await phone.enter("join", code=code)
            stack.push_async_exit(phone)
        lesson.begin()
        await asyncio.to_thread(studio.start, GAME, plays=lesson.plays, partners="strangers")
        await lesson.run(study(phone, lesson) for phone in phones)


def finished_in(log):
    if not log.exists():
        return 0
    with log.open(encoding="utf-8-sig", newline="") as file:
        return len({row["play"] for row in csv.DictReader(file) if row["finished"] == "1"})


def play_a_term(folder, size):
    """In the class's own records and its log, at random. It gives the students' return codes."""
    dice, version = random.Random(1), make_version(load_game(GAME))
    with contextlib.closing(Classroom(folder, Links(folder), PhoneNetwork(0))) as room:
        course = room.course
        students = [course.join() for _ in range(size)]
        for student in students:
            course.arrive(student)
        for _ in range(math.ceil(TERM_PLAYS / (PLAYS_A_WEEK * size // 2))):
            course.start(course.add(Planned(game=[GAME], plays=PLAYS_A_WEEK), [version]).id)
            for student in students * PLAYS_A_WEEK:
                while (play := course.scene(student).play).over:
                    course.leave(student, play.id)
                course.choose(student, play.decision, dice.choice(CHOICES))
            course.begin_lesson()
        asyncio.run(room.write_log())
        return [student.return_code for student in students]


def at_the_studio(phones, plays, with_term):
    with tempfile.TemporaryDirectory() as name:
        (folder := Path(name, "class")).mkdir()
        os.environ["FACEDOWN_CLASSES"] = str(Path(name, "private"))
        return_codes = play_a_term(folder, phones) if with_term else []
        earlier = finished_in(log := folder / DEFAULT_LOG)
        with RunningStudio(folder) as studio, chromium() as browser, ThreadPoolExecutor() as thread:
            browser.new_page(**LAPTOP).goto(studio.url)
            projector = browser.new_page(**PROJECTOR)
            projector.add_init_script(NOTE_THE_DEBRIEF)
            projector.goto(studio.url + "projector")
            studio.http.get("game-list")  # as the Class page has, before a game can be chosen
            lesson = Lesson(studio.process.pid, phones, plays)
            thread.submit(asyncio.run, teach(studio, lesson, return_codes)).result()
            for _ in range(60):
                if (logged := finished_in(log) - earlier) >= lesson.ends_seen // 2:
                    break
                time.sleep(1)
            while not (shown_at := projector.evaluate("window.debriefAt")):
                assert time.time() < lesson.last_tap_at + 60, "the projector shows no debrief"
                time.sleep(1)
            return lesson.figures() | {
                "plays_logged": logged,
                "plays_logged_before": earlier,
                "debrief_s": round(shown_at - lesson.last_tap_at, 2),
            }


def at_otree(python, phones, plays):
    with RunningOtree(python, plays) as otree:
        lesson = Lesson(otree.process.pid, phones, plays)
        asyncio.run(otree.teach(lesson))
        return lesson.figures()


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("--quick", action="store_true", help="6 plays, in a new folder only")
    parser.add_argument("--phones", type=int, default=300, help="an even number")
    parser.add_argument("--plays", type=int, help="for each student: 20, unless --quick")
    parser.add_argument("--otree", type=Path, metavar="PYTHON")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    phones, plays = options.phones, options.plays or (6 if options.quick else 20)
    if phones < 2 or phones % 2 or plays < 1:
        parser.error("it takes an even number of phones, and at least one play")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(8192, most_files), most_files))

    found, others = at_the_studio(phones, plays, with_term=False), {}
    if not options.quick:
        others["after_a_term"] = at_the_studio(phones, plays, with_term=True)
    if options.otree:
        others["otree"] = at_otree(options.otree, phones, plays)
    if options.json:
        print(json.dumps(found | others))
        return
    for title, figures in {"in_a_new_folder": found, **others}.items():
        print(title.replace("_", " "))
        for name, value in figures.items():
            print(f"  {name.replace('_', ' '):24}{value}")


if __name__ == "__main__":
    main()
