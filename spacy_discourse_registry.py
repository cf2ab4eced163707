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


def _make(pipe: str, arguments: dict[str, Any]) -> Any:
    return _ours(f"pipeline.{pipe}")(**arguments)


@Language.factory(
    "texttiler",
    assigns=["doc._.segments", "doc._.topic_gaps"],
    default_config=_defaults(
        "segments", threshold=None, n_segments=None, min_sentences=None, k=6, depth="peaks"
    ),
    default_score_weights={"segments_pk": None, "segments_pk_no_boundaries": None},
)
def make_texttiler(
    nlp: Language,
    name: str,
    model: Model,
    method: str,
    overwrite: bool,
    scorer: Scorer | None,
    threshold: float | None,
    n_segments: int | None,
    min_sentences: int | None,
    k: int,
    depth: str,
) -> Any:
    return _make("texttiler:TextTiler", locals())


def _ruled_factory(name: str, pipe: str, *, layer: str, assigns: list[str]) -> Any:
    """Register a component that has no settings of its own."""

    @Language.factory(
        name,
        assigns=assigns,
        default_config=_defaults(layer, lexicon=None),
        default_score_weights={f"{layer}_f": 1.0},
    )
    def make(
        nlp: Language,
        name: str,
        model: Model,
        method: str,
        overwrite: bool,
        scorer: Scorer | None,
        lexicon: str | None,
    ) -> Any:
        settings = {"method": method, "overwrite": overwrite, "scorer": scorer, "lexicon": lexicon}
        return _ours(f"pipeline.{pipe}")(nlp, name, model, **settings)

    return make


make_edu_segmenter = _ruled_factory(
    "edu_segmenter",
    "edu_segmenter:EduSegmenter",
    layer="edus",
    assigns=["doc._.edus", "token.is_sent_start"],
)
make_connective_tagger = _ruled_factory(
    "connective_tagger",
    "connective_tagger:ConnectiveTagger",
    layer="connectives",
    assigns=["doc._.connectives"],
)


@Language.factory(
    "discourse_relator",
    assigns=[
        "doc._.relations",
        "doc._.rst_tree",
        "doc._.attributions",
        "doc._.edus",
        "doc._.connectives",
    ],
    default_config=_defaults(
        "rst_tree relations attributions",
        decoder=None,
        senses="direct",
        lexicon=None,
        word_pairs=None,
    ),
    default_score_weights={"rst_full_f": 1.0, "relations_f": 1.0},
)
def make_discourse_relator(
    nlp: Language,
    name: str,
    model: Model,
    method: str,
    overwrite: bool,
    scorer: Scorer | None,
    decoder: str | None,
    senses: str,
    lexicon: str | None,
    word_pairs: str | None,
) -> Any:
    return _make("discourse_relator:DiscourseRelator", locals())


@Language.factory(
    "centering_coref",
    assigns=[
        "doc._.entity_mentions",
        "doc._.mention_chains",
        "doc._.centers",
        "span._.antecedent",
        "token._.antecedent",
    ],
    default_config=_defaults("mentions centers known_mentions", centering=True, lexicon=None),
    default_score_weights={"pronouns_acc": 1.0, "coref_conll_f": 1.0},
)
def make_centering_coref(
    nlp: Language,
    name: str,
    model: Model,
    method: str,
    overwrite: bool,
    scorer: Scorer | None,
    centering: bool,
    lexicon: str | None,
) -> Any:
    return _make("centering_coref:CenteringCoref", locals())


@registry.scorers("spacy-discourse.scorer.v1")
def make_scorer(layers: list[str]) -> Scorer:
    return _ours("scoring.scorer:LayerScorer")(layers)


@registry.architectures("spacy-discourse.Exported.v1")
def make_exported_model() -> Model:
    return _ours("models.exported:ExportedModel")()


@registry.architectures("spacy-discourse.Encoder.v1")
def make_encoder(name: str, layers: int, window: int, margin: int, rank: int = 0) -> Model:
    return _ours("training.encoder:WindowedTransformer")(name, layers, window, margin, rank)


@registry.architectures("spacy-discourse.Head.v1")
def make_head(tok2vec: Model, task: str, hidden: int, dropout: float, rate_scale: float) -> Model:
    return _ours("training.listener:build_head")(tok2vec, task, hidden, dropout, rate_scale)


@registry.batchers("spacy-discourse.varied_layout.v1")
def make_batcher(size: int, min_tokens: int = 0) -> Callable[..., Any]:
    return _ours("training.layouts:LayoutBatcher")(size, min_tokens)


@registry.readers("spacy-discourse.Mixture.v1")
def make_mixture(path: str, repeats: int, others: dict[str, int]) -> Callable[..., Any]:
    return _ours("training.corpora.mixture:Mixture")(path, repeats, others)


@registry.schedules("spacy-discourse.warmup_linear.v1")
def make_schedule(rate: float, warmup_steps: int, total_steps: int, done_steps: int) -> Any:
    return _ours("training.resume:learn_rates")(rate, warmup_steps, total_steps, done_steps)


@registry.callbacks("spacy-discourse.record_step.v1")
def make_step_recorder() -> Callable[..., None]:
    return _ours("training.resume:record_step")


@registry.callbacks("spacy-discourse.resume.v1")
def make_resumer(output: str | None, start: str | None = None) -> Callable[[Language], Language]:
    return partial(_ours("training.resume:resume"), output=output, start=start)


@registry.callbacks("spacy-discourse.load_terms.v1")
def make_terms_loader(path: str | None) -> Callable[[Language], Language]:
    return partial(_ours("training.corpora.terms:load_terms"), path=path)
