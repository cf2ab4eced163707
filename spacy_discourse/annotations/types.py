"""The values that the extensions give and take."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from spacy.tokens import Span, Token

from ..algorithms.primitives import Primitives, primitives_of, rst_primitives, sense_levels

RELATION_TYPES = ("Explicit", "Implicit", "AltLex", "EntRel", "Hypophora", "NoRel")
MENTION_KINDS = ("nominal", "name", "pronoun", "apposition", "predicate")


@dataclass
class Phrase:
    """Text that may have gaps. It iterates as tokens."""

    spans: list[Span]

    def __post_init__(self) -> None:
        if not self.spans or not all(len(span) for span in self.spans):
            raise ValueError(f"{type(self).__name__} needs a list of non-empty Spans.")
        self.spans = sorted(self.spans, key=lambda span: span.start)

    def __iter__(self) -> Iterator[Token]:
        return (token for span in self.spans for token in span)

    def __len__(self) -> int:
        return sum(len(span) for span in self.spans)

    def __hash__(self) -> int:
        return hash(tuple(self.spans))

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        return " … ".join(span.text for span in self.spans)

    @property
    def start_char(self) -> int:
        return self.spans[0].start_char

    @property
    def end_char(self) -> int:
        return self.spans[-1].end_char


@dataclass(frozen=True)
class Attribution:
    """Text that the writer puts down to someone. The source and the cue are None if unnamed."""

    content: Span
    source: Span | None = None
    cue: Span | None = None
    score: float = 1.0


@dataclass
class Argument(Phrase):
    """One side of a relation. Its attribution is None if it is the writer's."""

    attribution: Attribution | None = field(default=None, compare=False)

    __hash__ = Phrase.__hash__


class _HasSense:
    sense: str | None
    # The probability of each level of the sense, the coarsest first; empty if it was given.
    sense_scores: tuple[float, ...]

    def sense_at(self, confidence: float) -> str | None:
        """The most specific level of the sense that is at least this likely, or None."""
        levels = sense_levels(self.sense) if self.sense else []
        sure = sum(score >= confidence for score in self.sense_scores or [1.0] * len(levels))
        return levels[:sure][-1] if sure and levels else None


@dataclass
class Connective(Phrase, _HasSense):
    """A word or phrase that signals a relation. *If … then* has two spans."""

    sense: str | None = None
    score: float = 1.0
    sense_scores: tuple[float, ...] = ()

    __hash__ = Phrase.__hash__


@dataclass(frozen=True)
class Relation(_HasSense):
    """A PDTB-3 relation between two arguments."""

    type: str
    sense: str | None
    arg1: Argument
    arg2: Argument
    connective: Connective | None = None
    implicit_connective: str | None = None
    score: float = 1.0
    sense_scores: tuple[float, ...] = ()
    attribution: Attribution | None = field(default=None, compare=False)
    # Set where the primitives were classified one by one, and so need not be the sense's.
    own_primitives: Primitives | None = None

    def __post_init__(self) -> None:
        if self.type not in RELATION_TYPES:
            raise ValueError(f"A relation's type is one of {RELATION_TYPES}, not {self.type!r}.")

    @property
    def primitives(self) -> Primitives | None:
        return self.own_primitives or (primitives_of(self.sense) if self.sense else None)


@dataclass(frozen=True, eq=False, repr=False)
class RstNode:
    """A node of an RST tree: an EDU, or a relation between its children.

    Trees can be thousands of nodes deep, so nothing here is recursive.
    """

    span: Span
    children: list["RstNode"] = field(default_factory=list)
    nuclearity: str | None = None
    relation: str | None = None
    score: float = 1.0

    def __post_init__(self) -> None:
        count = len(self.children)
        binary = count == 2 and self.nuclearity in ("NS", "SN")
        if count and not (binary or (count >= 2 and self.nuclearity == "NN")):
            raise ValueError(
                "A node has no children, two (NS or SN), or two or more (NN); "
                f"this one has {count} and nuclearity {self.nuclearity!r}."
            )

    @property
    def satellite(self) -> "RstNode | None":
        if self.nuclearity in ("NS", "SN"):
            return self.children[self.nuclearity.index("S")]
        return None

    @property
    def nuclei(self) -> list["RstNode"]:
        satellite = self.satellite
        return [child for child in self.children if child is not satellite]

    @property
    def primitives(self) -> Primitives | None:
        return rst_primitives(self.relation or "", self.nuclearity or "")

    def walk(self) -> Iterator["RstNode"]:
        """This node and all below it, parents first and in text order."""
        stack = [self]
        while stack:
            node = stack.pop()
            yield node
            stack.extend(reversed(node.children))

    def leaves(self) -> list["RstNode"]:
        """The EDUs under this node."""
        return [node for node in self.walk() if not node.children]

    def __eq__(self, other: object) -> bool:
        def flatten(root: RstNode) -> list[tuple[object, ...]]:
            return [(n.span, n.nuclearity, n.relation, n.score) for n in root.walk()]

        return isinstance(other, RstNode) and flatten(self) == flatten(other)

    def __hash__(self) -> int:
        return hash(self.span)

    def __repr__(self) -> str:
        if not self.children:
            return f"RstNode({self.span.text!r})"
        return (
            f"RstNode({self.relation}, {self.nuclearity}, {len(self.children)} children, "
            f"tokens {self.span.start}:{self.span.end})"
        )


@dataclass(frozen=True)
class Mention:
    """A referring expression. Mentions of one entity share their `entity` number."""

    span: Span
    head: Token
    entity: int
    kind: str = "nominal"
    # That its antecedent is of its entity.
    score: float = 1.0

    def __post_init__(self) -> None:
        if self.kind not in MENTION_KINDS:
            raise ValueError(f"A mention's kind is one of {MENTION_KINDS}, not {self.kind!r}.")


@dataclass(frozen=True)
class Center:
    """The centers of one sentence (Grosz, Joshi and Weinstein 1995)."""

    utterance: Span
    forward: list[Span]
    backward: Span | None
    transition: str


@dataclass(frozen=True)
class TopicGap:
    """How strongly the topic changes just before a sentence."""

    sentence: Span
    score: float
