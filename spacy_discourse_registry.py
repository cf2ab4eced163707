"""The names that spaCy finds through entry points.

Every `spacy.blank` on the machine imports this module, so it imports nothing of ours until a
component is built. It lies outside the package because importing the package claims attribute
names such as `Doc._.relations`, which must stay free in programs that do not use it.
"""

from collections.abc import Callable
from functools import partial
from pkgutil import resolve_name
from typing import Any

from spacy.language import Language
from spacy.util import registry
from thinc.api import Model

Scorer = Callable[..., dict[str, Any]]


def _ours(name: str) -> Any:
    return resolve_name(f"spacy_discourse.{name}")


def _defaults(layers: str, **settings: Any) -> dict[str, Any]:
    return {
        "model": {"@architectures": "spacy-discourse.Exported.v1"},
        "method": "neural",
        "overwrite": False,
        "scorer": {"@scorers": "spacy-discourse.scorer.v1", "layers": layers.split()},
        **settings,
    }


@Language.factory(
    "texttiler",
    assigns=["doc._.segments"],
    default_config=_defaults("segments", k=6, threshold=None, min_sentences=4),
    default_score_weights={"segments_pk": None, "segments_pk_no_boundaries": None},
)
def make_texttiler(
    nlp: Language,
    name: str,
    model: Model,
    method: str,
    overwrite: bool,
    scorer: Scorer | None,
    k: int,
    threshold: float | None,
    min_sentences: int,
) -> Any:
    shared = {"method": method, "overwrite": overwrite, "scorer": scorer}
    return _ours("pipeline.texttiler:TextTiler")(
        nlp, name, model, k=k, threshold=threshold, min_sentences=min_sentences, **shared
    )


def _factory(name: str, pipe: str, *, layers: str, assigns: list[str], scores: list[str]) -> Any:
    """Register a component that has only the settings that all of them share."""

    @Language.factory(
        name,
        assigns=assigns,
        default_config=_defaults(layers),
        default_score_weights=dict.fromkeys(scores, 1.0),
    )
    def make(
        nlp: Language, name: str, model: Model, method: str, overwrite: bool, scorer: Scorer | None
    ) -> Any:
        return _ours(pipe)(nlp, name, model, method=method, overwrite=overwrite, scorer=scorer)

    return make


make_edu_segmenter = _factory(
    "edu_segmenter",
    "pipeline.edu_segmenter:EduSegmenter",
    layers="edus",
    assigns=["doc._.edus", "token.is_sent_start"],
    scores=["edus_f"],
)
make_connective_tagger = _factory(
    "connective_tagger",
    "pipeline.connective_tagger:ConnectiveTagger",
    layers="connectives",
    assigns=["doc._.connectives"],
    scores=["connectives_f"],
)
make_discourse_relator = _factory(
    "discourse_relator",
    "pipeline.discourse_relator:DiscourseRelator",
    layers="rst_tree relations",
    assigns=["doc._.relations", "doc._.rst_tree", "doc._.edus", "doc._.connectives"],
    scores=["rst_full_f", "relations_f"],
)
make_centering_coref = _factory(
    "centering_coref",
    "pipeline.centering_coref:CenteringCoref",
    layers="mentions centers",
    assigns=[
        "doc._.entity_mentions",
        "doc._.mention_chains",
        "doc._.centers",
        "span._.antecedent",
        "token._.antecedent",
    ],
    scores=["pronouns_acc", "coref_conll_f"],
)


@registry.scorers("spacy-discourse.scorer.v1")
def make_scorer(layers: list[str]) -> Scorer:
    return _ours("scoring.scorer:LayerScorer")(layers)


@registry.architectures("spacy-discourse.Exported.v1")
def make_exported_model() -> Model:
    return _ours("models.exported:ExportedModel")()


@registry.architectures("spacy-discourse.Encoder.v1")
def make_encoder(name: str, layers: int, window: int, margin: int) -> Model:
    return _ours("training.encoder:WindowedTransformer")(name, layers, window, margin)


@registry.architectures("spacy-discourse.Head.v1")
def make_head(tok2vec: Model, task: str, hidden: int, dropout: float, rate_scale: float) -> Model:
    return _ours("training.listener:build_head")(tok2vec, task, hidden, dropout, rate_scale)


@registry.batchers("spacy-discourse.varied_layout.v1")
def make_batcher(size: int) -> Callable[..., Any]:
    return _ours("training.layouts:LayoutBatcher")(size)


@registry.schedules("spacy-discourse.warmup_linear.v1")
def make_schedule(rate: float, warmup_steps: int, total_steps: int, done_steps: int) -> Any:
    return _ours("training.resume:learn_rates")(rate, warmup_steps, total_steps, done_steps)


@registry.callbacks("spacy-discourse.record_step.v1")
def make_step_recorder() -> Callable[..., None]:
    return _ours("training.resume:record_step")


@registry.callbacks("spacy-discourse.resume.v1")
def make_resumer(output: str | None) -> Callable[[Language], Language]:
    return partial(_ours("training.resume:resume"), output=output)


@registry.callbacks("spacy-discourse.load_terms.v1")
def make_terms_loader(path: str | None) -> Callable[[Language], Language]:
    return partial(_ours("training.terms:load_terms"), path=path)
