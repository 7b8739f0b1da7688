"""Modules that an earlier build wrote from the same inputs, and that need not be made again."""

import logging
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from kbuild.errors import InputError
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.void import Statistics
from kbuild.support.caching import read_json, write_json
from kbuild.support.manifest import checksum

log = logging.getLogger(__name__)


class Recipe(NamedTuple):
    modules: Sequence[str]
    folder: Path
    """In the cache, and named after all that the modules are made from. It holds checksums and counts."""


class Reuse:
    def __init__(self, out: Path, presentation: Presentation) -> None:
        self._out = out
        self._presentation = presentation
        self._receipt_paths: dict[str, Path] = {}
        self._kept: dict[str, Any] = {}

    def keeps(self, recipe: Recipe) -> bool:
        """Whether the export in ``out`` has these modules already. If so, they go into the next one."""
        paths = {module: recipe.folder / f"{module}.json" for module in recipe.modules}
        self._receipt_paths |= paths
        receipts = {module: read_json(path) for module, path in paths.items()}
        if not all(
            each and each["files"] == self._checksums(module, self._out) for module, each in receipts.items()
        ):
            return False
        log.info("Unchanged since the last build: %s", ", ".join(recipe.modules))
        self._kept |= receipts
        return True

    def copy_kept(self, draft: Path) -> dict[str, Statistics]:
        statistics = {}
        for module, receipt in self._kept.items():
            for name in receipt["files"]:
                shutil.copyfile(self._out / name, draft / name)
            if receipt["files"] != self._checksums(module, draft):
                raise InputError(self._out, "was changed during the build", "Build again")
            triples, instances, links, sources = receipt["statistics"]
            statistics[module] = Statistics(triples, Counter(instances), Counter(links), sources)
        return statistics

    def remember(self, module: str, draft: Path, statistics: Statistics) -> None:
        if path := self._receipt_paths.get(module):
            write_json(path, {"files": self._checksums(module, draft), "statistics": statistics})

    def _checksums(self, module: str, folder: Path) -> dict[str, str]:
        paths = (folder / name for name in self._presentation.file_names(module))
        return {path.name: checksum(path) for path in paths if path.is_file()}
