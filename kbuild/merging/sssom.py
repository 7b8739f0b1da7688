"""Matches as an SSSOM table, for the user to edit and pass back."""

import csv
import io
import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from kbuild.errors import InputError
from kbuild.mapper.names import digest, slug
from kbuild.merging.classes import NamedClass, local_name
from kbuild.merging.matching import BROAD_MATCH, CLOSE_MATCH, SYNSET_ID, Match
from kbuild.merging.survey import Survey
from kbuild.sources.tables import Row, read_table
from kbuild.support.files import read_text
from kbuild.support.spreadsheets import inert
from kbuild.wordnet import WordNet

EQUIVALENT, SUBCLASS = "owl:equivalentClass", "rdfs:subClassOf"
PREDICATES = (CLOSE_MATCH, "skos:exactMatch", BROAD_MATCH, EQUIVALENT, SUBCLASS)

_COLUMNS = (
    *("subject_id", "subject_label", "predicate_id", "object_id", "object_label"),
    *("mapping_justification", "confidence", "comment"),
)
_REQUIRED = ("subject_id", "predicate_id", "object_id")
_WN30 = "http://wordnet-rdf.princeton.edu/wn30/"
_SET_ID = "# mapping_set_id: "
_CURIE_MAP_LINE = re.compile(r"""^"?#\s+([\w.-]+):\s+"*(\w+:[^\s";,]+)""", re.MULTILINE)


def to_sssom(matches: Sequence[Match], prefixes: Mapping[str, str], base_iri: str, wordnet: WordNet) -> str:
    curies = {"wn30": _WN30, "term": f"{base_iri}term/"}
    rows = io.StringIO()
    writer = csv.writer(rows, delimiter="\t", lineterminator="\n")
    writer.writerow(_COLUMNS)
    for match in matches:
        others = "; ".join(f"wn30:{each} ({wordnet.synset(each).definition})" for each in match.alternatives)
        cells = [
            _curie(match.owl_class, prefixes, curies),
            match.label,
            match.predicate,
            f"wn30:{match.meaning}" if match.is_synset else f"term:{slug(match.meaning)}",
            wordnet.synset(match.meaning).definition if match.is_synset else match.meaning,
            "semapv:CompositeMatching" if match.is_synset else "semapv:LexicalMatching",
            f"{match.confidence:.2f}",
            f"Other senses: {others}" if others else "",
        ]
        writer.writerow(map(inert, cells))
    curie_map = "".join(f"#   {prefix}: {json.dumps(iri)}\n" for prefix, iri in sorted(curies.items()))
    body = (
        f"# curie_map:\n{curie_map}# license: https://w3id.org/sssom/license/unspecified\n{rows.getvalue()}"
    )
    return f"{_SET_ID}{base_iri}mappings/{digest(body)}\n{body}"


def read_matches(
    path: Path, classes: Mapping[str, NamedClass], wordnet: WordNet, surveys: Sequence[Survey]
) -> list[Match]:
    text = read_text(path)
    curies = {"wn30": _WN30, "term": f"{surveys[0].base_iri}term/"} | dict(_CURIE_MAP_LINE.findall(text))
    rows = read_table(path, _REQUIRED, text=re.sub(r'(?m)^"?#.*', "", text))
    wanted = [row for row in rows if row.cells.get("predicate_modifier", "").lower() != "not"]
    return [_match(path, row, curies, classes, wordnet, surveys) for row in wanted]


def _match(
    path: Path,
    row: Row,
    curies: dict[str, str],
    classes: Mapping[str, NamedClass],
    wordnet: WordNet,
    surveys: Sequence[Survey],
) -> Match:
    def refuse(column: str, remedy: str) -> InputError:
        return InputError(path, f"{column} is {row.cells[column]!r}", remedy, f"line {row.line}")

    def expanded(column: str) -> str:
        prefix, _, rest = row.cells[column].partition(":")
        namespace = curies.get(prefix) or curies.get(prefix.lower())
        return namespace + rest if namespace else row.cells[column]

    iri = expanded("subject_id")
    if iri not in classes:
        raise refuse(
            "subject_id", "Name a class of the ontology, with its prefix in the curie_map, or delete the row"
        )
    predicate = next((each for each in PREDICATES if each.lower() == row.cells["predicate_id"].lower()), None)
    if predicate is None:
        raise refuse("predicate_id", f"Use one of {', '.join(PREDICATES)}")
    meaning = _meaning(expanded("object_id"), wordnet, surveys)
    if meaning is None:
        raise refuse(
            "object_id", "Give a noun synset of WordNet 3.0, such as wn30:04194289-n, or a term of the build"
        )
    try:
        confidence = float(row.cells.get("confidence", "").replace(",", ".") or 1)
        if not 0 <= confidence <= 1:
            raise ValueError(confidence)
    except ValueError as error:
        raise refuse("confidence", "Give a number from 0 to 1, or leave it empty") from error
    return Match(iri, classes[iri].labels[0], predicate, meaning, confidence)


def _meaning(iri: str, wordnet: WordNet, surveys: Sequence[Survey]) -> str | None:
    name = local_name(iri)
    meaning = unquote(name.replace("_", " ")).lower()
    if not SYNSET_ID.fullmatch(meaning):
        return meaning if any(survey.terms([meaning]) for survey in surveys) else None
    # Other versions of WordNet give the same numbers to other synsets.
    if iri.removesuffix(name) not in ("", _WN30, *(f"{survey.base_iri}synset/" for survey in surveys)):
        return None
    try:
        return wordnet.synset(meaning).id
    except LookupError:
        return None


def _curie(iri: str, prefixes: Mapping[str, str], curies: dict[str, str]) -> str:
    """The IRI under a prefix, which is added to ``curies``."""
    namespace = iri[: iri.rindex(local_name(iri))]
    usable = {prefix: each for prefix, each in prefixes.items() if prefix.isalnum() and prefix not in curies}
    prefix = next(
        (prefix for prefix, each in (curies | usable).items() if each == namespace), f"ns{len(curies) - 1}"
    )
    curies[prefix] = namespace
    return f"{prefix}:{iri.removeprefix(namespace)}"
