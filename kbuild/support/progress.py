"""Progress bars on standard error, shown only when kbuild's logger is set to INFO, as the command sets it."""

import logging
from typing import Any


def progress_bar(description: str, total: float | None = None, unit: str = "") -> Any:
    """A tqdm bar, for use in a ``with`` block. Quick work finishes before it appears."""
    from tqdm import tqdm

    wanted = logging.getLogger("kbuild").isEnabledFor(logging.INFO)
    # tqdm's None means "only on a terminal".
    disable = None if wanted else True
    return tqdm(desc=description, total=total, unit=unit, unit_scale=True, delay=0.5, disable=disable)
