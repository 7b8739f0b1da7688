"""A build's facts as the files of an export folder."""

import logging
from collections.abc import Collection, Mapping
from pathlib import Path

from kbuild.mapper.folder import refuse_to_overwrite, replacing_export
from kbuild.mapper.formats import write_module
from kbuild.mapper.modules import MODULES, map_modules
from kbuild.mapper.presentation import Presentation
from kbuild.mapper.reuse import Reuse
from kbuild.mapper.void import VOID, describe, measure
from kbuild.model import Knowledge
from kbuild.wordnet import WordNet

log = logging.getLogger(__name__)


def check_destination(out: Path, presentation: Presentation) -> None:
    """Fail before a long build, rather than after it."""
    refuse_to_overwrite(
        out, (VOID, *(name for module in MODULES for name in presentation.file_names(module)))
    )


def write_export(
    knowledge: Knowledge,
    wordnet: WordNet,
    presentation: Presentation,
    out: Path,
    notes: Mapping[str, str],
    reuse: Reuse | None = None,
    inputs: Collection[str] = (),
) -> None:
    """``knowledge`` leaves out the modules that ``reuse`` keeps."""
    reuse = reuse or Reuse(out, presentation)
    modules: dict[str, str] = {}
    with replacing_export(out, presentation.base_iri, modules, inputs) as draft:
        found = reuse.copy_kept(draft)
        for module, turtle in map_modules(knowledge, wordnet, presentation):
            names = presentation.file_names(module)
            log.info("Writing %s", ", ".join(names))
            found[module] = measure(turtle)
            for name in names:
                write_module(turtle, draft / name)
            reuse.remember(module, draft, found[module])
        statistics = {module: found[module] for module in MODULES if module in found}
        modules |= {module: presentation.file_names(module)[0] for module in statistics}
        for name, text in {VOID: describe(statistics, presentation), **notes}.items():
            (draft / name).write_text(text, "utf-8", newline="\n")
