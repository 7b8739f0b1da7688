"""Every word form that WordNet or the tagger's lexicon knows, with its kind and base form."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache, lru_cache
from pathlib import Path

import pyarrow as pa

from kbuild.attributes.mining.english import ENGLISH, KIND
from kbuild.attributes.mining.loops.matches import BEFORE_HEAD, ENDS_TERM, OPENS_LONG, WHOLE
from kbuild.attributes.mining.loops.words import MIN_STEM
from kbuild.english.tagging import LEXICON
from kbuild.support.caching import versioned_folder
from kbuild.support.files import replacing


@cache
def lexicon_folder() -> Path:
    """Its name is the same on every machine with the same code, since WordNet is always version 3.0."""
    code = ["lexicon.py", "word_kinds.py", "english.py", "data/english.toml"]
    code = [f"attributes/mining/{name}" for name in code] + ["attributes/alphabet.py", "wordnet/database.py"]
    return versioned_folder("mining", code=code, settings=LEXICON.stat().st_size)


@cache
def load_lexicon() -> pa.Table:
    """Columns ``word``, ``kind``, ``base`` (a row number) and ``in_compound``. Row 0 is the empty word."""
    path = lexicon_folder() / "lexicon.arrow"
    try:
        with pa.OSFile(str(path)) as file:
            lexicon = pa.ipc.open_file(file).read_all()
        lexicon.validate(full=True)
    except (OSError, pa.ArrowException):
        from kbuild.attributes.mining.word_kinds import make_lexicon

        lexicon = make_lexicon()
        with replacing(path) as draft, pa.ipc.new_file(str(draft), lexicon.schema) as writer:
            writer.write(lexicon)
    return lexicon


def with_terms(terms: Collection[str]) -> pa.Table:
    """The lexicon with some more nouns and compounds. A term in capitals is an abbreviation."""
    if not terms:
        return load_lexicon()
    columns = load_lexicon().to_pydict()
    rows = {word: number for number, word in enumerate(columns["word"])}

    def enter(word: str, kind: str) -> int:
        if word not in rows:
            rows[word] = len(rows)
            for name, value in {
                "word": word,
                "kind": KIND[kind],
                "base": rows[word],
                "in_compound": 0,
            }.items():
                columns[name].append(value)
        return rows[word]

    places: dict[str, int] = defaultdict(int)
    for term in terms:
        *modifiers, head = parts = term.lower().split()
        if term.isupper() and not modifiers:
            columns["kind"][enter(head, "acronym")] = KIND["acronym"]
            columns["base"][enter(f"{head}s", "acronyms")] = rows[head]
            continue
        enter(head, "noun")
        for word in modifiers:
            enter(word, _by_ending(word)[1])
        if modifiers:
            enter(" ".join(parts), "noun")
            mark_compound(places, parts)
            places[head] |= ENDS_TERM
    for word, place in places.items():
        columns["in_compound"][rows[word]] |= place
    return pa.table(columns, load_lexicon().schema)


@lru_cache(maxsize=2**18)
def base_form(form: str) -> str:
    """The base form that the patterns count."""
    return _bases().get(form) or _by_ending(form)[0]


def _by_ending(form: str) -> tuple[str, str]:
    """The base form and the kind of a word that the lexicon lacks."""
    rules = (rule for rule in ENGLISH["unknown"]["endings"] if form[MIN_STEM:].endswith(rule[0]))
    ending, replacement, kind = next(rules)
    return f"{form.removesuffix(ending)}{replacement}", kind


@cache
def _bases() -> dict[str, str]:
    words = load_lexicon()["word"]
    return dict(zip(words.to_pylist(), words.take(load_lexicon()["base"]).to_pylist(), strict=True))


def mark_compound(places: dict[str, int], parts: list[str]) -> None:
    places[" ".join(parts)] = WHOLE
    places[parts[-2]] |= BEFORE_HEAD
    places[parts[0]] |= OPENS_LONG * (len(parts) > 2)
