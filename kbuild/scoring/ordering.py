"""Attitude estimates moved towards the order in which the thesaurus puts a harsh word and its milder ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from kbuild.model import Dimension
from kbuild.scoring.claims import on_scale
from kbuild.scoring.usage import Assessment, Usage

_GAP = 15
# A pair that is far out of order probably has a wrong sense, so it pulls no harder than this.
_STRONGEST_PULL = 20
_PAIR_WEIGHT = 2
_STEP = 0.02
_STEPS = 300


def with_order(
    assessed: Mapping[Usage, Assessment], harsher_and_milder: Sequence[tuple[Usage, Usage]]
) -> dict[Usage, Assessment]:
    """Gradient descent: each pair that lacks the gap pushes apart, and each estimate pulls back."""
    ordered = dict(assessed)
    if not harsher_and_milder:
        return ordered
    usages = list(dict.fromkeys(usage for pair in harsher_and_milder for usage in pair))
    rows = {usage: row for row, usage in enumerate(usages)}
    harsher, milder = np.array([[rows[usage] for usage in pair] for pair in harsher_and_milder]).T
    estimates = np.array([assessed[usage].inferred[Dimension.ATTITUDE].value for usage in usages], float)
    values = estimates.copy()
    for _ in range(_STEPS):
        pull = _PAIR_WEIGHT * np.clip(values[harsher] - values[milder] + _GAP, 0, _STRONGEST_PULL)
        apart = np.bincount(harsher, pull, len(usages)) - np.bincount(milder, pull, len(usages))
        values -= _STEP * (values - estimates + apart)
    for usage, value in zip(usages, values.tolist(), strict=True):
        inferred, labelled = assessed[usage]
        moved = replace(inferred[Dimension.ATTITUDE], value=on_scale(value))
        ordered[usage] = Assessment({**inferred, Dimension.ATTITUDE: moved}, labelled)
    return ordered
