"""The prose of HTML and Markdown, with a blank line between paragraphs."""

import html
import re
from pathlib import Path

from kbuild.errors import InputError

MAX_NESTING = 2000

_PARAGRAPH_END = "\0"
_NOT_PROSE = {"script", "style", "template", "nav", "pre", "svg", "math", "noscript", "select"}
_BLOCKS = """address article aside blockquote button caption dd details div dl dt figcaption figure footer
form h1 h2 h3 h4 h5 h6 header hr label li main nav ol p pre section summary table td th title tr ul"""
_SEPARATORS = dict.fromkeys(_BLOCKS.split(), _PARAGRAPH_END) | {"br": " "}

# Every repeat is bounded or stops at the character that opens it, so no text takes quadratic time.
_MARKDOWN_RULES = [
    (re.compile(pattern, re.MULTILINE), replacement)
    for pattern, replacement in [
        (r"\A--- *\n(?:.*\n){0,200}?(?:---|\.\.\.) *$", ""),  # front matter
        (r"^ {0,8}(```|~~~)[^`\n]*\n(?s:.*?)(?:^ {0,8}\1.*|\Z)", "\n"),  # code
        (r"<!--(?s:.*?)(?:-->|\Z)", ""),
        (r"^ {0,3}\[[^\[\]\n]+\]: .*", ""),  # where a link leads
        (r"\{:[^{}\n]*\}", ""),  # kramdown's attributes
        (r"\\[\[\]]", ""),
        (r"!\[[^\[\]]*\]\((?:[^()]|\([^()]*\))*\)", ""),
        (r"\[([^\[\]]*)\](?:\((?:[^()]|\([^()]*\))*\)|\[[^\[\]]*\])", r"\1"),
        (r"</?[A-Za-z][^<>\n]*>", ""),
        (r"^(?: {0,3}>)+", ""),
        (r"^ {0,3}#{1,6} (.*)", r"\n\1\n"),
        (r"^ {0,12}(?:[-*+]|\d{1,9}[.)]) ", r"\n"),
    ]
]


def markdown_prose(text: str) -> str:
    for pattern, replacement in _MARKDOWN_RULES:
        text = pattern.sub(replacement, text)
    return html.unescape(text)


def html_prose(path: Path, text: str) -> str:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, no_network=True)
    root = etree.fromstring(text.encode(), parser) if text.strip() else None
    if any(error.level == etree.ErrorLevels.FATAL for error in parser.error_log):
        raise InputError(
            path, f"nests elements over {MAX_NESTING} deep", "Close its tags, or save it as text"
        )
    if root is None:
        return ""
    pieces = []
    walk = etree.iterwalk(root, events=("start", "end", "comment", "pi"))
    for event, element in walk:
        pieces.append(_SEPARATORS.get(element.tag, ""))
        if event != "start":
            pieces.append(element.tail or "")
        elif element.tag in _NOT_PROSE:
            walk.skip_subtree()
        else:
            pieces.append(element.text or "")
    paragraphs = (" ".join(paragraph.split()) for paragraph in "".join(pieces).split(_PARAGRAPH_END))
    return "\n\n".join(filter(None, paragraphs))
