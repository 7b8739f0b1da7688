"""Clusters of near-synonyms for the whole common vocabulary."""

from pathlib import Path

from kbuild.model import Vocabulary
from kbuild.sources import catalog
from kbuild.sources import lexicon as own
from kbuild.vocabulary.clusters import make_clusters
from kbuild.vocabulary.definitions import read_definitions
from kbuild.vocabulary.edits import EDITORS
from kbuild.vocabulary.inventory import other_spellings, take_inventory
from kbuild.wordnet import WordNet

__all__ = ["build_vocabulary"]


def build_vocabulary(
    wordnet: WordNet, *, webster: Path | None, wiktionary: Path | None, lexicon: Path = own.FOLDER
) -> Vocabulary:
    """The lexicon's clusters, and plain ones for the words that it lacks. They have no scores yet."""
    definitions = read_definitions(webster, wiktionary)
    inventory = take_inventory(own.read_lexicon(lexicon), wordnet, definitions)
    used = [catalog.WEBSTER] * bool(webster) + [catalog.WIKTIONARY] * bool(wiktionary)
    return Vocabulary(
        make_clusters(inventory, definitions),
        (own.SOURCE, catalog.WORDNET, *used, EDITORS, catalog.MODEL),
        other_spellings(inventory),
    )
