"""Sets of patterns, and the files that hold them."""

import hashlib
import itertools
import re
import tomllib
from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import Any

from kbuild.attributes.counts import FREQUENCY
from kbuild.attributes.mining.english import DATA
from kbuild.attributes.mining.notation import MAX_SEQUENCES, NotationError, Sequence, expand, too_many
from kbuild.errors import InputError
from kbuild.support.files import format_suffix, read_text, read_toml

BUNDLED = ("default", "paper", "frequency")
MAX_RELATIONS = 100
MAX_ALIKE = 64

_NAME = re.compile(r"[\w-]+")
_STRAIGHT_QUOTES = str.maketrans("“”‘’\xa0", "\"\"'' ")
_LINE = re.compile(r"(?:([\w-]+)\s*(?::\s|=|\t))?\s*(.*)")


@dataclass(frozen=True)
class Patterns:
    sequences: tuple[Sequence, ...]
    compounds: bool
    """Whether a compound of WordNet's is one word."""
    new_compounds: frozenset[str]
    """The relations in which other compounds count as themselves, as well as for their head."""
    base_forms: bool
    """Whether a word is counted under its base form, or as it is written."""
    terms: tuple[str, ...] = ()
    """More nouns and compounds for the lexicon. One in capitals is an abbreviation."""

    @property
    def digest(self) -> str:
        """The same for the same patterns, however their file is laid out."""
        sequences = sorted(
            (relation, [(sorted(item.words), sorted(item.tags), item.negated, item.slot) for item in items])
            for relation, items in self.sequences
        )
        return hashlib.sha256(
            repr((sequences, self.compounds, sorted(self.new_compounds), self.base_forms)).encode()
        ).hexdigest()[:24]

    @property
    def relations(self) -> list[str]:
        return sorted({FREQUENCY, *(sequence.relation for sequence in self.sequences)})

    @property
    def alike(self) -> list[list[Sequence]]:
        """The sequences by outlet. However many of one list match, the pair counts once."""
        outlet = attrgetter("outlet")
        return [list(group) for _, group in itertools.groupby(sorted(self.sequences, key=outlet), outlet)]


def read_patterns(source: str | Path | None = None) -> Patterns:
    """A bundled set by name, a TOML file, or a text file of ``relation: pattern`` lines."""
    source = source or "default"
    is_bundled = isinstance(source, str) and source.lower() in BUNDLED
    path = DATA / f"{str(source).lower()}.toml" if is_bundled else Path(source)
    if format_suffix(path) == ".toml":
        # kbuild's own files need none of the care, and none of the time, that reading a user's takes.
        own = tomllib.loads(path.read_text("utf-8")) if is_bundled else read_toml(path, "Correct it")
        settings = _checked_settings(path, own)
    else:
        settings = _line_settings(read_text(path, limit=2**20).translate(_STRAIGHT_QUOTES))
    sequences: list[Sequence] = []
    for relation, patterns in settings["relations"].items():
        for pattern in patterns:
            try:
                sequences += expand(relation, pattern, settings.get("phrases", {}))
                if len(sequences) > MAX_SEQUENCES:
                    raise too_many()
            except NotationError as error:
                raise InputError(path, error.problem, error.remedy, f"pattern {pattern[:80]!r}") from None
    if not 0 < len({sequence.relation for sequence in sequences}) <= MAX_RELATIONS:
        problem = f"must hold from 1 to {MAX_RELATIONS} relations"
        raise InputError(path, problem, "Write patterns such as: the * of the C [is|was]")
    new_compounds = frozenset(settings.get("new_compounds", ()))
    compounds, base_forms = settings.get("compounds", True), settings.get("base_forms", True)
    found = Patterns(tuple(dict.fromkeys(sequences)), compounds, new_compounds, base_forms)
    if len(crowded := max(found.alike, key=len)) > MAX_ALIKE:
        problem = f"has over {MAX_ALIKE} ways to match one pair of words"
        raise InputError(path, problem, "Join words as [one|of|several]", f"relation {crowded[0].relation}")
    return found


def _line_settings(text: str) -> dict[str, Any]:
    relations: dict[str, list[str]] = {}
    for line in map(str.strip, text.split("\n")):
        if line and not line.startswith("#") and (parts := _LINE.fullmatch(line)):
            relations.setdefault((parts[1] or "attribute").lower(), []).append(parts[2].strip('"'))
    return {"relations": relations}


def _checked_settings(path: Path, settings: dict[str, Any]) -> dict[str, Any]:
    expected = {
        "relations": dict,
        "phrases": dict,
        "compounds": bool,
        "new_compounds": list,
        "base_forms": bool,
    }
    # Relations may stand at the top of the file too.
    relations = {key: settings.pop(key) for key in list(settings) if key not in expected}
    for key, value in settings.items():
        if not isinstance(value, expected[key]):
            raise InputError(path, f"{key} is not a {expected[key].__name__}", "See docs/mining.md")
    relations |= settings.get("relations", {})
    relations = {name: value if isinstance(value, list) else [value] for name, value in relations.items()}
    lists = {
        "phrases": settings.get("phrases", {}).values(),
        "new_compounds": settings.get("new_compounds", []),
    }
    for name, values in (lists | relations).items():
        if not _NAME.fullmatch(name) or not all(isinstance(value, str) for value in values):
            remedy = 'Write lines such as: attribute = ["the * of the C [is|was]"]'
            raise InputError(path, f"{name!r} is not a name with patterns in quotes", remedy)
    return settings | {"relations": relations}
