"""Which words and synsets are opposites."""

from itertools import product

from scipy import sparse

from kbuild.vocabulary.cues import CUES
from kbuild.vocabulary.links import Links
from kbuild.vocabulary.matrices import Sparse, capped
from kbuild.vocabulary.word_rules import antonym_pairs
from kbuild.wordnet import Relation


def opposed_synsets(links: Links) -> Sparse:
    """Antonyms, the adjectives that gather round two antonyms, and what derives from either."""
    direct = links.pointers(Relation.ANTONYM)
    pole = sparse.eye_array(links.synset_count) + links.synsets["head"]
    poles = pole @ (direct + direct.T) @ pole.T
    adverbs = links.pointers(Relation.PERTAINS_TO)
    return capped(poles + adverbs @ poles @ adverbs.T)


def opposed_words(links: Links) -> set[tuple[str, str]]:
    """Words that are opposites in any sense: no cluster may hold both."""
    wordnet = links.inventory.wordnet
    pairs = links.dictionaries.antonyms | antonym_pairs(wordnet, links.inventory.synsets)
    entries = links.inventory.entry_rows
    for word, pos in entries:
        for pattern, shape in CUES.opposites:
            stem = pattern.fullmatch(word)
            if stem and (other := shape.replace("*", stem[1]), pos) in entries:
                # "Flammable" and "inflammable" only look like opposites.
                synsets = {lemma.synset for lemma in wordnet.lemmas(word)}
                if synsets.isdisjoint(lemma.synset for lemma in wordnet.lemmas(other)):
                    pairs.add((word, other))
    # Nor are "famous" and "infamous" opposites.
    for contrast in links.dictionaries.contrasts:
        pairs -= {(mild.word, harsh.word) for harsh, mild in product(contrast.harsher, contrast.milder)}
    return pairs
