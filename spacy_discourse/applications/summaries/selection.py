"""Choose sentences within a budget, greedily, by what each adds for its length."""

import heapq
from bisect import bisect_right
from collections import Counter, defaultdict, deque

from ..naming import Namer
from ..resolving import Replacement
from .pieces import Piece, write_piece
from .repairs import Repairer
from .units import Unit
from .worth import Worth

ROUNDS = 4
# At 1 a sentence counts by its worth for each word, which would favour fragments.
LENGTH_POWER = 0.6
# What is left of a sentence's worth for each one of its topic that was chosen, in 50 words.
REPEATED_TOPIC, TOPIC_WORDS = 0.9, 50
# A sentence with a larger share of its words in one that was chosen says nothing new.
MAX_OVERLAP, MAX_HOLDERS = 0.8, 20


class Selection:
    def __init__(
        self, namer: Namer, units: list[Unit], given: list[float] | None, budget: int
    ) -> None:
        doc = namer.doc
        self.units, self.given, self.budget = units, given, budget
        self.repairer, self.worth = (
            Repairer(namer, units),
            Worth(doc, namer.mentions, units, budget),
        )
        self.sizes = [sum(len(span.text.split()) for span in unit.spans) for unit in units]
        starts = [segment.start for segment in doc._.segments or []]
        self.topics = [bisect_right(starts, unit.sentence.start) for unit in units]
        self.room = budget
        self.chosen: dict[int, Piece] = {}
        self.covered = Counter[int]()
        # For each content word, the latest chosen units that have it.
        self.holders: dict[int, deque[int]] = defaultdict(lambda: deque(maxlen=MAX_HOLDERS))

    def choose(self, is_strict: bool) -> list[Piece]:
        for _ in range(ROUNDS):
            room = self.room
            self._fill(is_strict)
            self._undo_needless_edits()
            if self.room == room:
                break
        return [self.chosen[number] for number in sorted(self.chosen)]

    def _fill(self, is_strict: bool) -> None:
        """Gains only fall, so one is computed anew only when it comes to the top."""
        fitting = (n for n, size in enumerate(self.sizes) if size <= self.room + 1)
        heap = sorted((-self._gain(n), n) for n in fitting if n not in self.chosen)
        waiting: dict[int, list[int]] = defaultdict(list)
        while heap and (is_strict or not self.chosen):
            stale, number = heapq.heappop(heap)
            # Dropping a connective can save a word.
            if self.sizes[number] > self.room + 1:
                continue
            if (gain := self._gain(number)) < -stale:
                heapq.heappush(heap, (-gain, number))
                continue
            drafts = {number: self.repairer.draft(number, self.chosen)}
            if is_strict and (missing := drafts[number].missing):
                # A heading and its first sentence can each need the other.
                if max(missing) in waiting[number]:
                    pair = number, max(missing)
                    drafts = {n: self.repairer.draft(n, {*self.chosen, *pair}) for n in pair}
                if any(draft.missing for draft in drafts.values()):
                    waiting[max(missing)].append(number)
                    continue
            pieces = {n: self._write(n, d.replacements) for n, d in drafts.items()}
            if sum(p.words for p in pieces.values()) <= self.room and not self._repeats(number):
                for taken, piece in pieces.items():
                    self._take(taken, piece)
                    for other in set(waiting.pop(taken, [])) - set(pieces):
                        heapq.heappush(heap, (-self._gain(other), other))

    def _write(self, number: int, edits: list[Replacement]) -> Piece:
        return write_piece(self.units[number], edits, self.repairer.namer.words.unmarked)

    def _take(self, number: int, piece: Piece) -> None:
        self.chosen[number] = piece
        self.room -= piece.words
        self.covered[self.topics[number]] += 1
        self.worth.take(number)
        for term in self.worth.content[number]:
            self.holders[term].append(number)

    def _undo_needless_edits(self) -> None:
        """A sentence that was chosen later can supply what an edit did."""
        for number, piece in self.chosen.items():
            if piece.edits:
                edits = self.repairer.draft(number, self.chosen).replacements
                plain = self._write(number, edits)
                if (growth := plain.words - piece.words) <= self.room:
                    self.chosen[number] = plain
                    self.room -= growth

    def _gain(self, number: int) -> float:
        if self.given is not None:
            return self.given[number]
        crowding = self.covered[self.topics[number]] * min(1, TOPIC_WORDS / self.budget)
        worth = self.worth.gain(number) * REPEATED_TOPIC**crowding
        return worth / self.sizes[number] ** LENGTH_POWER

    def _repeats(self, number: int) -> bool:
        content = self.worth.content
        own = content[number]
        shared = Counter(other for term in own for other in self.holders.get(term, ()))
        return any(n > MAX_OVERLAP * len(own | content[other]) for other, n in shared.items())
