import subprocess
import sys

import pytest

# The worker that trains the project runs these too.
pytestmark = pytest.mark.xdist_group("project")


def test_the_senses_benchmark_scores_the_given_pipeline(project, root, host):
    command = [sys.executable, "-m", "benchmarks.methods", project / "corpus", "senses"]
    command += ["--model", project / "training" / "exported"]
    tables = subprocess.check_output(command, cwd=root, text=True)
    # The tiny pipeline has learned its corpus by heart.
    for method in ("Explicit, `neural`", "Implicit, `direct`"):
        assert f"| {method} | 100.0 | 100.0 | 100.0 |" in tables
