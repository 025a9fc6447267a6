"""Real processes: interrupted, killed, side by side, and on a cluster."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import dask
import pytest
from distributed import Client, LocalCluster

import equilibrium as eq
from equilibrium.climb.judge import LookaheadJudge
from equilibrium.wordle.exact import openers
from tests.paths import COMMAND
from tests.signals import heed_ctrl_c
from tests.sweeps import cases, slow

PATIENCE = 180  # seconds, so that a hang fails


@contextmanager
def running(line):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *line.split()], **pipes, preexec_fn=heed_ctrl_c) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(find):
    end = time.monotonic() + PATIENCE
    while not (found := find()):
        assert time.monotonic() < end
        time.sleep(0.02)
    return found


def saved_equilibria():
    return sorted(Path("results").glob("work/*/equilibrium-*.json"))


@pytest.mark.parametrize("line", cases("solve --length 4", "optimal --length 4", "fair"))
def test_ctrl_c_exits_130_without_a_traceback(line):
    with running(line) as process:
        next(text for text in process.stderr if text.startswith("Length"))
        process.send_signal(signal.SIGINT)
        _, errors = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130
    assert "Traceback" not in errors


def test_the_table_comes_before_the_tightening_and_ctrl_c_then_writes_the_report():
    with running("fair --length 8 --chooser equilibrium --gap 0") as process:
        note = next(text for text in process.stderr if "only tightens" in text)
        assert "These numbers are proved" in note
        process.send_signal(signal.SIGINT)
        output, _ = process.communicate(timeout=PATIENCE)
    assert process.returncode == 130
    assert output.count("4 (proved)") == 2
    [row] = json.loads(Path("results/fair.json").read_text())["results"]
    assert (row["fair_misses"], row["proved"]) == (4, True)
    assert Path("results/fair-wins.svg").exists()


def test_a_scheduler_that_freezes_blocks_nothing(english, monkeypatch):
    """Its connections stay open, and its questions are never answered."""
    thaw = threading.Event()
    with LocalCluster(
        n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        monkeypatch.setattr(Client, "wait_for_workers", lambda *_, **__: thaw.wait(PATIENCE))
        try:
            with pytest.raises(eq.InputError, match="No Dask scheduler"):
                eq.fair(english, 14, scheduler=cluster.scheduler_address, time_limit=1)
        finally:
            thaw.set()


def test_work_survives_kill_9(cli):
    line = "fair --length 9-13 --chooser equilibrium --json"
    with running(line) as process:
        wait_for(lambda: len(saved_equilibria()) > 3)
        process.kill()
    rows = {row["length"]: row for row in cli(line, "--time-limit", 1e-6).json["results"]}
    assert any(row["proved"] for row in rows.values())
    for path in saved_equilibria():
        claim = eq.load_claim(path)
        lower, upper = rows[claim.game.length]["win_probability"][str(claim.objective.misses)]
        assert claim.lower - 1e-9 <= lower <= upper <= claim.upper + 1e-9


def test_two_runs_share_a_folder():
    line = "fair --length 13-15 --chooser equilibrium --json"
    with running(line) as first, running(line) as second:
        outputs = [json.loads(one.communicate(timeout=PATIENCE)[0]) for one in (first, second)]
    for document in (*outputs, json.loads(Path("results/fair.json").read_text())):
        assert [row["proved"] for row in document["results"]] == [True] * 3
    assert len(saved_equilibria()) >= 3
    assert all(eq.verify(path).valid for path in saved_equilibria())
    assert not list(Path("results").rglob("*.tmp"))


def test_a_cluster_does_not_change_the_models_figures(english):
    """A task is sent one length alone, which would make the category smaller and easier."""
    settings = {"words": english, "lengths": 15, "guesser": "human", "games": 40}
    with LocalCluster(n_workers=1, host="127.0.0.1", dashboard_address=None) as cluster:
        [remote] = eq.fair(**settings, scheduler=cluster.scheduler_address).results
    assert remote.win_bounds == eq.fair(**settings).results[0].win_bounds


def test_a_cluster_finishes_after_losing_a_worker(english, tmp_path):
    settings = {"words": english, "lengths": "11-14", "choosers": "equilibrium", "gap": 0.05}
    with (
        LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
        ThreadPoolExecutor() as pool,
    ):
        address = cluster.scheduler_address
        run = pool.submit(eq.fair, **settings, out=tmp_path, scheduler=address)
        busy = wait_for(lambda: [worker for worker, tasks in client.processing().items() if tasks])
        [nanny] = [one for one in cluster.workers.values() if one.worker_address == busy[0]]
        os.kill(nanny.pid, signal.SIGKILL)
        assert not run.done()
        remote = run.result(PATIENCE).results
    local = eq.fair(**settings).results
    assert [(row.fair_misses, True) for row in local] == [
        (row.fair_misses, row.proved) for row in remote
    ]
    assert eq.verify(remote[0].strategy_files[remote[0].fair_misses]).valid


@pytest.mark.parametrize(
    ("line", "saved"),
    [
        ("climb --length 6 --method single", "climb-*.json"),
        pytest.param(
            "fair --length 4 --guesser greedy --chooser equilibrium",
            "equilibrium-k*.json",
            marks=slow,
        ),
    ],
)
def test_a_long_piece_of_work_is_saved_before_it_ends(line, saved):
    with running(line) as process:
        wait_for(lambda: list(Path("results").glob(f"work/*/{saved}")))
        assert process.poll() is None


def test_a_cluster_of_one_thread_is_used_and_its_loss_is_survived(english, caplog):
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "3s"}),  # or closing it waits 30 s
        LocalCluster(
            n_workers=1, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
        ThreadPoolExecutor() as pool,
    ):
        address = cluster.scheduler_address
        run = pool.submit(
            eq.fair, english, "9-14", choosers="equilibrium", gap=1, scheduler=address
        )
        wait_for(lambda: any(client.processing().values()))
        cluster.sync(cluster.scheduler.close)
        rows = run.result(PATIENCE).results
    assert [(row.fair_misses, row.proved) for row in rows] == [
        (k, True) for k in (3, 2, 2, 1, 1, 1)
    ]
    assert "The cluster failed" in caplog.text


@pytest.mark.parametrize("saved", cases("guesser.json", "chooser.json"))
def test_wordles_value_resumes_after_a_kill(english, saved):
    words = english.only(5).words[::20]
    Path("answers.txt").write_text("\n".join(words))
    # It saves all the time, and waits once it has saved, so that the kill finds it unfinished.
    script = f"""
import time, pathlib, equilibrium as eq
from equilibrium.exact.saved import Saver
def save_and_wait(saver):
    saver.now()
    if list(pathlib.Path().rglob({saved!r})):
        print(flush=True)
        time.sleep(600)
Saver.__call__ = save_and_wait
eq.wordle.solve("answers.txt", out="results")
"""
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        process.kill()
    kept = eq.wordle.solve(words, out="results", time_limit=1e-9)
    assert kept.upper < eq.wordle.solve(words, time_limit=1e-9).upper
    solution = eq.wordle.solve(words, out="results")
    assert solution.proved
    assert eq.verify(solution.save("solution.json")).valid


def test_wordles_proofs_run_on_a_cluster(english, monkeypatch, caplog):
    words = english.only(5).words[::30]
    local = eq.wordle.optimal(words)
    tried = []
    monkeypatch.setattr(
        openers.Prover,
        "_on_cluster",
        lambda *given, real=openers.Prover._on_cluster: tried.append(real(*given)),
    )
    with LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        remote = eq.wordle.optimal(words, scheduler=cluster.scheduler_address)
        assert tried
        tried.clear()
        solution = eq.wordle.solve(words, scheduler=cluster.scheduler_address)
    assert tried
    assert "The cluster failed" not in caplog.text
    assert (remote.proved, remote.openers) == (True, local.openers)
    assert eq.verify(solution.save("solution.json")).valid


def test_a_cluster_evaluates_the_climbs_candidates(english, monkeypatch, caplog):
    local = eq.climbs(english, "13-14").results
    with LocalCluster(
        n_workers=1, threads_per_worker=4, host="127.0.0.1", dashboard_address=None
    ) as cluster:
        monkeypatch.setattr(LookaheadJudge, "responder", None)  # in this process alone
        remote = eq.climbs(english, "13-14", scheduler=cluster.scheduler_address).results
    assert [one.gains for one in remote] == [one.gains for one in local]
    assert "The cluster failed" not in caplog.text


@slow
def test_a_first_run_compiles_in_two_processes_and_says_how_far_it_has_got(nine, monkeypatch):
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(Path("kernels").resolve()))
    notes = []
    for out in ("first", "second"):
        with running(f"fair --words nine.txt --jobs 2 --out {out}") as process:
            answer, noted = process.communicate(timeout=PATIENCE)
        assert "Allow 2 misses" in answer
        notes.append(re.findall(r"Compiling, for the first run only: (.*)", noted))
    shares = [int(share.removesuffix("%")) for share in notes[0]]  # none is left for later
    assert shares == sorted(shares)
    assert shares[-1] > 50
    assert not notes[1]
