"""From a dictionary's prose to the distinctions that it states."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from kbuild.model import Distinction, Entry
from kbuild.nuances.clauses import read_clauses
from kbuild.nuances.coreference import Discourse
from kbuild.nuances.cues import UNSORTED, Cues, bundled_cues, merge_cues, read_cues, write_cues
from kbuild.nuances.grammar import Grammar
from kbuild.nuances.learning import LearnedCue, learn_cues
from kbuild.nuances.passages import Passage, PassageWriter
from kbuild.nuances.remarks import RemarkFinder
from kbuild.nuances.sentences import SentenceReader
from kbuild.nuances.statements import find_statements
from kbuild.nuances.tone import ToneReader
from kbuild.wordnet.database import WordNet

_ROOT_LETTERS = 4
LEARNED_CUES_TITLE = "Cues learned from the dictionaries"
_HOW_TO_CORRECT = (
    "Move a word to another list to change its class, or to `words` under [other] to switch it off; those "
    "under `unsorted` are not used. Then pass this file back as the cue file."
)


@dataclass(frozen=True, slots=True)
class Reading:
    distinctions: tuple[tuple[Distinction, ...], ...]
    """One tuple for each entry, in the order of the text."""
    learned_cues: str
    """A cue file of what the learner found, for the user to correct and pass back as ``cues``."""


def read_distinctions(
    entries: Sequence[Entry], wordnet: WordNet, *, cues: Path | None = None, coreference: bool = True
) -> Reading:
    """Give all the entries of a dictionary at once, since each source's cues are learned from its entries."""
    own_cues = read_cues(cues) if cues else {}
    by_source = defaultdict(list)
    for position, entry in enumerate(entries):
        by_source[entry.source].append(position)
    found: dict[int, tuple[Distinction, ...]] = {}
    learned: list[LearnedCue] = []
    for positions in by_source.values():
        extractor = Extractor([entries[position] for position in positions], wordnet, own_cues)
        learned += extractor.learned
        # While one thread waits for the tagger, the other parses.
        with ThreadPoolExecutor(2) as pool:
            rows = pool.map(partial(extractor.read, coreference=coreference), range(len(positions)))
            found.update(zip(positions, rows, strict=True))
    return Reading(tuple(found[position] for position in sorted(found)), _cue_file(own_cues, learned))


class Extractor:
    """Learns a dictionary's cues, and then reads any of its entries with them."""

    def __init__(self, entries: Sequence[Entry], wordnet: WordNet, own_cues: Cues) -> None:
        reader = SentenceReader(wordnet)
        self._entries = entries
        self._wordnet = wordnet
        self._sentences = [reader.read(entry) for entry in entries]
        known = merge_cues(bundled_cues(), own_cues)
        everything = [sentence for sentences in self._sentences for sentence in sentences]
        self.learned = learn_cues(everything, known, wordnet)
        self._grammar = Grammar(merge_cues(known, _as_cues(self.learned)))
        self._remarks = RemarkFinder(self._grammar, wordnet)
        self._is_guide = self._remarks.is_guide_to_attitude(everything)

    def read(self, position: int, *, coreference: bool = True) -> tuple[Distinction, ...]:
        """The rows of one entry in the order of its text, with each thing said once."""
        placed, passages = self.parse(position, coreference=coreference)
        placed += (each for passage in passages for each in find_statements(passage, self._grammar))
        first: dict[Distinction, Distinction] = {}
        for _, row in sorted(placed, key=lambda each: each[0]):
            if coreference or row.word[:_ROOT_LETTERS] in row.sentence.lower():
                first.setdefault(replace(row, sentence="", phrase=row.phrase.lower()), row)
        return tuple(first.values())

    def parse(
        self, position: int, *, coreference: bool = True
    ) -> tuple[list[tuple[int, Distinction]], list[Passage]]:
        """Rows of attitude and style with their places in the text, and passages for the tagger."""
        entry = self._entries[position]
        discourse = Discourse(entry.words, self._grammar.cues, resolving=coreference)
        tone, writer = ToneReader(self._grammar, discourse), PassageWriter(entry, self._grammar)
        for sentence in self._sentences[position]:
            clauses = []
            for clause in read_clauses(self._grammar, sentence, discourse):
                remarks = self._remarks.find(clause, among_attitudes=self._is_guide or tone.has_met_attitude)
                tone.read(clause, remarks)
                clauses.append((clause, remarks))
            if not sentence.is_label:
                writer.add(sentence, clauses)
        return tone.rows(), list(writer.passages())


def _as_cues(learned: Iterable[LearnedCue]) -> Cues:
    cues = defaultdict(list)
    for cue in learned:
        if cue.list:
            cues[cue.list].append(cue.word)
    return cues


def _cue_file(own_cues: Cues, learned: Sequence[LearnedCue]) -> str:
    # Of two dictionaries' views of a word, one that sorts it wins.
    once = {cue.word: cue for cue in sorted(learned, key=lambda cue: cue.list != UNSORTED)}
    kept = {name: own_cues.get(name, []) if name != UNSORTED else [] for name in bundled_cues()}
    known = sorted(word for word, cue in once.items() if not cue.list)
    remark = f"{LEARNED_CUES_TITLE}, besides the bundled ones. {_HOW_TO_CORRECT}"
    remark += f"\nFound too, and known already: {', '.join(known) or 'none'}."
    notes = {word: cue.note for word, cue in once.items() if cue.list}
    return write_cues(merge_cues(kept, _as_cues(once.values())), remark, notes)
