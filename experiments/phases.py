"""Where the time of `fair` goes, found by sampling its stack on one job."""

import sys
import threading
import time
import traceback
from collections import defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory
from types import FrameType

import equilibrium as eq
from equilibrium.report import Table

INTERVAL = 0.005  # seconds between samples
OTHER = "All else"
# A sample belongs to the first phase whose file and function are on the stack.
PHASES = {
    "Polishing for ordinary words": ("polish.py", "polished"),
    "Exact searches, for the chooser's bound": ("solver.py", "_respond_exactly"),
    "Exact searches of a neighbouring K's chooser": ("solver.py", "try_chooser"),
    "Wide searches": ("solver.py", "_respond_widely"),
    "Narrow searches": ("solver.py", "_respond_narrowly"),
    "Learning in the restricted game": ("learning.py", "learn"),
    "Listing and evaluating the restricted game": ("subgame.py", "solve"),
    "Pricing and pruning the pool": ("solver.py", "step"),
    "Replaying and saving strategies": ("driver.py", "save"),
    "The climb": ("running.py", "run_climb"),
    "Best responses to the climb": ("best_response.py", "*"),
}


def phase_of(frames: list[FrameType]) -> str:
    calls = set()
    for innermost in frames:
        for frame, _ in traceback.walk_stack(innermost):
            file = Path(frame.f_code.co_filename).name
            calls |= {(file, frame.f_code.co_name), (file, "*")}
    return next((phase for phase, call in PHASES.items() if call in calls), OTHER)


def seconds_by_phase(words: str, gap: float) -> dict[str, float]:
    seconds: dict[str, float] = defaultdict(float)
    finished = threading.Event()

    def sample() -> None:
        last = time.perf_counter()
        while not finished.wait(INTERVAL):
            now = time.perf_counter()
            seconds[phase_of(list(sys._current_frames().values()))] += now - last
            last = now

    sampler = threading.Thread(target=sample)
    sampler.start()
    try:
        with TemporaryDirectory() as out:
            eq.fair(words, gap=gap, out=out, jobs=1, time_limit=None)
    finally:
        finished.set()
        sampler.join()
    return dict(seconds)


def table(words: str) -> Table:
    eq.fair(lengths=[9, 13])  # which loads the kernels
    profiles = [seconds_by_phase(words, gap) for gap in (1, 0.01)]
    rows = [
        [phase, *(f"{profile.get(phase, 0):.1f}" for profile in profiles)]
        for phase in (*PHASES, OTHER)
    ]
    rows.append(["In all", *(f"{sum(profile.values()):.1f}" for profile in profiles)])
    return Table(
        "The profile by phase, in seconds",
        ["Phase", "fair --gap 1", "fair"],
        rows,
        f"On one job, from a sample of the stack every {1000 * INTERVAL:g} ms.",
    )


if __name__ == "__main__":
    print(table("english").as_markdown())
