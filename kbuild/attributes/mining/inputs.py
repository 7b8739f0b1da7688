"""Which files a run counts, so that no text is counted twice and only like counts are added up."""

import hashlib
import logging
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kbuild.attributes import counts
from kbuild.attributes.counts import CorpusFile
from kbuild.attributes.mining.patterns import Patterns
from kbuild.errors import InputError
from kbuild.sources.corpora.discovery import CorpusPath, Format, find_files

log = logging.getLogger(__name__)

_SAMPLES, _SAMPLE_BYTES = 16, 2**20
_MINE_AGAIN = "Mine all the text in one run"


class Inputs(NamedTuple):
    texts: list[CorpusPath]
    earlier: list[Path]
    """Files of counts to add in."""
    sources: list[CorpusFile]
    patterns: str
    """The digest of the patterns behind the total; empty if they are unknown."""


def choose_inputs(corpora: Sequence[str | Path], out: Path, patterns: Patterns) -> Inputs:
    named = {Path(corpus).expanduser().resolve() for corpus in corpora}
    files = [
        file
        for file in find_files(corpora)
        if (real := file.path.resolve()) in named or real != out.resolve()
    ]
    found = {file.path: counts.corpus_files(file.path) for file in files if _is_counts(file)}
    texts = [file for file in files if file.path not in found]
    names = {text.path.name for text in texts}
    for path, sources in list(found.items()):
        if path.resolve() not in named and any(source.name in names for source in sources):
            log.info("Left out %s, which counts the text beside it.", path)
            del found[path]
    earlier = _without_repeats(found)
    counted = [source for path in earlier for source in found[path]]
    new = _new_texts(texts, counted)
    return Inputs(
        list(new), earlier, [*counted, *new.values()], _common_patterns(earlier, patterns, bool(new))
    )


def texts_among(corpora: Sequence[str | Path]) -> list[CorpusPath]:
    """The files that are not counts, and no copy of another."""
    texts: dict[str, CorpusPath] = {}
    for file in find_files(corpora):
        if not _is_counts(file):
            texts.setdefault(_digest(file.path, file.path.stat().st_size), file)
    return list(texts.values())


def _is_counts(file: CorpusPath) -> bool:
    return file.format is Format.PARQUET and counts.is_counts(file.path)


def _without_repeats(found: dict[Path, list[CorpusFile]]) -> list[Path]:
    """The files of counts, less those whose text another one counts."""
    kept, seen = [], set[object]()
    by_name = any(not source.digest for sources in found.values() for source in sources)
    for path in sorted(found, key=lambda path: -len(found[path])):
        keys = {source[:2] if by_name else source.digest for source in found[path] if source.size}
        keys = keys or {_digest(path, path.stat().st_size)}
        if keys <= seen:
            log.warning("Left out %s, whose text is counted already.", path)
        elif keys & seen:
            raise InputError(path, "shares some of its text with the other counts", _MINE_AGAIN)
        else:
            kept.append(path)
            seen |= keys
    return kept


def _new_texts(texts: list[CorpusPath], counted: list[CorpusFile]) -> dict[CorpusPath, CorpusFile]:
    # The counts of kbuild 0.2 know a file only by its name and size.
    seen: set[object] = {source.digest or source[:2] for source in counted}
    namesakes = {source.name: source for source in counted}
    new = {}
    for text in texts:
        size = text.path.stat().st_size
        source = CorpusFile(text.path.name, size, _digest(text.path, size))
        if source.digest in seen or source[:2] in seen:
            continue
        if old := namesakes.get(source.name):
            if 0 < old.size < size and _digest(text.path, old.size) == old.digest:
                raise InputError(text.path, "has grown since it was counted", _MINE_AGAIN)
            log.warning(
                "The counts have another %s. If this is an edit of it, mine all the text anew.", old.name
            )
        new[text] = source
        seen.add(source.digest)
    if repeats := [text.path for text in texts if text not in new]:
        log.warning(
            "Left out %d file(s) whose text is counted already, such as %s.", len(repeats), repeats[0]
        )
    return new


def _digest(path: Path, size: int) -> str:
    """Of a file's first ``size`` bytes. A large file is sampled, so that a crawl is not read twice."""
    digest = hashlib.sha256(str(size).encode())
    with path.open("rb") as file:
        for start in range(0, size, max(_SAMPLE_BYTES, size // _SAMPLES)):
            file.seek(start)
            digest.update(file.read(min(_SAMPLE_BYTES, size - start)))
    return digest.hexdigest()[:24]


def _common_patterns(earlier: list[Path], patterns: Patterns, mining: bool) -> str:
    recorded = {path: counts.patterns_digest(path) for path in earlier}
    wanted = patterns.digest if mining else max(recorded.values(), default="")
    if len(earlier) + mining > 1:
        # Counts that name no patterns betray the default ones by the relation `after`, which every noun has.
        relations = {path: counts.relations_in(path) for path in earlier if not (mining and recorded[path])}
        like = set(patterns.relations) if mining else relations[earlier[0]]
        for path, digest in recorded.items():
            own = relations.get(path, like)
            if digest not in ("", wanted) or ("after" in own) != ("after" in like) or (mining and own - like):
                remedy = f"Give the same --patterns for all of them. Or: {_MINE_AGAIN.lower()}"
                raise InputError(path, "was counted with other patterns than the rest", remedy)
    return wanted
