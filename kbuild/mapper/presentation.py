"""How an export presents its facts."""

from dataclasses import dataclass

from kbuild import __version__
from kbuild.mapper.formats import SUFFIXES
from kbuild.mapper.names import DEFAULT_BASE_IRI, slug
from kbuild.support.manifest import RELEASE_NAME

# Protégé opens the larger modules slowly, so a packed export has only these in RDF/XML.
_PACKED_AS_OWL = ("schema", "dictionary")


@dataclass(frozen=True, kw_only=True)
class Presentation:
    base_iri: str = DEFAULT_BASE_IRI
    name: str = RELEASE_NAME
    """Keeps one build's ontologies and links apart from another's."""
    title: str = "kbuild"
    version: str = __version__
    licence: str = ""
    """The IRI of the licence of the data."""
    quotes: bool = True
    formats: tuple[str, ...] = ("turtle", "rdfxml")
    packed: bool = False
    """Write the layout of the release instead of ``formats``: gzipped Turtle, and a little RDF/XML."""

    @property
    def namespace(self) -> str:
        return "" if self.name == RELEASE_NAME else f"build/{slug(self.name)}/"

    def file_names(self, module: str) -> list[str]:
        """The files of a module. The first is the one that kbuild reads back."""
        if self.packed:
            return [f"{module}.ttl.gz", *([f"{module}.owl"] if module in _PACKED_AS_OWL else [])]
        return [module + SUFFIXES[each] for each in self.formats]
