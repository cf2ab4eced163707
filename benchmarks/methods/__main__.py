"""Every method beside the default, in one table for each task.

    python -m benchmarks.methods corpus --split dev trees anaphora

It needs the converted corpora, en_core_web_sm, and NLTK for the topics.
"""

import argparse
from pathlib import Path

from . import anaphora, relations, senses, topics, trees
from .bench import Bench

TASKS = {
    "topics": topics.report,
    "relations": relations.report,
    "senses": senses.report,
    "trees": trees.report,
    "anaphora": anaphora.report,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("corpus", type=Path)
parser.add_argument("tasks", nargs="*", help=f"of {list(TASKS)}; all by default")
parser.add_argument("--split", default="test")
parser.add_argument("--model", type=Path, help="an exported pipeline, instead of the bundled one")
arguments = parser.parse_intermixed_args()
bench = Bench(arguments.corpus, arguments.split, arguments.model)
for task in arguments.tasks or TASKS:
    TASKS[task](bench)
