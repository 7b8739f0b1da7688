"""The IRIs of the data, as prefixed names. Each depends only on its thing, so it outlasts a build."""

import re
from functools import lru_cache
from hashlib import blake2b

from kbuild.model import Pos

DEFAULT_BASE_IRI = "https://w3id.org/kbuild/"

_KINDS = (
    *("word", "form", "sense", "cluster", "group", "distinction", "nuance", "grounds", "evidence"),
    *("member", "synset", "term", "concept", "link", "category", "collocation", "source"),
)
_OF_ONE_BUILD = ("link", "category", "collocation")
_FOREIGN_PREFIXES = {
    "ili": "http://globalwordnet.org/ili/",
    "gwn": "http://ili.globalwordnet.org/ili/",
    "wn30": "http://wordnet-rdf.princeton.edu/wn30/",
}
_NEEDS_ESCAPE = re.compile(r"^-|[^A-Za-z0-9 -]")


def data_prefixes(base_iri: str, namespace: str = "") -> dict[str, str]:
    """What a corpus shows is one build's own, and lies in its ``namespace``. Words and synsets are shared."""
    own = {kind: f"{base_iri}{namespace}{kind}/" for kind in _OF_ONE_BUILD}
    return {kind: f"{base_iri}{kind}/" for kind in _KINDS} | own | _FOREIGN_PREFIXES


@lru_cache(maxsize=2**18)
def slug(text: str) -> str:
    """Text as part of an IRI. No two texts share a slug, and none holds the dot that joins parts."""
    escaped = _NEEDS_ESCAPE.sub(lambda found: "".join(f"%{byte:02X}" for byte in found[0].encode()), text)
    return escaped.replace(" ", "_")


def name(kind: str, *parts: str) -> str:
    return f"{kind}:{'.'.join(map(slug, parts))}"


def word_name(word: str, pos: Pos) -> str:
    return f"word:{slug(word)}.{pos}"


def digest(*parts: object) -> str:
    """A name for something that is known only by its content."""
    return blake2b("\0".join(map(str, parts)).encode(), digest_size=6).hexdigest()
