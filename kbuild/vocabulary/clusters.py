"""A cluster for each sense: the words that its source names, and some that name it."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from kbuild.english.inflection import regular_bases
from kbuild.english.spelling import spelling_key
from kbuild.model import Cluster, Distinction, Meaning, Neighbour, Precedence, Sense
from kbuild.sources.lexicon import SOURCE
from kbuild.sources.lexicon.senses import Usage
from kbuild.vocabulary.closeness import closeness
from kbuild.vocabulary.definitions import Definitions, narrowings
from kbuild.vocabulary.edits import edited_neighbours
from kbuild.vocabulary.inventory import Inventory
from kbuild.vocabulary.nuances import Nuances

# How many of the senses that name a sense may join its cluster, and how early in their lists it must stand.
_JOINING = 16
_EARLY = 4
_ALIKE = 0.45
# A sense with no list of its own has only the closest of those that name it.
_NAMING = 2
_SHARES_A_CORE = 60
_CONCERNED_NEIGHBOURS = 1


def make_clusters(inventory: Inventory, definitions: Definitions) -> tuple[Cluster, ...]:
    neighbours = find_neighbours(inventory)
    offered = {each.meaning for near in neighbours.values() for each in near}
    distinctions = Nuances(inventory).of_senses(neighbours, definitions)
    return tuple(
        _cluster(inventory, head, near, distinctions)
        for head, near in sorted(neighbours.items())
        if near or head in offered or inventory.is_in_lexicon(head)
    )


def find_neighbours(inventory: Inventory) -> dict[Meaning, list[Neighbour]]:
    naming = defaultdict(list)
    for head, named in inventory.named.items():
        for place, sense in enumerate(named):
            if sense not in inventory.named or (place < _EARLY and _may_join(inventory, head, sense)):
                naming[sense].append(head)
        for wider in _defined_by(inventory, head):
            if wider not in named[:_EARLY]:
                naming[wider].append(head)

    def ranked(head: Meaning, offers: Sequence[tuple[Meaning, Meaning]]) -> list[Neighbour]:
        found = (
            Neighbour(sense, closeness(inventory, head, sense), inventory.listings[listed_by].source)
            for sense, listed_by in offers
        )
        return sorted(found, key=lambda each: (-each.closeness, each.meaning))

    neighbours, edited = {}, edited_neighbours(inventory)
    for head in inventory.likelihoods:
        named = inventory.named.get(head, [])
        own = ranked(head, [(sense, head) for sense in named if _may_offer(inventory, head, sense)])
        joining = ranked(head, [(sense, sense) for sense in naming[head] if sense not in named])
        joining = joining[: _JOINING if head in inventory.named else _NAMING]
        distinct = _distinct(head, own + joining + edited.get(head, []))
        neighbours[head] = sorted(distinct, key=lambda each: -each.closeness)
    return neighbours


def _defined_by(inventory: Inventory, meaning: Meaning) -> Iterator[Meaning]:
    """A sense whose note reads "to walk heavily" names *walk*, in the sense that is nearest to it."""
    note, resolver = inventory.resolver.note_of.get(meaning), inventory.resolver
    if note and inventory.is_in_lexicon(meaning) and not _usage(inventory, meaning):
        for word in dict.fromkeys(each.kind for each in narrowings(note.definition, meaning.pos)):
            listed = filter(inventory.is_in_lexicon, resolver.senses_of(word, meaning.pos))
            wider = max(listed, key=lambda each: resolver.cosine(meaning, each), default=None)
            is_open = (
                wider
                and wider.word != meaning.word
                and inventory.named[wider]
                and not _usage(inventory, wider)
            )
            if wider and is_open and resolver.cosine(meaning, wider) >= _ALIKE:
                yield wider


def _usage(inventory: Inventory, meaning: Meaning) -> Usage:
    row = inventory.lexicon.rows.get(meaning)
    return row.usage if row else Usage.ORDINARY


def _may_offer(inventory: Inventory, head: Meaning, sense: Meaning) -> bool:
    """WordNet's synsets set dated terms for people beside plain ones."""
    return inventory.is_in_lexicon(head) or _usage(inventory, sense) in (Usage.ORDINARY, Usage.GROUP)


def _may_join(inventory: Inventory, naming: Meaning, named: Meaning) -> bool:
    """*Flee* names *leave* and adds a nuance, so joins it. A name for people has only its row's words."""
    note = inventory.resolver.note_of.get(naming)
    return (
        inventory.is_in_lexicon(naming)
        and inventory.lexicon.rows[naming].spelling.islower()
        and any(each.concept for each in (note.members[naming] if note else ()))
        and bool(inventory.named[named])
        and not (_usage(inventory, naming) or _usage(inventory, named))
    )


def _distinct(head: Meaning, neighbours: Sequence[Neighbour]) -> Iterator[Neighbour]:
    """Without other spellings and inflections of a word that is there already."""
    taken = {spelling_key(word) for word in (head.word, *regular_bases(head.word, head.pos))}
    for each in neighbours:
        word = each.meaning.word
        if taken.isdisjoint(map(spelling_key, (word, *regular_bases(word, head.pos)))):
            taken.add(spelling_key(word))
            yield each


def _cluster(
    inventory: Inventory,
    head: Meaning,
    neighbours: Sequence[Neighbour],
    distinctions: Mapping[Meaning, tuple[Distinction, ...]],
) -> Cluster:
    listing = inventory.listings.get(head)
    closest = [head, *(each.meaning for each in neighbours[:_CONCERNED_NEIGHBOURS])]
    concepts = (each.concept for meaning in closest for each in distinctions.get(meaning, ()))
    alike = [head, *(each.meaning for each in neighbours[:1] if each.closeness >= _SHARES_A_CORE)]
    notes = filter(None, map(inventory.resolver.note_of.get, alike))
    return Cluster(
        source=listing.source if listing else neighbours[0].source if neighbours else SOURCE.id,
        key=f"{head.word}.{head.tag}",
        label=head.word,
        pos=head.pos,
        senses=(_sense(inventory, head),),
        core=head.synset,
        definition=next((note.definition for note in notes), ""),
        concepts=tuple(dict.fromkeys(filter(None, concepts))),
        distinctions=distinctions.get(head, ()),
        neighbours=tuple(neighbours),
        precedence=Precedence.LEXICON if inventory.is_in_lexicon(head) else Precedence.PLAIN,
    )


def _sense(inventory: Inventory, meaning: Meaning) -> Sense:
    wordnet, row = inventory.wordnet, inventory.lexicon.rows.get(meaning)
    names = wordnet.synset(meaning.synset).names if meaning.synset else ()
    spellings = [row.spelling] if row else [name for name in names if name.lower() == meaning.word]
    return Sense(
        meaning.word,
        meaning.synset,
        tuple(lemma.key for lemma in wordnet.lemmas(meaning.word) if lemma.synset == meaning.synset),
        inventory.likelihoods[meaning],
        closeness=100,
        spelling=spellings[0] if spellings and meaning.word not in spellings else "",
        usage=row.usage if row else "",
        remark=row.remark if row else "",
        meaning=meaning,
    )
