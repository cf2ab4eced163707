"""Time every interface in one run, beside the baselines.

    python -m benchmarks.speed corpus/test.spacy --plain .venv/bin/python --trf training/trf-int8

A word is a run of non-space characters.
"""

import argparse
import gc
import sys
from pathlib import Path

from . import pipelines, processes, tools
from .timing import Texts

PARTS = {
    "headline": pipelines.headline,
    "methods": pipelines.methods,
    "tools": tools.report,
    "processes": processes.report,
}

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("source", type=Path, help="a DocBin or a text file")
parser.add_argument("parts", nargs="*", help=f"of {list(PARTS)}; all by default")
parser.add_argument("--plain", default=sys.executable, help="a Python that has no PyTorch")
parser.add_argument("--trf", type=Path, help="en_discourse_trf, exported")
parser.add_argument("--word-pairs", type=Path, help="a word-pair model")
if __name__ == "__main__":
    options = parser.parse_intermixed_args()
    # Collections would otherwise walk all that the baselines have imported.
    gc.freeze()
    for part in options.parts or PARTS:
        PARTS[part](Texts(options.source), options)
