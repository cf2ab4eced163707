"""Every method beside the default, in one table for each task.

    python -m benchmarks.methods corpus --split dev trees anaphora

It needs the converted corpora, en_core_web_sm, and the baselines in benchmarks/requirements.txt.
"""

import argparse
import importlib
from pathlib import Path

from .bench import Bench

TASKS = ["topics", "relations", "senses", "trees", "anaphora", "disrpt", "layouts", "card"]
TASKS += ["summaries", "chunks", "resolving", "coherence"]

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path)
parser.add_argument("tasks", nargs="*", help=f"of {TASKS}; all by default")
parser.add_argument("--split", default="test")
parser.add_argument("--model", type=Path, help="an exported pipeline, instead of the bundled one")
parser.add_argument("--gum", type=Path, default=Path("assets/gum"), help="its source files")
arguments = parser.parse_intermixed_args()
bench = Bench(arguments.corpus, arguments.split, arguments.model, arguments.gum)
for task in arguments.tasks or TASKS:
    importlib.import_module(f".{task}", __package__).report(bench)
