"""From a dictionary's prose to the distinctions that it states."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from kbuild.model import ALL_WORDS, Distinction, DistinctionClass, Entry
from kbuild.nuances.clauses import read_clauses
from kbuild.nuances.coreference import Discourse
from kbuild.nuances.cues import UNSORTED, Cues, bundled_cues, merge_cues, read_cues, write_cues
from kbuild.nuances.denotations import Candidate, find_candidates
from kbuild.nuances.grammar import Grammar
from kbuild.nuances.judge import is_statement, traits
from kbuild.nuances.learning import LearnedCue, learn_cues
from kbuild.nuances.patterns import Span
from kbuild.nuances.remarks import RemarkFinder
from kbuild.nuances.sentences import SentenceReader
from kbuild.nuances.tone import ToneReader
from kbuild.wordnet.database import WordNet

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


class Draft(NamedTuple):
    """The rows that one predicate gives. If it has ``traits``, the judge has yet to accept it."""

    distinctions: list[Distinction]
    traits: list[str]
    with_tail: list[Distinction]
    """The rows if the judge rejects the next draft."""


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
        for at, position in enumerate(positions):
            drafts = list(extractor.drafts(at, coreference=coreference))
            found[position] = accepted(
                drafts, [not each.traits or is_statement(each.traits) for each in drafts]
            )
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

    def drafts(self, position: int, *, coreference: bool = True) -> Iterator[Draft]:
        entry = self._entries[position]
        discourse = Discourse(entry.words, self._grammar.cues, resolving=coreference)
        tone = ToneReader(self._grammar, discourse)
        earlier: list[Candidate] = []
        for sentence in self._sentences[position]:
            for clause in read_clauses(self._grammar, sentence, discourse):
                remarks = self._remarks.find(clause, among_attitudes=self._is_guide or tone.has_met_attitude)
                yield Draft(tone.read(clause, remarks), [], [])
                for candidate in find_candidates(
                    self._grammar, clause, remarks, earlier[-1] if earlier else None
                ):
                    rows = _rows(entry, candidate, candidate.phrase)
                    yield Draft(
                        rows,
                        traits(candidate, earlier, entry, self._wordnet),
                        _rows(entry, candidate, candidate.longer_phrase),
                    )
                    earlier.append(candidate)


def accepted(drafts: Sequence[Draft], verdicts: Sequence[bool]) -> tuple[Distinction, ...]:
    """The rows of the accepted drafts, with each thing said once."""
    first: dict[object, Distinction] = {}
    for draft, kept, next_kept in zip(drafts, verdicts, [*verdicts[1:], True], strict=False):
        rows = draft.distinctions if next_kept or not draft.traits else draft.with_tail
        for row in rows if kept else ():
            first.setdefault((row.word, row.kind, row.phrase.lower(), row.frequency, row.strength), row)
    return tuple(first.values())


def _rows(entry: Entry, candidate: Candidate, span: Span) -> list[Distinction]:
    clause = candidate.clause
    tokens = clause.tokens_in(span)
    phrase = entry.text[tokens[0].start : tokens[-1].end]
    kind, words = candidate.kind, clause.words
    if len(words) == len(entry.words) > 1 and candidate.frequency == "usually":
        kind, words = DistinctionClass.DENOTATION, (ALL_WORDS,)
    return [
        Distinction(
            word, kind, candidate.frequency, candidate.strength, phrase, sentence=clause.sentence.text
        )
        for word in words
    ]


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
