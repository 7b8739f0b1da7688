"""The collocations module: what each word goes with, and what it shuns."""

from collections.abc import Sequence
from itertools import groupby
from operator import attrgetter

from kbuild.mapper.lexicon import Lexicon
from kbuild.mapper.names import name
from kbuild.mapper.turtle import english, string
from kbuild.model import Pos, Source
from kbuild.model.collocations import Collocation


def write_collocations(lexicon: Lexicon, collocations: Sequence[Collocation], corpus: Source) -> None:
    source = name("source", corpus.id)
    for (word, pos), own in groupby(collocations, attrgetter("word", "pos")):
        named = {_name(each): each for each in own}
        lexicon.turtle.add(lexicon.word(word, Pos(pos)), {"kb:collocation": list(named)})
        for subject, each in named.items():
            lexicon.turtle.individual(
                subject,
                "kb:Collocation",
                each.phrase,
                {
                    "kb:collocate": english(each.collocate),
                    "kb:construction": string(each.construction),
                    "kb:verdict": string(each.verdict),
                    "kb:source": source,
                    "kb:occurrences": each.count,
                    "kb:logLikelihood": each.strength,
                    "kb:rival": english(each.rival),
                },
            )


def _name(each: Collocation) -> str:
    """Such as ``collocation:strong.a.before-noun.tea``."""
    first, second = each.construction.split()
    place = f"before-{second}" if first == "~" else f"after-{first}"
    return name("collocation", each.word, each.pos, place, each.collocate)
