"""A small knowledge base with every kind of fact, made without any extractor."""

from dataclasses import replace

from kbuild.model import (
    Basis,
    Cluster,
    ClusterGroup,
    Dimension,
    Distinction,
    DistinctionClass,
    Frequency,
    Knowledge,
    Meaning,
    Neighbour,
    Origin,
    PeripheralConcept,
    Pos,
    Precedence,
    Score,
    Sense,
    Source,
    Strength,
    Vocabulary,
)
from kbuild.model.attributes import AttributeKind, AttributeLink, Category, Concept, ValueLink
from kbuild.model.collocations import Collocation, Verdict

MISTAKE, BLUNDER, HASTE = "00070965-n", "00074790-n", "05060189-n"
SHIP, HULL, CAPTAIN, COLOR, PUMP = "04194289-n", "03548626-n", "10298912-n", "04956594-n", "04021798-n"
INEXPENSIVE, STINGY, THRIFTY, SELFISH = "00934199-a", "01113114-s", "02421364-s", "02098325-a"
QUOTE = "A blunder is a mistake that earns scorn."


def stated(value, source, evidence):
    return {Dimension.ATTITUDE: Score(value, Basis.STATED, source, evidence, QUOTE, "entry error, line 1")}


def rated(word, synset, likelihood, attitude, formality=0, familiarity=0):
    values = dict.fromkeys(Dimension, 0) | {
        Dimension.ATTITUDE: attitude,
        Dimension.FORMALITY: formality,
        Dimension.FAMILIARITY: familiarity,
    }
    scores = {name: Score(value, Basis.INFERRED, "model", f"{name} model") for name, value in values.items()}
    if attitude == -100:
        scores[Dimension.ATTITUDE] = Score(-100, Basis.LABELLED, "wordnet", "label: offensive")
    meaning = Meaning(word, synset)
    return Sense(word, synset, (), likelihood, scores, 100, is_offensive=attitude == -100, meaning=meaning)


def wide(sense, neighbours=(), implies=None, definition=""):
    said = ()
    if implies:
        origin = Origin(Basis.INFERRED, "model", f"note on {sense.word}")
        said = (
            Distinction(
                sense.word, DistinctionClass.IMPLICATION, Frequency.USUALLY, concept=implies, origin=origin
            ),
        )
    return Cluster(
        "model",
        ".".join(sense.meaning),
        sense.word,
        Pos.ADJECTIVE,
        (sense,),
        place=f"entry {sense.word}",
        core=sense.synset,
        definition=definition,
        distinctions=said,
        neighbours=tuple(Neighbour(each.meaning, closeness, "model") for each, closeness in neighbours),
        precedence=Precedence.LEXICON,
    )


def dictionary_clusters():
    haste = PeripheralConcept("haste", HASTE)
    always, usually, never = Frequency.ALWAYS, Frequency.USUALLY, Frequency.NEVER
    guide = Cluster(
        "guide",
        "error",
        "error",
        Pos.NOUN,
        (
            Sense("error", MISTAKE, ("error%1:04:02::",), 400, stated(0, "guide", "usually neutral")),
            Sense("blunder", BLUNDER, ("blunder%1:04:00::",), 500, stated(-60, "guide", "always pejorative")),
            Sense("faux pas"),
            Sense("slip", likelihood=100),
        ),
        place="entry error, line 1",
        core=MISTAKE,
        distinctions=(
            Distinction(
                "*",
                DistinctionClass.DENOTATION,
                usually,
                phrase="a wrong act",
                concept=PeripheralConcept("wrong act"),
            ),
            Distinction("error", DistinctionClass.NEUTRAL, usually),
            Distinction("error", DistinctionClass.IMPLICATION, never, phrase="haste", concept=haste),
            Distinction("blunder", DistinctionClass.PEJORATIVE, always, sentence=QUOTE),
            Distinction("faux pas", DistinctionClass.FORMALITY, strength=Strength.HIGH),
            Distinction(
                "slip",
                DistinctionClass.IMPLICATION,
                usually,
                phrase="great haste",
                concept=haste,
                degree=Strength.HIGH,
            ),
        ),
    )
    notes = Cluster(
        "notes",
        "mistake",
        "mistake",
        Pos.NOUN,
        (
            Sense("mistake", MISTAKE, likelihood=600),
            Sense("error", MISTAKE, (), 300, stated(-30, "notes", "sometimes pejorative")),
        ),
        place="entry mistake, line 7",
        core=MISTAKE,
        distinctions=(Distinction("error", DistinctionClass.PEJORATIVE, Frequency.SOMETIMES),),
    )
    return guide, notes


def vocabulary():
    low_priced = rated("cheap", INEXPENSIVE, 700, -10, familiarity=80)
    inexpensive = rated("inexpensive", INEXPENSIVE, 1000, 10, 30)
    mean = rated("cheap", STINGY, 100, -60)
    chintzy = rated("chintzy", STINGY, 500, -100, familiarity=100)
    frugal = rated("frugal", THRIFTY, 1000, 0, formality=40)
    economical = rated("economical", THRIFTY, 400, 44, 20)
    selfish = replace(rated("selfish", SELFISH, 1000, -50), sense_keys=("selfish%3:00:00::",))
    secrecy = PeripheralConcept("secrecy", "04652438-n", is_shared=True)
    clusters = (
        wide(low_priced, [(inexpensive, 85)], definition="costing little"),
        wide(inexpensive, [(low_priced, 85)], secrecy),
        wide(mean, [(chintzy, 90), (frugal, 70), (economical, 60)], definition="unwilling to spend"),
        wide(chintzy, [(mean, 90), (frugal, 60)]),
        wide(frugal, [(economical, 80)], PeripheralConcept("restraint", is_shared=True)),
        wide(economical, [(frugal, 80)]),
        wide(selfish, [(mean, 50), (frugal, 20)]),
    )
    return Vocabulary(clusters, (), {"chintzy": ("chinchy",)})


def knowledge():
    corpus = Source("corpus", "Harbour reports")
    part = AttributeKind.PART
    ship = Concept(
        "ship",
        SHIP,
        attributes=(
            AttributeLink("captain", AttributeKind.RELATED_AGENT, 4.5, 21, CAPTAIN),
            AttributeLink("hull", part, 6.25, 40, HULL),
        ),
        values=(ValueLink("red", 1.5, 3, "color", COLOR), ValueLink("tall", 2.0, 5)),
    )
    pump = Concept("bilge pump", parent=PUMP, attributes=(AttributeLink("impellor", part, 1.25, 2),))
    return Knowledge(
        sources=(
            Source(
                "wordnet",
                "WordNet 3.0",
                "WordNet 3.0 licence",
                "Princeton University",
                "https://wordnet.princeton.edu/",
            ),
            Source("guide", "House guide"),
            Source("notes", "Desk notes"),
            Source("model", "A model"),
            corpus,
        ),
        clusters=dictionary_clusters(),
        groups=(ClusterGroup((("guide", "error"), ("notes", "mistake"))),),
        vocabulary=vocabulary(),
        offensive={Meaning("chintzy", STINGY)},
        corpus=corpus,
        concepts=(pump, ship),
        categories=(Category(("bilge pump", "ship"), ("hull",)),),
        collocation_corpus=corpus,
        collocations=(
            Collocation(
                "blunder", "n", "adjective ~", "clerical", "clerical blunder", 0, 20, Verdict.SHUNNED, "error"
            ),
            Collocation("error", "n", "adjective ~", "clerical", "clerical error", 17, 45),
        ),
    )
