"""Whole processes: start-up, peak memory and the command line. It reads Linux's /proc."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

from ..methods.bench import print_table
from .timing import best_seconds, seconds

LOADS = {
    "Ours": "import spacy_discourse; nlp = spacy_discourse.load()",
    "en_core_web_sm": "import spacy; nlp = spacy.load('en_core_web_sm')",
}
PEAK = "int(open('/proc/self/status').read().split('VmHWM:')[1].split()[0]) * 1024 / 1e6"
BLANK = """
import sys, time
start = time.perf_counter()
import spacy
if sys.argv[1] == "without":
    points = spacy.util.registry._entry_point_factories
    points.get_entry_points = lambda: {}
spacy.blank("en")
print(time.perf_counter() - start)
"""
STARTS = 7


def report(texts, options):
    def python(code, *arguments):
        # -P: the package as it was installed, and not the checkout.
        command = [options.plain, "-P", "-c", code, *map(str, arguments)]
        return json.loads(subprocess.check_output(command))

    def first_result(load, path):
        code = f"{load}; nlp(open({str(path)!r}).read()); import time; print([time.time(), {PEAK}])"
        start = time.time()
        end, peak = python(code)
        return end - start, peak

    with tempfile.TemporaryDirectory() as folder:
        path, rows = Path(folder, "text.txt"), []
        for size in (20, 10_000, 100_000):
            path.write_text(texts.cut(size, 1)[0], encoding="utf-8")
            turns = range(STARTS if size == 20 else 1)
            runs = [[first_result(load, path) for load in LOADS.values()] for _ in turns]
            best = map(min, zip(*runs, strict=True))
            rows.append([f"{size:,}", *("{:.2f} s, {:,.0f} MB".format(*run) for run in best)])
        print_table(["Start to first result, words", *LOADS], rows)

        path.write_text(json.dumps(texts.cut(20, 10_000)), encoding="utf-8")
        stream = f"enumerate(nlp.pipe(json.load(open({str(path)!r}))), start=1)"
        peaks = python(
            f"import json; {LOADS['Ours']}; print([{PEAK} for n, _ in {stream} if n % 2500 == 0])"
        )
        print_table(
            ["Peak MB after each 2,500 short texts"], [[", ".join(f"{p:.0f}" for p in peaks)]]
        )

        runs = [[python(BLANK, side) for side in ("with", "without")] for _ in range(STARTS)]
        ours, bare = map(min, zip(*runs, strict=True))
        print_table(["Added to importing spaCy and `spacy.blank`"], [[f"{ours / bare - 1:.1%}"]])
        _command_line(texts, options, Path(folder))


def _command_line(texts, options, folder):
    def run(*arguments):
        command = [options.plain, "-P", "-m", "spacy_discourse", *map(str, arguments)]
        subprocess.run(command, check=True, capture_output=True)

    text, corpus, parsed = folder / "text.txt", folder / "corpus.jsonl", folder / "text.json"
    text.write_text(texts.cut(1000)[0], encoding="utf-8")
    run("parse", text, "-o", parsed)
    commands = {name: [text] for name in ("parse", "summarize", "chunk", "resolve", "render")}
    commands |= {"convert": [parsed, "--to", "rs3"], "evaluate": [parsed, parsed]}
    cells = [f"{best_seconds(run, name, *rest):.1f}" for name, rest in commands.items()]
    print_table(["1,000 words", *(f"`{name}`" for name in commands)], [["Seconds", *cells]])
    corpus.write_text("".join(json.dumps({"text": t}) + "\n" for t in texts.cut(1000, 100)))
    rows = []
    for workers in (1, 2):
        arguments = "-o", folder / str(workers), "--workers", workers, "--shard-size", 25
        rows.append([workers, f"{100_000 / seconds(run, 'parse', corpus, *arguments):,.0f}"])
    print_table(["`parse` into shards: workers", "Words a second"], rows)
