"""Rebuild exports/ from the pinned inputs, and replace it only if the result passes every check.

Usage: release.py DATA, where DATA holds the files under [data] in release-inputs.toml.
"""

import logging
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from kbuild.building.pipeline import extract_knowledge
from kbuild.building.settings import Settings
from kbuild.checks import check_export
from kbuild.errors import KbuildError
from kbuild.mapper.folder import replacing_export
from kbuild.mapper.writing import write_export
from kbuild.sources import catalog
from kbuild.support.manifest import RELEASE_NAME, checksum, read_manifest
from kbuild.support.paths import RELEASE
from kbuild.wordnet import load_wordnet

PINS = tomllib.loads(Path(__file__).with_name("release-inputs.toml").read_text("utf-8"))


def verify_inputs(data: Path) -> None:
    for source, files in PINS.items():
        folder = data if source == "data" else catalog.require(source)
        for name, expected in files.items():
            path = folder / name
            if not path.is_file():
                raise KbuildError(f"{path} is missing. Name the folder that has it: make release SHARED=DIR")
            if checksum(path) != expected:
                raise KbuildError(
                    f"{path} is not the pinned file. Restore it, or pin it in release-inputs.toml."
                )


def release_settings(data: Path) -> Settings:
    def pinned(folder: str) -> tuple[str, ...]:
        return tuple(str(data / name) for name in PINS["data"] if name.startswith(folder))

    return Settings(
        name=RELEASE_NAME,
        dictionaries=(*pinned("dictionaries/"), "webster"),
        corpora=(*pinned("corpus/"), *pinned("fiction/")),
        general_corpus=True,
        corpus_title="39,328 articles of English Wikipedia, 100 works of fiction, and definitions of nouns",
        corpus_licence="CC BY-SA 4.0",
        corpus_credit="Wikipedia's and Wiktionary's contributors; public-domain fiction, collected as "
        "LitBank (CC BY 4.0); WordNet 3.0; Webster's dictionary of 1913",
        licence="https://creativecommons.org/licenses/by-sa/4.0/",
        quotes=False,
        packed=True,
    )


def release(data: Path) -> None:
    verify_inputs(data)
    settings, wordnet = release_settings(data), load_wordnet()
    with tempfile.TemporaryDirectory(prefix="kbuild-") as scratch:
        candidate = Path(scratch, "release")
        write_export(extract_knowledge(settings, wordnet)[0], wordnet, settings, candidate, {})
        if findings := check_export(candidate, reason=True):
            listed = "".join(
                f"\n  {finding.term}: {finding.problem} {finding.remedy}" for finding in findings
            )
            raise KbuildError(f"The new release fails its checks, so the earlier one stays.{listed}")
        manifest = read_manifest(candidate)
        with replacing_export(RELEASE, manifest.base_iri, manifest.modules) as draft:
            for name in manifest.files:
                shutil.copyfile(candidate / name, draft / name)


if __name__ == "__main__":
    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%X")
    logging.getLogger("kbuild").setLevel(logging.INFO)
    try:
        release(Path(sys.argv[1]))
    except KbuildError as error:
        sys.exit(f"release: {error}")
