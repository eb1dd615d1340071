"""Whole plays on the emulated Pico: how long each change of screen takes, and the heap's peak."""

from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise

from pico_results import Row, percentile

from facedown_testing.emulator.pico import HEAP_PROBE, STACK_BYTES, STACK_MARGIN
from facedown_testing.emulator.plays import hardest_play, screens_of_a_match, screens_of_a_play
from facedown_testing.emulator.redraws import animations, frames_a_second, redraws, work_spells
from facedown_testing.simulators import GAMES

# A play is a game, a seating and a bot. With no game it is a whole match.
ALL_WAYS = (("side", ""), ("face", "Best"), ("face", ""), ("side", "Hard"))
PLAYED_ALL_WAYS = ("fake", "trilemma")  # the other games are played the first two ways
QUICK_PLAYS = (("fake", "side", ""), ("boost-or-pass", "face", ""), ("trilemma", "face", "Hard"))
MATCH = (None, "face", "Hard")
# The screens before which a game, its rules or the code for them is read from flash.
LOADING = ("game", "seat", "bots", "opponent", "introduction", "first page of rules")


def title(game, seating, bot):
    return ", ".join(filter(None, (game or "a match", seating, bot)))


def time_a_play(play):
    """Lists of (figure, where), by the kind of figure."""
    arrivals = []
    for pico, name in (screens_of_a_play if play[0] else screens_of_a_match)(*play):
        is_first = name == "rules" and arrivals[-1][1] == "game"
        arrivals.append((pico.ms, "first page of rules" if is_first else name))

    def towards(ms):
        return next((name for arrived, name in arrivals if arrived >= ms), arrivals[-1][1])

    found = defaultdict(list)

    def note(kind, figure, ms):
        kind += "_with_bot" if play[2] and kind in ("screen", "save") else ""
        found[kind].append((figure, f"{title(*play)}, before {towards(ms)} at {ms / 1000:.1f} s"))

    drawn = [redraw for redraw in redraws(pico) if redraw.start > arrivals[0][0]]
    for redraw in drawn:
        kind = "open" if towards(redraw.end) in LOADING else "save" if redraw.saved else "screen"
        note(kind, redraw.ms, redraw.end)
    for start, end in work_spells(pico):  # a save need not end in a redraw
        if any(start <= ms <= end for ms, _ in pico.flash_writes) and start > arrivals[0][0]:
            note("open" if towards(end) in LOADING else "save", end - start, end)
    for contact in locks(pico.presses, arrivals):
        answer = next((redraw for redraw in drawn if redraw.start > contact), None)
        if answer and not answer.saved:
            note("lock", answer.end - contact, contact)
    for animation in animations(pico):
        note("fps", frames_a_second(animation), animation[-1].end)
    found["stack"].append((pico.stack_bytes, title(*play)))
    return found


def locks(presses, arrivals):
    """When # followed a number on the same pad during play, and did not ask for a look."""
    began = min(ms for ms, name in arrivals if name.startswith("round"))
    ended = max(ms for ms, name in arrivals if name == "end")
    looks = [ms for ms, name in arrivals if name.startswith("look")]
    in_play = [press for press in presses if began <= press[0] < ended]
    next_ms = [ms for ms, _, _ in in_play[2:]] + [ended]
    for ((_, seat, key), (ms, *then)), until in zip(pairwise(in_play), next_ms, strict=True):
        if key.isdigit() and then == [seat, "#"] and not any(ms < at <= until for at in looks):
            yield ms


def plays(baseline, options):
    every = [
        (game, *way)
        for game in options.games or GAMES
        for way in ALL_WAYS[: 4 if game in PLAYED_ALL_WAYS else 2]
    ]
    chosen = QUICK_PLAYS if options.quick and not options.games else every
    if not (options.quick or options.games):
        chosen.insert(0, MATCH)
    found = defaultdict(list)
    with ProcessPoolExecutor(options.jobs) as pool:
        for one in pool.map(time_a_play, chosen):
            for kind, figures in one.items():
                found[kind] += figures

    redraw = baseline.redraw_ms
    delays = [ms for ms, _ in found["lock"]]
    what = f"key to locked, 99th percentile of {len(delays)}"
    yield Row("lock_p99_ms", what, percentile(delays, 0.99), 0.5 * redraw)
    yield Row("lock_median_ms", "", percentile(delays, 0.5))
    targets = {"screen": 2, "screen_with_bot": 2, "open": 11, "save": 11, "save_with_bot": 11}
    for kind, target in targets.items():
        worst, where = max(found[kind], default=(0, "none"))
        over = [place.split(",")[0] for ms, place in found[kind] if ms > target * redraw]
        what = f"{where}; {len(over)} of {len(found[kind])} over {dict(Counter(over))}"
        yield Row(f"{kind}_worst_ms", what, worst, target * redraw)
    slowest, where = min(found["fps"], default=(0, "none"))
    yield Row("animation_fps", f"slowest of {len(found['fps'])}; {where}", slowest, at_least=25)
    deepest, where = max(found["stack"])
    yield Row("stack_bytes", where, deepest, STACK_BYTES - STACK_MARGIN)


def peak_heap(game, seating, is_hardest):
    screens = (hardest_play if is_hardest else screens_of_a_play)(game, seating, boot_py=HEAP_PROBE)
    return max(
        (pico.heap_bytes() / 1000, f"{game}, {seating}, at {name}") for pico, name in screens
    )


def heap(_, options):
    """Apart from the timed plays, since measuring collects the garbage."""
    games = options.games or (("trilemma", "second-price") if options.quick else GAMES)
    simple = [("fake", seating, False) for seating in ("face", "side")[: 2 - options.quick]]
    hardest = [(game, "face", True) for game in games]
    with ProcessPoolExecutor(options.jobs) as pool:
        peaks = list(pool.map(peak_heap, *zip(*simple, *hardest, strict=True)))
    kb, where = max(peaks[: len(simple)])
    yield Row("heap_simple_kb", where, kb, 140)
    (kb, where), *others = sorted(peaks[len(simple) :], reverse=True)
    then = "".join(f"; {figure:.1f} in {place}" for figure, place in others[:3])
    yield Row("heap_peak_kb", f"against the hard bot: {where}{then}", kb, 160)
