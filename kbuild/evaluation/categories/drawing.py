"""Clusters as a picture: a box for each, with the nouns of other classes than its commonest set apart."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, tostring

from kbuild.evaluation.nouns import ClassedNoun

_COLUMNS = 4
_WIDTH, _GAP, _PADDING, _LINE = 330, 12, 10, 16
_LETTERS_A_LINE = 42
_INK, _RIGHT, _WRONG = "#1f2933", "#2f6fb0", "#b3401f"


def draw_clusters(nouns: Sequence[ClassedNoun], clusters: Sequence[int], title: str) -> str:
    """A self-contained SVG document."""
    members = defaultdict(list)
    for noun, cluster in zip(nouns, clusters, strict=True):
        members[cluster].append(noun)
    svg = Element(
        "svg", {"xmlns": "http://www.w3.org/2000/svg", "font-family": "monospace", "font-size": "12"}
    )
    SubElement(svg, "title").text = title
    SubElement(svg, "rect", width="100%", height="100%", fill="white")
    _text(svg, _GAP, 2 * _GAP, title, _INK).set("font-weight", "bold")
    heights = [3 * _GAP] * min(_COLUMNS, max(len(members), 2))
    for some in sorted(members.values(), key=lambda some: -_commonest(some)[1] / len(some)):
        column = heights.index(min(heights))
        box = SubElement(
            svg, "g", transform=f"translate({_GAP + column * (_WIDTH + _GAP)} {heights[column]})"
        )
        heights[column] += _draw_cluster(box, some) + _GAP
    width, height = _GAP + len(heights) * (_WIDTH + _GAP), max(heights)
    svg.attrib |= {"width": str(width), "height": str(height), "viewBox": f"0 0 {width} {height}"}
    return tostring(svg, encoding="unicode") + "\n"


def _commonest(nouns: Sequence[ClassedNoun]) -> tuple[str, int]:
    return Counter(noun.classes[0] for noun in nouns).most_common(1)[0]


def _draw_cluster(box: Element, nouns: Sequence[ClassedNoun]) -> int:
    """Returns the height of the box."""
    label, count = _commonest(nouns)
    right = ", ".join(noun.word for noun in nouns if noun.classes[0] == label)
    wrong = ", ".join(f"{noun.word} ({noun.classes[0]})" for noun in nouns if noun.classes[0] != label)
    lines = [
        (line, color)
        for text, color in ((right, _INK), (wrong, _WRONG))
        for line in textwrap.wrap(text, _LETTERS_A_LINE)
    ]
    height = (len(lines) + 2) * _LINE + _PADDING
    SubElement(box, "rect", width=str(_WIDTH), height=str(height), fill="#f4f6f8")
    SubElement(box, "rect", width=str(_WIDTH), height="5", fill=_WRONG)
    SubElement(box, "rect", width=str(_WIDTH * count // len(nouns)), height="5", fill=_RIGHT)
    _text(box, _PADDING, _LINE + 6, f"{label[:28]}: {count} of {len(nouns)}", _RIGHT).set(
        "font-weight", "bold"
    )
    for number, (line, color) in enumerate(lines, 2):
        _text(box, _PADDING, number * _LINE + _PADDING, line, color)
    return height


def _text(parent: Element, x: int, y: int, text: str, color: str) -> Element:
    element = SubElement(parent, "text", x=str(x), y=str(y), fill=color)
    # XML cannot hold control characters.
    element.text = "".join(letter if letter.isprintable() else " " for letter in text)
    return element
