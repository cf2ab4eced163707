import json
import subprocess
import sys
import time

import psutil
import pytest
from distributed import Client

COUNT = 60


@pytest.fixture
def corpus(tmp_path, story):
    lines = (json.dumps({"id": n, "text": f"Day {n}. {story * 6}"}) for n in range(COUNT))
    (tmp_path / "corpus.jsonl").write_text("\n".join(lines))
    return ["parse", tmp_path / "corpus.jsonl", "-o", tmp_path / "out", "--shard-size", 3]


@pytest.fixture
def start():
    processes = []

    def run(module, *arguments):
        processes.append(subprocess.Popen([sys.executable, "-m", module, *map(str, arguments)]))
        return processes[-1]

    yield run
    for process in processes:
        process.kill()
        process.wait()


def shards(folder):
    return sorted((folder / "out").glob("*.jsonl"))


def ids(folder):
    return [json.loads(line)["id"] for s in shards(folder) for line in s.read_text().splitlines()]


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_an_interrupted_run_goes_on_and_skips_what_is_done(command, corpus, start, tmp_path):
    first = start("spacy_discourse", *corpus)
    wait_for(lambda: shards(tmp_path))
    first.kill()
    first.wait()
    done = {path: path.stat().st_mtime_ns for path in shards(tmp_path)}
    assert len(ids(tmp_path)) < COUNT
    assert command(*corpus).exit_code == 0
    assert ids(tmp_path) == list(range(COUNT))
    assert done == {path: path.stat().st_mtime_ns for path in done}


def test_shards_of_other_input_are_refused(command, tmp_path):
    results = [command("parse", "-o", tmp_path / "out", input=text) for text in ("Go.", "Stop.")]
    assert [result.exit_code for result in results] == [0, 1]
    assert "from other input" in results[1].stderr
    assert len(shards(tmp_path)) == 1


def test_a_killed_local_worker_loses_nothing(corpus, start, tmp_path):
    run = start("spacy_discourse", *corpus, "--workers", 2)
    wait_for(lambda: shards(tmp_path))
    children = psutil.Process(run.pid).children()
    next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
    assert len(ids(tmp_path)) < COUNT
    assert run.wait(120) == 0
    assert ids(tmp_path) == list(range(COUNT))


def test_a_killed_dask_worker_loses_nothing(corpus, start, tmp_path):
    file = tmp_path / "scheduler.json"
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    local += ["--scheduler-file", file]
    start("distributed.cli.dask_scheduler", "--port", 0, *local)
    options = ["--no-nanny", "--nthreads", 1, "--local-directory", tmp_path, *local]
    workers = [start("distributed.cli.dask_worker", *options) for _ in range(2)]
    with Client(scheduler_file=file, timeout=60) as client:
        client.wait_for_workers(2, timeout=60)
        address = client.scheduler.address
    run = start("spacy_discourse", *corpus, "--scheduler", address)
    wait_for(lambda: len(shards(tmp_path)) > 1)
    workers[0].kill()
    assert len(ids(tmp_path)) < COUNT
    assert run.wait(120) == 0
    assert ids(tmp_path) == list(range(COUNT))
