"""Entities: link each mention to an earlier one, or to none."""

from collections import defaultdict

import numpy as np

from ..annotations.mentions import THIRD_PERSON
from ..encoder.words import Floats, Ints, Words
from .binding import find_binders
from .calibration import calibrate
from .focus import focus_inputs
from .mentions import predict_salience
from .reading import MASKED, Array, Reading, run_batched, softmax
from .speakers import separate_speakers

# A mention's candidates: those just before it, and older ones that share a word with it.
RECENT = 64
RECALLED = 12
DISTANCE_BINS = np.array([2, 3, 4, 5, 7, 10, 15, 24, 40, RECENT + 1, 4 * RECENT])
SENTENCE_BINS = np.array([1, 2, 3, 5, 9])
DISTANCE_FEATURES = (len(DISTANCE_BINS) + 1) * (len(SENTENCE_BINS) + 1)
PLACEMENTS = 4
FORM_FEATURES = 4 * PLACEMENTS
# Over half, so that where the two scorers are sure and disagree, the noun wins.
REFERENT_SHARE = 0.6
# A wrong link between nouns that share no word misleads every pronoun after it; a missed one
# only splits a chain.
UNLIKE_NOUN_FACTOR = 0.15


def predict_entities(
    reading: Reading, positions: Ints, kinds: list[str], sentence_ids: Ints, *, centering: bool
) -> tuple[Ints, list[float]]:
    """For each row of (head, first word, last word), an entity number and a score."""
    if not len(positions):
        return np.zeros(0, dtype=np.int64), []

    def ask(scorer: str, rows: dict[str, Array]) -> Floats:
        network = reading.network
        [table] = network.run(f"{scorer}_table", vectors=reading.vectors, positions=positions)
        return softmax(run_batched(network, f"{scorer}_pairs", rows, table=table)[0])

    rows = pair_inputs(positions, reading.words, sentence_ids)
    links = ask("link", rows)
    pronoun_rows = referent_inputs(rows, positions, kinds, reading.words)
    # Weights of format 1 have no focus features, and decode as they did.
    has_focus = bool(reading.network.labels.get("focus"))
    if len(pronouns := pronoun_rows["mentions"]):
        if has_focus:
            entities = decode_entities(links, rows["candidates"]) if centering else None
            pronoun_rows |= focus_features(reading, pronoun_rows, positions, sentence_ids, entities)
        links[pronouns] = blend_referents(links[pronouns], ask("referent", pronoun_rows))
    if has_focus:
        is_unlike = np.isin(kinds, ("nominal", "name"))[:, None] & (rows["forms"] < PLACEMENTS)
        links[:, 1:] *= np.where(is_unlike, UNLIKE_NOUN_FACTOR, 1)
        links /= links.sum(axis=1, keepdims=True)
        binders = find_binders(positions, reading.words.texts)
        entities = decode_entities(links, rows["candidates"], binders)
        entities = separate_speakers(entities, positions, reading.words)
    else:
        entities = decode_entities(links, rows["candidates"])
    scores = antecedent_scores(links, rows["candidates"], entities, kinds).tolist()
    for pronoun in pronouns.tolist():
        if entities[pronoun] != pronoun:
            scores[pronoun] = calibrate(reading.network, "pronouns", scores[pronoun])
    return entities, scores


def referent_inputs(
    rows: dict[str, Array], positions: Ints, kinds: list[str], words: Words
) -> dict[str, Array]:
    """The third-person pronouns' rows of `pair_inputs`, with no pronoun as a candidate.

    A link from one pronoun to another is easy, and says nothing about who is meant.
    """
    chosen = [
        mention
        for mention, (_, first, last) in enumerate(positions.tolist())
        if first == last and words.texts[first].lower() in THIRD_PERSON
    ]
    inputs = {name: values[chosen] for name, values in rows.items()}
    inputs["mask"][(np.array(kinds) == "pronoun")[inputs["candidates"]]] = MASKED
    return inputs


def focus_features(
    reading: Reading,
    rows: dict[str, Array],
    positions: Ints,
    sentence_ids: Ints,
    entities: Ints | None,
) -> dict[str, Array]:
    """The referent scorer's view of the first pass's entities; without them, all unknown."""
    if entities is None:
        return dict.fromkeys(("centers", "history"), np.zeros_like(rows["candidates"]))
    heads, firsts, _ = positions.T
    salience = predict_salience(reading, heads, firsts, entities)
    texts = [reading.words.texts[head] for head in heads.tolist()]
    return focus_inputs(rows, texts, sentence_ids[heads], entities, salience)


def blend_referents(links: Floats, referents: Floats) -> Floats:
    """The link scorer decides whether a pronoun has an antecedent; both scorers decide which."""
    second = links * referents[:, :1] + referents * (1 - links[:, :1])
    second[:, 0] = links[:, 0]
    return (1 - REFERENT_SHARE) * links + REFERENT_SHARE * second


def decode_entities(probabilities: Floats, candidates: Ints, binders: Ints | None = None) -> Ints:
    """Give each mention the entity whose candidates are likeliest together.

    Column 0 of `probabilities` is the mention's opening a new entity. It never joins the entity
    of its binder.
    """
    entities = np.arange(len(candidates))
    for mention in np.flatnonzero(probabilities[:, 0] < 0.5).tolist():
        options = entities[candidates[mention]]
        weights = probabilities[mention, 1:]
        if binders is not None and binders[mention] >= 0:
            weights = weights * (options != entities[binders[mention]])
        best = weights.argmax()
        if weights[best] <= 0.5:
            weights = (options[:, None] == options) @ weights
            best = weights.argmax()
        if weights[best] > probabilities[mention, 0]:
            entities[mention] = options[best]
    return entities


def antecedent_scores(
    probabilities: Floats, candidates: Ints, entities: Ints, kinds: list[str]
) -> Floats:
    """The probability that each mention's links lead to the latest noun of its entity.

    A link to another mention of the entity counts as far as that one is tied to the noun.
    """
    weights = probabilities[:, 1:] * (entities[candidates] == entities[:, None])
    scores = np.ones(len(entities), dtype=np.float32)
    nouns: dict[int, int] = {}
    for mention, entity in enumerate(entities.tolist()):
        if (noun := nouns.setdefault(entity, mention)) != mention:
            options = candidates[mention]
            ties = np.where(options == noun, 1, scores[np.maximum(options, noun)])
            scores[mention] = min(1, weights[mention] @ ties)
        if kinds[mention] in ("nominal", "name"):
            nouns[entity] = mention
    return scores


def pair_inputs(positions: Ints, words: Words, sentence_ids: Ints) -> dict[str, Array]:
    """Each mention's candidates, with features of each pair."""
    heads, firsts, lasts = positions.T
    mentions = np.arange(len(positions))
    head_keys, last_keys, full_keys = _keys(positions, words)
    # A short text has fewer columns, since the others would all be masked.
    found = mentions[:, None] - np.arange(1, min(RECENT, len(mentions)) + 1)
    if len(mentions) > RECENT:
        found = np.hstack((found, _recall(head_keys, last_keys)))
    candidates = np.maximum(found, 0)

    def same(mine: Ints, theirs: Ints) -> Array:
        return mine[:, None] == theirs[candidates]

    shared_word = (
        same(head_keys, last_keys) | same(last_keys, head_keys) | same(last_keys, last_keys)
    )
    match = np.select(
        [same(full_keys, full_keys), same(head_keys, head_keys), shared_word], [3, 2, 1]
    )
    inside = lasts[candidates] >= heads[:, None]
    around = firsts[:, None] <= heads[candidates]
    adjacent = firsts[:, None] - lasts[candidates] <= 3
    placement = np.select([inside, around, adjacent], [3, 2, 1])
    sentences = sentence_ids[heads]
    distance = DISTANCE_BINS.searchsorted(mentions[:, None] - candidates, side="right")
    sentence_gap = SENTENCE_BINS.searchsorted(sentences[:, None] - sentences[candidates], "right")
    return {
        "mentions": mentions,
        "candidates": candidates,
        "distances": distance * (len(SENTENCE_BINS) + 1) + sentence_gap,
        "forms": match * PLACEMENTS + placement,
        "mask": np.where(found >= 0, 0, MASKED).astype(np.float32),
    }


def _keys(positions: Ints, words: Words) -> Ints:
    """Numbers for each mention's head word, the last word of its name, and its whole text."""
    texts = words.texts
    numbers: dict[str, int] = {}
    keys = []
    for head, first, last in positions.tolist():
        name_end = head
        while name_end < last and texts[head].istitle() and texts[name_end + 1].istitle():
            name_end += 1
        forms = texts[head], texts[name_end], " ".join(texts[first : last + 1])
        keys.append([numbers.setdefault(form.lower(), len(numbers)) for form in forms])
    return np.array(keys).T


def _recall(head_keys: Ints, last_keys: Ints) -> Ints:
    """The latest mentions, beyond the recent ones, that share a key with each; else -1."""
    keys = [{*pair} for pair in zip(head_keys.tolist(), last_keys.tolist(), strict=True)]
    recalled = np.full((len(keys), RECALLED), -1)
    memory = defaultdict(list)
    for mention in range(RECENT + 1, len(keys)):
        for key in keys[mention - RECENT - 1]:
            memory[key].append(mention - RECENT - 1)
        known = {older for key in keys[mention] for older in memory[key][-RECALLED:]}
        if known:
            recalled[mention, : len(known)] = sorted(known, reverse=True)[:RECALLED]
    return recalled
