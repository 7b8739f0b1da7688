"""From counts to concepts, their links and their categories."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from kbuild.attributes import Description, Guidance
from kbuild.attributes.categories import categorize
from kbuild.attributes.citations import Link, cite
from kbuild.attributes.evidence import Candidate, attribute_candidates, value_candidates
from kbuild.attributes.features import Features, Floats
from kbuild.attributes.links import SURE, Linker
from kbuild.attributes.parts import PartFinder, everyday_senses
from kbuild.attributes.placement import place_terms
from kbuild.attributes.senses.inventory import common_senses
from kbuild.attributes.spellings import other_spellings
from kbuild.attributes.values import ValueLinker
from kbuild.english.embeddings import embed
from kbuild.english.frequency import commonness
from kbuild.model import Pos
from kbuild.model.attributes import AttributeLink, Citation, Concept
from kbuild.support.progress import progress_bar
from kbuild.wordnet import WordNet

# A noun with no links of its own is given parts if the corpus has it so often, and it is so well known.
_MIN_FREQUENCY, _MIN_COMMONNESS = 5, 2.3
_MAX_SENTENCES_EMBEDDED = 10_000

Links = dict[str, list[AttributeLink]]


def describe(counts: Sequence[Path], wordnet: WordNet, guidance: Guidance) -> Description:
    features, nouns = Features.read(counts), wordnet.words(Pos.NOUN)
    forms = other_spellings(features, wordnet) | {
        short.lower(): term
        for term, shorts in guidance.terms.items()
        for short in shorts
        if short.lower() not in nouns
    }
    features = features.folded(forms)
    # A compound that has a frequency and is not WordNet's was in the list of terms that the miner was given.
    listed = {word for word in features.counted_nouns() if " " in word and word not in nouns}
    terms = sorted(filter(guidance.may_describe, (listed | guidance.terms.keys()) - forms.keys()))
    value_linker = ValueLinker(wordnet)
    attributes = attribute_candidates(features, wordnet, terms, guidance)
    values = value_candidates(
        features, set(filter(guidance.may_name, value_linker.adjectives(features.words)))
    )
    if not attributes and not terms:
        return Description((), ())

    parents = {term: features.commonest("kind-of", term) for term in {*terms, *attributes} - nouns}
    words = [each.word for some in attributes.values() for each in some]
    linker = Linker(
        [*attributes, *words, *terms, *(word for some in parents.values() for word in some)],
        features,
        wordnet,
    )
    pairs = (
        (word, each.word) for found in (attributes, values) for word, some in found.items() for each in some
    )
    citations = (
        cite(pairs, guidance.texts, guidance.patterns, forms) if guidance.texts and guidance.patterns else {}
    )
    links = _mined_links(attributes, linker, citations, one_sense=not guidance.is_general)
    described = sorted({*terms, *links})
    main = {word: linker.main_sense(word) for word in described}
    if not guidance.is_general:
        main |= {word: sense for word, own in links.items() if (sense := _weightiest(own))}

    parts = _parts(main, links, features, wordnet, guidance)
    spellings = defaultdict(list)
    for form, word in sorted(forms.items()):
        spellings[word].append(form)
    concepts = []
    for word in sorted({*described, *parts}):
        own = [*links.get(word, ()), *parts.get(word, ())]
        synset = main.get(word) or own[0].concept_synset if word in nouns else None
        found = (
            value_linker.links(values.get(word, ()), {link.attribute for link in own})
            if word in links
            else []
        )
        is_sure = word not in nouns or not found or bool(linker.chances(word).max() >= SURE)
        cited = (
            replace(link, sure_of_concept=is_sure, citations=tuple(citations.get((word, link.value), ())))
            for link in found
        )
        other_forms = tuple(dict.fromkeys([*spellings[word], *guidance.terms.get(word, ())]))
        concepts.append(Concept(word, synset, None, _by_sense(own, synset), tuple(cited), None, other_forms))
    concepts = place_terms(concepts, parents, linker)
    mined = [concept for concept in concepts if concept.word in links]
    return Description(tuple(concepts), tuple(categorize(mined, linker)))


def _mined_links(
    attributes: Mapping[str, Sequence[Candidate]],
    linker: Linker,
    citations: Mapping[Link, Sequence[Citation]],
    *,
    one_sense: bool,
) -> Links:
    shown = [(word, each.word) for word, some in attributes.items() for each in some]
    shown = [link for link in shown if citations.get(link)][:_MAX_SENTENCES_EMBEDDED]
    vectors = dict(zip(shown, embed([citations[link][0].sentence for link in shown]), strict=True))
    nothing: Floats = np.zeros(linker.inventory.glosses.shape[1], np.float32)
    links = {}
    with progress_bar("Describing", len(attributes), " concepts") as bar:
        for word, some in attributes.items():
            sentences = np.array([vectors.get((word, each.word), nothing) for each in some])
            if found := linker.links(word, some, sentences, one_sense=one_sense):
                links[word] = [
                    replace(link, citations=tuple(citations.get((word, link.attribute), ())))
                    for link in found
                ]
            bar.update()
    return links


def _parts(
    main: Mapping[str, str], links: Links, features: Features, wordnet: WordNet, guidance: Guidance
) -> Links:
    """For the corpus's everyday things, the parts that it does not state."""
    common = (
        word
        for word in features.counted_nouns(_MIN_FREQUENCY)
        if word in wordnet.words(Pos.NOUN)
        and commonness(word) >= _MIN_COMMONNESS
        and guidance.may_describe(word)
    )
    nouns = sorted({*common, *main} & wordnet.words(Pos.NOUN))
    things = {noun: everyday_senses(noun, main.get(noun), wordnet) for noun in nouns}
    if not guidance.is_general:
        # Only the documents can tell which sense they mean, unless there is just one.
        things = {
            noun: [
                sense for sense in senses if sense == main.get(noun) or len(common_senses(noun, wordnet)) == 1
            ]
            for noun, senses in things.items()
        }
    finder = PartFinder(things, links, features, wordnet)
    parts: Links = {}
    for noun, senses in things.items():
        known = {noun, *(name for link in links.get(noun, ()) for name in (link.attribute, link.synset))}
        for link in (link for sense in senses for link in finder.parts(sense)):
            # A bicycle that has a wheel needs no "bicycle wheel".
            names = link.attribute, link.attribute.removeprefix(f"{noun} "), link.synset
            if known.isdisjoint(names) and guidance.may_name(link.attribute):
                parts.setdefault(noun, []).append(link)
                known |= {link.attribute, link.synset}
    return parts


def _weightiest(links: Sequence[AttributeLink]) -> str | None:
    """The concept's sense that has the most evidence."""
    weights = _weights(link for link in links if link.concept_synset)
    return max(weights, key=weights.__getitem__, default=None)


def _weights(links: Iterable[AttributeLink]) -> dict[str | None, float]:
    weights: dict[str | None, float] = defaultdict(float)
    for link in links:
        weights[link.concept_synset] += link.weight or 0
    return weights


def _by_sense(links: Sequence[AttributeLink], main: str | None) -> tuple[AttributeLink, ...]:
    """The main sense's links come first, then the other senses' by their weight, and last the unsure ones."""
    weights = _weights(links)

    def place(link: AttributeLink) -> tuple[bool, bool, float, str]:
        sense = link.concept_synset
        return not link.sure_of_concept, sense != main, -weights[sense], sense or ""

    ordered = sorted(links, key=place)
    return tuple(
        replace(link, concept_synset=None) if link.concept_synset == main else link for link in ordered
    )
