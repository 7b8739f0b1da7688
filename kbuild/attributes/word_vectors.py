"""Pretrained vectors of nouns, for the best model alone.

MPNet knows rare nouns much better than the MiniLM that builds use.
"""

import logging
import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from safetensors import SafetensorError
from sklearn.preprocessing import normalize

from kbuild.attributes.mpnet import MPNet
from kbuild.english.embeddings import Vectors, embed
from kbuild.errors import MissingDataError

MODEL = "sentence-transformers/all-mpnet-base-v2"
MODEL_FILES = ("model.safetensors", "tokenizer.json")
# An article makes the model read a word as a noun.
_TEMPLATES = ("{}", "a {}")

log = logging.getLogger(__name__)


def noun_vectors(nouns: Sequence[str]) -> Vectors:
    """Unit vectors, less what the nouns have in common."""
    texts = [template.format(noun) for template in _TEMPLATES for noun in nouns]
    model = _load()
    vectors = normalize(model.encode(texts) if model else embed(texts))
    vectors = vectors.reshape(len(_TEMPLATES), len(nouns), -1).sum(axis=0)
    return np.asarray(normalize(vectors - vectors.mean(axis=0)))


@cache
def _load() -> MPNet | None:
    """The model from the folder that KBUILD_WORD_MODEL names, or else from the hub if it answers."""
    remedy = f"Set KBUILD_WORD_MODEL to a folder that holds its {' and '.join(MODEL_FILES)}."
    if folder := os.environ.get("KBUILD_WORD_MODEL"):
        try:
            return MPNet(*(Path(folder, name) for name in MODEL_FILES))
        except (OSError, ValueError, SafetensorError) as error:
            raise MissingDataError(f"{folder} does not hold {MODEL} ({error}). {remedy}") from error
    from huggingface_hub import hf_hub_download, try_to_load_from_cache

    try:
        if not try_to_load_from_cache(MODEL, MODEL_FILES[0]):
            log.info("Downloading %s (440 MB), once.", MODEL)
        paths = [
            Path(str(try_to_load_from_cache(MODEL, name) or hf_hub_download(MODEL, name)))
            for name in MODEL_FILES
        ]
    except Exception:  # The hub's client passes on the errors of whichever HTTP library it uses.
        log.warning("Could not download %s, so the weaker MiniLM stands in. %s", MODEL, remedy)
        return None
    return MPNet(*paths)
