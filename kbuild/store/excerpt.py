"""A store in memory that holds as much of some exports as the questions so far have needed."""

import re
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path

from pyoxigraph import RdfFormat, Store

from kbuild.store.blocks import BANS, STARTING, Blocks
from kbuild.store.results import About, Reach
from kbuild.support.rdf import KB, open_rdf

_MAX_BLOCKS = 60_000
_NO_EVIDENCE = f"""<{KB}noEvidence> <{KB}basis> "none" ;
    <http://www.w3.org/2000/01/rdf-schema#label> "no evidence"@en ."""

_NAME = rb":[\w%.-]*[\w%-]"
_SENSES = re.compile(rb" (sense%b)" % _NAME)
_HOME = re.compile(rb"SenseOf (cluster%b)" % _NAME)
_MEMBERS = re.compile(rb" ((?:sense|member)%b)" % _NAME)
_FACTS = re.compile(rb" ((?:grounds|evidence|distinction|source|collocation)%b)" % _NAME)


class Excerpt:
    def __init__(self, modules: Sequence[Blocks], whole_files: Sequence[Path]) -> None:
        self._modules, self._whole_files = modules, whole_files
        self._start_afresh()

    def holding(self, about: About) -> Store:
        if sum(reader.size for reader in self._readers) > _MAX_BLOCKS:
            self._start_afresh()
        for reader in self._readers:
            reader.read(about.keys, about.reach)
            reader.load_into(self._store)
        return self._store

    def _start_afresh(self) -> None:
        self._store = Store()
        self._store.load(_NO_EVIDENCE, RdfFormat.TURTLE)
        for path in self._whole_files:
            with open_rdf(path) as (stream, syntax):
                self._store.load(stream, syntax)
        self._readers = [_Reader(module) for module in self._modules]


class _Reader:
    def __init__(self, module: Blocks) -> None:
        self._blocks: dict[str, bytes] = {}
        self._module = module
        self._unloaded: list[bytes] = []
        self._reached: dict[str, Reach] = {}

    @property
    def size(self) -> int:
        return len(self._blocks) + len(self._reached)

    def read(self, keys: Collection[str], reach: Reach) -> None:
        if not (keys := [key for key in keys if self._reached.get(key, -1) < reach]):
            return
        if reach >= Reach.FACTS and BANS not in self._reached:
            keys.append(BANS)
        starts = self._fetch(subject for key in keys for subject in self._module.subjects(key))
        self._reached |= dict.fromkeys(keys, reach)
        senses = starts + self._follow(_SENSES, starts)
        if all(key.startswith(STARTING) for key in keys):
            return  # Completions need no clusters.
        clusters = self._follow(_HOME, senses)
        if reach >= Reach.FACTS:
            self._follow_facts(senses + clusters)
        if reach is Reach.MEMBERS:
            self._follow_facts(self._follow(_MEMBERS, clusters))

    def load_into(self, store: Store) -> None:
        if text := b"".join(self._unloaded):
            store.load(self._module.prefixes + text, RdfFormat.TURTLE, lenient=True)
            self._unloaded.clear()

    def _follow_facts(self, text: bytes) -> None:
        # A sense leads to its grounds, those to evidence, and that to a source.
        for _ in range(3):
            text = self._follow(_FACTS, text)

    def _follow(self, names: re.Pattern[bytes], text: bytes) -> bytes:
        return self._fetch(name.decode() for name in names.findall(text))

    def _fetch(self, subjects: Iterable[str]) -> bytes:
        wanted = set(subjects)
        for subject in [each for each in wanted if each not in self._blocks]:
            self._blocks[subject] = self._module.block(subject)
            self._unloaded.append(self._blocks[subject])
        return b"".join([self._blocks[subject] for subject in wanted])
