"""What speed.py times: each command's three inputs, its Python call, and what people would use instead."""

import json
import re
import shlex
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from mining import documents
from wordfreq import top_n_list

import kbuild
from kbuild.attributes.mining import mine
from kbuild.model import Pos
from kbuild.sources.dictionaries import read_dictionary
from kbuild.support.files import open_bytes
from kbuild.support.manifest import module_files
from kbuild.support.paths import QUERIES, RELEASE
from kbuild.wordnet import load_wordnet

EXAMPLES = Path(__file__).parents[1] / "examples"
SIZES = ("small", "usual", "ten times")
BUILDS = ("guide", "books", str(RELEASE))
FERNALD = "dictionaries/fernald-28900-8.txt"
NOUN_LISTS = (40, 400, 4000)
DRAFTS = (100, 1000, 10_000)
"""In words."""
_CLAUSE = "the neighbors who had lived in the street for many years said little about it"
SENTENCES = (
    ("nosy", "He is nosy."),
    ("regime", "The regime announced on Monday that the election would be put off until the spring."),
    ("break", f"They meant to break the law{f', and {_CLAUSE}' * 10}."),
)
OUT = "out"
"""The folder for outputs, which is removed before each run."""
ENDPOINT = "ENDPOINT"
"""Stands for the address of an empty store."""
SERVE_AND_PICK = """
import re, subprocess, sys, urllib.request
with subprocess.Popen(["kbuild", "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
    try:
        url = next(found[0] for line in server.stderr if (found := re.search(r"http://[^/]+", line)))
        for word in sys.argv[1:]:
            urllib.request.urlopen(f"{url}/api/pick?word={word}&least=pejorative").read()
    finally:
        server.terminate()
"""


class Case(NamedTuple):
    size: str
    arguments: str
    call: str = ""
    """By default, the command's own function. ``kb`` is the knowledge base, and ``turn`` counts the calls."""
    alternatives: Mapping[str, list[str]] = {}
    process: list[str] | None = None
    """What to run in place of the bare command."""

    @property
    def words(self) -> list[str]:
        return shlex.split(self.arguments)

    @property
    def command(self) -> str:
        name = " ".join(self.words[: 2 if self.words[0] == "evaluate" else 1])
        return f"{name} --context" if "--context" in self.words else name


def cases(data: Path) -> Iterator[Case]:
    for group in (_asking(), _handling_exports(), _building(data), _attributes(data), _merging(data)):
        yield from group


def write_inputs(data: Path) -> None:
    """Write the inputs into the current folder, and make the stores that the cases use."""
    texts = [f"{text}\n" for text in documents(data)]
    for name, some in (("corpus.txt", texts), ("shard.txt", texts[::10])):
        with Path(name).open("w") as corpus:
            corpus.writelines(some)
    words = re.findall(r"\S+\s*", "".join(texts[:200]))
    for length in DRAFTS:
        Path(f"draft-{length}.txt").write_text("".join(words[:length]))
    mine(["corpus.txt"], "counts.parquet")
    with Path("tenfold.jsonl").open("w") as tenfold:
        for entry in read_dictionary(data / FERNALD).entries * 10:
            print(json.dumps({"words": entry.words, "text": entry.text}), file=tenfold)
    listed = load_wordnet().words(Pos.NOUN)
    nouns = [word for word in top_n_list("en", 20_000)[200:] if word.isalpha() and word in listed]
    for count in NOUN_LISTS:
        Path(f"{count}.txt").write_text("\n".join(nouns[:count]))
    for name, file in (("classed", "ap-402.csv"), ("labelled", "distinctions-fernald.tsv")):
        rows = (data / "reference" / file).read_text().splitlines(keepends=True)
        Path(name + Path(file).suffix).write_text("".join(rows[: len(rows) // 10]))
    kbuild.build(dictionaries=[EXAMPLES / "style-guide.md"], corpora=[EXAMPLES / "plant-notes"], out="guide")
    kbuild.build(dictionaries=[data / FERNALD, "webster"], attributes=False, out="books")
    kbuild.load().review("The regime fell.")  # The first review lists the words and prepares the model.
    for build in BUILDS:
        kbuild.load(build).query("least-pejorative")
        with Path(f"{Path(build).name}.ttl").open("wb") as whole:
            for path in module_files(Path(build)).values():
                with open_bytes(path) as module:
                    whole.write(module.read())


def _python(code: str, *arguments: str) -> list[str]:
    return [sys.executable, "-c", code, *arguments]


def _asking() -> Iterator[Case]:
    import_only = {"import rdflib": _python("import rdflib")}
    for size, (word, kb) in zip(SIZES, [("mob", "--kb guide"), ("nosy", ""), ("break", "")], strict=True):
        call = f"kb.pick({word!r}, least='pejorative')"
        yield Case(size, f"pick {word} --least pejorative {kb}", call, import_only)
    for size, (word, sentence) in zip(SIZES, SENTENCES, strict=True):
        call = f"kb.pick({word!r}, context={sentence!r})"
        yield Case(size, f"pick {word} --context {shlex.quote(sentence)}", call)
    for size, length in zip(SIZES, DRAFTS, strict=True):
        call = f"kb.review(Path('draft-{length}.txt').read_text())"
        yield Case(size, f"review draft-{length}.txt", call)
    many = list(dict.fromkeys(choice.word for choice in kbuild.load().pick("thin") if " " not in choice.word))
    for size, words in zip(SIZES, (many[:2], many[:3], many[:20]), strict=True):
        yield Case(size, f"compare {' '.join(words)}", f"kb.compare({words})")
    for size, (word, kb) in zip(SIZES, [("boiler", "--kb guide"), ("violin", ""), ("ship", "")], strict=True):
        yield Case(size, f"attributes {word} {kb}", f"kb.attributes({word!r})")
    known = {row["word"] for row in kbuild.load().query("explore/words", start="")}
    common = [word for word in top_n_list("en", 20_000)[200:] if word in known and word.isascii()]
    for size, picks in zip(SIZES, (1, 100, 1000), strict=True):
        yield Case(size, "serve", process=_python(SERVE_AND_PICK, *common[:picks]))
    yield Case("small", "data")


def _handling_exports() -> Iterator[Case]:
    query = f"open({str(QUERIES / 'pick/least-pejorative.rq')!r}).read()"

    def with_rdflib(kb: str, then: str) -> dict[str, list[str]]:
        code = f"import rdflib; graph = rdflib.Graph().parse('{kb}/dictionary.ttl'); {then}"
        # It needs many minutes and gigabytes for the release.
        return {} if kb == str(RELEASE) else {"rdflib": _python(code)}

    def with_curl(kb: str) -> dict[str, list[str]]:
        curl = [
            "curl",
            "--fail",
            "-X",
            "POST",
            "-H",
            "Content-Type: text/turtle",
            "-T",
            f"{Path(kb).name}.ttl",
        ]
        plain = {} if kb == str(RELEASE) else {"curl": [*curl, f"{ENDPOINT}?graph=urn:kb"]}
        return plain | {"curl with `no_transaction`": [*curl, f"{ENDPOINT}?graph=urn:kb&no_transaction"]}

    builds = list(zip(SIZES, BUILDS, strict=True))
    for size, kb in builds:
        rival = with_rdflib(kb, f"list(graph.query({query}))")
        yield Case(size, f"query least-pejorative --kb {kb}", "kb.query('least-pejorative')", rival)
    for size, kb in builds:
        rival = with_rdflib(kb, "graph.serialize('rdflib.nt', 'nt')")
        yield Case(size, f"export --kb {kb} --out {OUT}/all.nt", alternatives=rival)
    for size, kb in builds:
        yield Case(size, f"check --kb {kb}")
    for size, kb in builds:
        load = f"load --kb {kb} --endpoint {ENDPOINT}"
        call = f"assert not main(f'{load} --graph urn:{{turn}}'.split())"
        yield Case(size, load, call, with_curl(kb))


def _building(data: Path) -> Iterator[Case]:
    paths = map(str, (EXAMPLES / "style-guide.md", data / FERNALD, "tenfold.jsonl"))
    dictionaries = list(zip(SIZES, paths, strict=True))
    for size, path in dictionaries:
        yield Case(size, f"extract {path}")
    for size, path in dictionaries:
        call = f"kbuild.build(dictionaries=[{path!r}], out={OUT!r})"
        yield Case(size, f"build --dictionary {path} --out {OUT}", call)
    for size, labels in (("small", "labelled.tsv"), ("usual", data / "reference/distinctions-fernald.tsv")):
        yield Case(size, f"evaluate distinctions {labels} --dictionary {data / FERNALD}")


def _attributes(data: Path) -> Iterator[Case]:
    for size, corpus in zip(SIZES, (str(EXAMPLES / "plant-notes"), "shard.txt", "corpus.txt"), strict=True):
        call = f"from kbuild.attributes.mining import mine; mine([{corpus!r}], '{OUT}/counts.parquet')"
        pipeline = {"ripgrep pipeline": ["bash", str(data.parent / "tools/mining-baseline.sh"), corpus]}
        yield Case(size, f"mine {corpus} --out {OUT}/counts.parquet", call, pipeline)
    for size, nouns in zip(SIZES, NOUN_LISTS, strict=True):
        yield Case(size, f"cluster counts.parquet --words {nouns}.txt -k {min(nouns // 10, 40)}")
    for size, nouns in (("small", "--classes 3 --size 12"), ("usual", "")):
        yield Case(size, f"evaluate nouns counts.parquet {nouns}")
    for size, classed in (("small", "classed.csv"), ("usual", data / "reference/ap-402.csv")):
        yield Case(size, f"evaluate categories counts.parquet --words {classed} --seeds 1")


def _merging(data: Path) -> Iterator[Case]:
    ontologies = (
        EXAMPLES / "plant.ttl",
        data / "vocabularies/prov-o.ttl",
        data / "vocabularies/schema-org.nt",
    )
    for size, theirs in zip(SIZES, ontologies, strict=True):
        call = f"from kbuild.merging import merge; merge({str(theirs)!r}, out='{OUT}/merged.owl')"
        yield Case(size, f"merge {theirs} --out {OUT}/merged.owl", call)
