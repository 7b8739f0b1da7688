"""Makes kbuild/english/meanings.npz: python scripts/meanings.py WIKTIONARY.JSONL

Run `benchmarks/implies.py fit` afterwards, as its weights depend on the table.
"""

import sys
from collections import defaultdict
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.linear_model import Ridge
from wordfreq import zipf_frequency

from kbuild.english.embeddings import embed
from kbuild.english.inflection import content_words, plainer_forms
from kbuild.english.meanings import BAG_SIZE, DEFINERS, SCALES, TABLE, numbers_of, padded, unit
from kbuild.model import Dimension, Frequency, Pos
from kbuild.sources.lexicon import read_lexicon
from kbuild.vocabulary.definitions import read_definitions
from kbuild.wordnet import Relation, load_wordnet
from kbuild.wordnet.likelihood import likelihood

WORDS, DIMENSIONS, LEVELS = 32_000, 128, 40
NAME_SIZE, KINDS = 3, 8
# How far a vector moves towards those of its synonyms, of its derivations and of its company in definitions.
SYNONYMS, DERIVATIONS, COMPANY = 1.5, 1.0, 0.8
# The cosine from which a word and one made from it are a family: "secretly" is, and "hardly" is not.
FAMILY = 0.65
COMMON = 2.5

wordnet, lexicon = load_wordnet(), read_lexicon()
FILES = sorted({each.lexicographer_file for each in wordnet.synsets()})


@cache
def zipf(word):
    return zipf_frequency(word, "en")


def read_senses():
    """The synsets of each word and part of speech, the usual one first."""
    listed = defaultdict(list)
    for meaning, row in lexicon.rows.items():
        listed[meaning.word, meaning.pos] += filter(None, [meaning.synset])
        for word in (*row.near, *row.looser):
            listed.setdefault((word.lower(), meaning.pos), [])
    for pos in Pos:
        for word in wordnet.words(pos):
            if word.isalpha() and zipf(word) >= COMMON:
                listed.setdefault((word, pos), [])
    senses = {
        key: list(dict.fromkeys(listed[key] or [each.synset for each in wordnet.lemmas(*key)[:2]]))
        for key in sorted(listed)
    }
    return {key: synsets for key, synsets in senses.items() if not is_a_name(key[0], synsets)}


def is_a_name(word, synsets):
    return synsets and all(word.title() in wordnet.synset(each).names for each in synsets)


def read_notes():
    """What the lexicon's notes say of each word and part of speech."""
    said = defaultdict(list)
    for note in lexicon.notes:
        for meaning, statements in note.members.items():
            held = (each for each in statements if each.frequency not in (Frequency.SELDOM, Frequency.NEVER))
            said[meaning.word, meaning.pos] += [
                note.definition,
                *(each.concept.label for each in held if each.concept),
            ]
    return said


def choose_words(senses, notes):
    """Those that the notes use, and then the commonest. They are numbered from the commonest, after ""."""
    used = {word for texts in notes.values() for text in texts for word in content_words(text.lower())}
    known = {word for word, _ in senses} | {word for word in used if wordnet.lemmas(word)}
    known = {word for word in known if word.isalpha() and not is_plural(word)}
    kept = sorted(known, key=lambda word: (word not in used, -zipf(word), word))[:WORDS]
    return ["", *sorted(kept, key=lambda word: (-zipf(word), word))]


def is_plural(word):
    singular = word.removesuffix("s")
    return (
        word != singular
        and word[-2:] != "ss"
        and wordnet.lemmas(singular)
        and zipf(word) < zipf(singular) + 0.5
    )


def links(numbers, triples):
    found = [
        (numbers[a], numbers[b], weight)
        for a, b, weight in triples
        if a != b and a in numbers and b in numbers
    ]
    rows, columns, weights = zip(*found, strict=True)
    return sparse.csr_array((weights, (rows, columns)), shape=(len(numbers),) * 2, dtype=np.float32)


def usage(word, pos, synset):
    """How much a sense counts in its word's vector."""
    uses = 1 + sum(each.count for each in wordnet.lemmas(word, pos))
    return uses**0.5 * (likelihood(wordnet, word, synset) + 20)


def centred(vectors):
    return unit(vectors - vectors.mean(axis=0) * vectors.any(axis=1, keepdims=True))


def model_vectors(numbers, senses):
    """MiniLM's vector for the word, and for its senses in WordNet."""
    meant = [
        (word, pos, each) for (word, pos), synsets in senses.items() if word in numbers for each in synsets
    ]
    glosses = embed([wordnet.synset(synset).description for *_, synset in meant])
    defined = np.zeros((len(numbers), glosses.shape[1]), np.float32)
    for sense, gloss in zip(meant, glosses, strict=True):
        defined[numbers[sense[0]]] += usage(*sense) * gloss
    return unit(centred(embed(list(numbers))) + centred(unit(defined)))


def synonyms():
    for meaning, row in lexicon.rows.items():
        for place, word in enumerate(row.near):
            yield meaning.word, word.lower(), usage(meaning.word, meaning.pos, meaning.synset) / (place + 4)


def derivations(words):
    for word in words:
        linked = (
            each
            for pos in Pos
            for each in wordnet.linked_words(word, pos, Relation.DERIVATION, Relation.PERTAINS_TO)
        )
        for other in {*linked, *(each for each in plainer_forms(word) if len(each) > 2)}:
            yield from ((word, other, 1), (other, word, 1))


def reduced(vectors):
    """The main components, partly whitened."""
    vectors = vectors - vectors.mean(axis=0)
    variances, axes = np.linalg.eigh(vectors.T @ vectors)
    return unit(vectors @ axes[:, -DIMENSIONS:] / variances[-DIMENSIONS:] ** 0.25)


def company(vectors, groups, weights):
    """The words that are used with each, to define the same word, more often than by chance."""
    columns = [number for group in groups for number in group]
    starts = np.cumsum([0, *map(len, groups)])
    uses = sparse.csr_array((weights[columns], columns, starts), shape=(len(groups), len(vectors)))
    together = uses.T @ uses
    together.setdiag(0)
    totals, pairs = together.sum(axis=1) + 1, together.tocoo()
    surprise = pairs.data * totals.sum() / totals[pairs.row] / totals[pairs.col] / 2
    pairs.data = np.log(np.maximum(surprise, 1)) * np.sqrt(pairs.data)
    return (totals / (totals + 30))[:, None] * centred(unit(pairs.tocsr() @ vectors))


def families(words, vectors, derived):
    """Each word's family by number. A word joins that of the one shorter word that it is most like."""
    pairs, bases = derived.tocoo(), {}
    cosines = (vectors[pairs.row] * vectors[pairs.col]).sum(axis=1)
    for cosine, base, made in sorted(zip(cosines, pairs.row, pairs.col, strict=True)):
        short, long = words[base], words[made]
        is_made_from_it = (len(short), short) < (len(long), long) and long.startswith(short[:-2] or short)
        # The doer is not the deed: a perjurer is no perjury.
        if cosine >= FAMILY and is_made_from_it and not long.endswith(("er", "or", "ist")):
            bases[long] = short
    numbers = {word: number for number, word in enumerate(words)}
    return connected_components(links(numbers, ((*pair, 1) for pair in bases.items())), directed=False)[1]


def opposites(numbers, family):
    """For each family, the commonest antonym of its commonest word that has one."""
    found = np.zeros(family.max() + 1, np.int16)
    for word, number in reversed(numbers.items()):
        antonyms = (each for pos in Pos for each in wordnet.linked_words(word, pos, Relation.ANTONYM))
        found[family[number]] = min(filter(None, map(numbers.get, antonyms)), default=found[family[number]])
    return found


def fields_of(synsets):
    """One bit for each of WordNet's files, such as that of people, that holds a sense."""
    return sum({1 << FILES.index(wordnet.synset(each).lexicographer_file) for each in synsets})


def scales(numbers, vectors):
    usual = {meaning.word: row.ratings for meaning, row in reversed(lexicon.rows.items())}
    for scale in map(Dimension, SCALES):
        rated = {
            numbers[word]: each[scale] for word, each in usual.items() if word in numbers and scale in each
        }
        yield Ridge().fit(vectors[list(rated)], np.array(list(rated.values())) / 2).coef_


def definitions_of(word, pos, synsets, wiktionary):
    texts = {
        "wordnet": iter([wordnet.synset(each).definition for each in synsets]),
        "wiktionary": iter([each.gloss for each in wiktionary.get((word, pos), ())]),
    }
    return [next(texts[source], "") for source in DEFINERS]


def every_definition(wiktionary):
    """Each with the words that it defines."""
    for (word, _), definitions in wiktionary.items():
        if word.isalpha() and zipf(word) > 1.5:
            yield from (f"{word}; {each.gloss}" for each in definitions[:8])
    for synset in wordnet.synsets():
        if synset.names[0].islower():
            yield "; ".join([*synset.words, synset.definition, *synset.examples])


def kinds_of(synsets):
    for synset in map(wordnet.synset, synsets):
        for wider in synset.related(Relation.SIMILAR if synset.id.endswith("s") else Relation.HYPERNYM):
            yield from wordnet.synset(wider).words


def packed(lines):
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def main(wiktionary_path):
    senses, notes, wiktionary = read_senses(), read_notes(), read_definitions(None, wiktionary_path)
    words = choose_words(senses, notes)
    numbers = {word: number for number, word in enumerate(words)}
    irregular = {
        form: numbers[bases[0]]
        for forms in wordnet.irregular_forms.values()
        for form, bases in forms.items()
        if form not in numbers and bases[0] in numbers and zipf(form) >= 2
    }
    number_of = (numbers | irregular).get

    table, groups = {}, []
    for pos in Pos:
        entries = {"": []} | {word: synsets for (word, its), synsets in senses.items() if its is pos}
        names, kinds, definitions = [], [], []
        for word, synsets in entries.items():
            names.append(numbers_of(word, number_of))
            kinds.append(list(dict.fromkeys(filter(None, map(numbers.get, kinds_of(synsets))))))
            bags = [numbers_of(text, number_of) for text in definitions_of(word, pos, synsets, wiktionary)]
            # In order of number, a bag is no longer a quotation.
            definitions += [
                sorted([each for each in bag if each != numbers.get(word)][:BAG_SIZE]) for bag in bags
            ]
            bags += [names[-1], *(numbers_of(text, number_of) for text in notes.get((word, pos), [])[:6])]
            groups.append(sorted({each for bag in bags for each in bag}))
        table[f"{pos}_words"] = packed(entries)
        table[f"{pos}_fields"] = np.array([fields_of(each) for each in entries.values()], np.int64)
        table[f"{pos}_names"], table[f"{pos}_kinds"] = padded(names, NAME_SIZE), padded(kinds, KINDS)
        table[f"{pos}_definitions"] = padded(definitions, BAG_SIZE).reshape(-1, len(DEFINERS), BAG_SIZE)

    groups += (numbers_of(text, number_of)[:20] for text in every_definition(wiktionary))
    groups = [[number for number in group if number > 0] for group in groups]

    weights = np.clip((7.2 - np.array([zipf(word) for word in words], np.float32)) / 3, 0.15, 1)
    vectors, derived = model_vectors(numbers, senses), links(numbers, derivations(words)).sign()
    vectors = unit(vectors + SYNONYMS * unit(links(numbers, synonyms()) @ vectors))
    family = families(words, vectors, derived)
    vectors = reduced(unit(vectors + DERIVATIONS * unit(derived @ vectors)))
    vectors = unit(vectors + COMPANY * company(vectors, groups, weights))
    vectors[0] = weights[0] = 0
    shared = np.zeros((family.max() + 1, DIMENSIONS), np.float32)
    np.add.at(shared, family, vectors * np.array([zipf(word) + 0.1 for word in words])[:, None] ** 2)
    np.savez_compressed(
        TABLE,
        words=packed(words),
        irregular=packed(irregular),
        bases=np.array(list(irregular.values()), np.int16),
        families=family.astype(np.int16),
        opposites=opposites(numbers, family),
        vectors=np.round(unit(shared) * LEVELS).astype(np.int8),
        weights=weights[np.unique(family, return_index=True)[1]].astype(np.float16),
        scales=np.array(list(scales(numbers, unit(shared)[family])), np.float16),
        **table,
    )
    print(f"{len(words):,} words in {len(shared):,} families, {TABLE.stat().st_size:,} bytes")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
