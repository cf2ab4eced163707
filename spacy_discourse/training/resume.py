"""Let `spacy train` carry an interrupted run on from its last checkpoint."""

import hashlib
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import srsly
from spacy.language import Language
from thinc.api import warmup_linear

from .starting import start_from


def learn_rates(
    rate: float, warmup_steps: int, total_steps: int, done_steps: int
) -> Iterator[float]:
    return islice(warmup_linear(rate, warmup_steps, total_steps), done_steps, None)


def record_step(nlp: Language, info: dict[str, Any]) -> None:
    nlp.meta.setdefault("run", {})["steps"] = _schedule(nlp)["done_steps"] + info["step"]


def resume(nlp: Language, output: str | None, start: str | None) -> Language:
    """Go on from an unfinished run of the same config and corpus in `output`, else from `start`.

    The weights and the learning rate carry on. Adam's moments start afresh.
    """
    if start:
        start_from(nlp, start)
    if output is None:
        return nlp
    fingerprint = _fingerprint(nlp)
    nlp.meta["run"] = {"fingerprint": fingerprint, "steps": 0}
    last, spare = Path(output, "model-last"), Path(output, "model-resumed")
    checkpoint = last if _is_whole(last) else spare
    run = srsly.read_json(checkpoint / "meta.json").get("run", {}) if _is_whole(checkpoint) else {}
    schedule, training = _schedule(nlp), nlp.config["training"]
    if run.get("fingerprint") != fingerprint or run["steps"] >= schedule["total_steps"]:
        return nlp
    for name, pipe in nlp.pipeline:
        pipe.from_disk(checkpoint / name, exclude=["vocab"])  # type: ignore[attr-defined]
    if checkpoint == last:
        # `spacy train` is about to delete model-last.
        shutil.copytree(last, spare, dirs_exist_ok=True)
    nlp.meta["run"] = run
    schedule["done_steps"] = run["steps"]
    training["max_steps"] = schedule["total_steps"] - run["steps"]
    # The same seed would replay the batches of the first steps.
    training["seed"] = nlp.config["system"]["seed"] + run["steps"]
    print(f"Resuming from step {run['steps']} of {schedule['total_steps']}")
    return nlp


def _schedule(nlp: Language) -> dict[str, Any]:
    return nlp.config["training"]["optimizer"]["learn_rate"]


def _is_whole(checkpoint: Path) -> bool:
    """spaCy writes the vocabulary last."""
    return (checkpoint / "vocab").exists()


def _fingerprint(nlp: Language) -> str:
    config = nlp.config.interpolate()
    digest = hashlib.sha256(config.to_bytes())
    corpus = Path(config["paths"]["train"])
    for path in sorted(corpus.rglob("*.spacy")) if corpus.is_dir() else [corpus]:
        digest.update(path.read_bytes())
    return digest.hexdigest()
