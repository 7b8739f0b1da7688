"""Each format of document, brought to the one outline."""

import re
from functools import cache
from pathlib import Path
from typing import Any

from lxml import etree

from kbuild.errors import InputError
from kbuild.sources.guides.outline import LINE_ATTRIBUTE, Block, element_blocks

_XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
# What people type, as Markdown. Code is blanked out, and so are other fences, lest an open one hide the rest.
_TYPED = (
    (r"^([ \t]*)[•·▪◦‣–—][ \t]+", r"\1- "),
    (r"^[ \t]*\((?:[a-z]|[ivx]+)\)[ \t]+", "- "),
    (r"(?<![~\w/(])~(?=[^\s~/])((?:[^~\n]|\n(?!\n)){1,100})(?<=\S)~(?!~)", r"<b>\1</b>"),
    (r"^ *```+ *(?!te?xt\b)\w.*\n(?:(?! *```).*\n)* *```+ *$", lambda code: _blanked(code[0])),
    (r"^ *(?:```[^`\n]*|\{:.*\}|\{%.*%\}|:::.*)$", ""),
)
_ASCIIDOC = (
    (r"(?<![ \t])[ \t]+$", ""),
    (r"^(-{4,}|/{4,}|\.{4,})\n(?:.*\n)*?\1$", lambda code: _blanked(code[0])),
    (r"^(?://.*|:[\w!-]+:.*|\[.*\]|\w+::\S*\[.*\]|[=*_]{4,}|--|\+)$", ""),
    (r"\[\[[^\[\]\n]*\]\]|\bimage:[^\s\[]{1,300}\[.*?\] ?|\[\.?line-through\]#.*?#", ""),
    (
        r"\b(?:xref:|link:|https?://)[^\s\[]+\[(.*?)\]|<<[^,>\n]*,(.*?)>>",
        lambda link: link[1] or link[2] or "",
    ),
    (r'"`|`"', '"'),
    (r"^(=+) ", lambda signs: "#" * len(signs[1]) + " "),
    (r"^(?:\*+|\.+) ", "- "),
    (
        r"^(\S.*?):{2,4}(?: +|\n+|$)",
        lambda term: f"{chr(10) * (term[0].count(chr(10)) > 0)}**{term[1].strip('*_`')}**: ",
    ),
    (r"^\|===+\n((?:.*\n)*?)\|===+$", lambda table: _asciidoc_table(table[1])),
)
_DOCUTILS_TAGS = {
    **{"term": "dt", "literal": "code", "title_reference": "em", "list_item": "li", "entry": "td"},
    **dict.fromkeys(("reference", "inline", "problematic", "target", "classifier"), "span"),
    **dict.fromkeys(("system_message", "comment", "literal_block", "substitution_definition"), "script"),
}


def markdown_blocks(path: Path, text: str) -> list[Block]:
    """Plain text is read as Markdown too: it is Markdown without the marks."""
    tokens = _markdown().parse(_rewritten(text, _TYPED))
    for token in tokens:
        if token.map and token.nesting == 1:
            token.attrSet(LINE_ATTRIBUTE, str(token.map[0] + 1))
    return html_blocks(path, _markdown().renderer.render(tokens, _markdown().options, {}))


def asciidoc_blocks(path: Path, text: str) -> list[Block]:
    """Its headings, lists, tables and marks, respelled as Markdown."""
    return markdown_blocks(path, _rewritten(text, _ASCIIDOC))


def rst_blocks(path: Path, text: str) -> list[Block]:
    from docutils import core, nodes

    def element(node: Any) -> Any:
        made = etree.Element(_DOCUTILS_TAGS.get(node.tagname, node.tagname))
        line = next((each.line for each in node.findall(nodes.Element) if each.line), 1)
        made.set(LINE_ATTRIBUTE, str(max(line - (node.tagname == "title"), 1)))
        for child in node.children:
            if isinstance(child, nodes.Text):
                etree.SubElement(made, "span").text = child.astext()
            else:
                made.append(element(child))
        return made

    # A document may not read other files, and Sphinx's glossary is a definition list.
    settings = dict.fromkeys(("file_insertion_enabled", "raw_enabled", "doctitle_xform"), False)
    quiet = {"report_level": 5, "halt_level": 5, "_disable_config": True}
    text = re.sub(
        r"(?m)^( *\.\. )glossary::(\n +:sorted:)?",
        lambda found: f"{found[1]}container::" + "\n" * bool(found[2]),
        text,
    )
    try:
        return element_blocks(element(core.publish_doctree(text, settings_overrides=settings | quiet)))
    except RecursionError as error:
        raise InputError(path, "is nested too deeply", "Indent it less") from error


def html_blocks(path: Path, text: str) -> list[Block]:
    parser = etree.HTMLParser(remove_comments=True, remove_pis=True, encoding="utf-8")
    root = etree.fromstring(_XML_DECLARATION.sub("", text).encode(errors="replace") or b" ", parser)
    # The parser mends most faults, but drops the rest of the page at these.
    for error in parser.error_log.filter_from_fatals():
        if error.type_name != "ERR_DOCUMENT_EMPTY":
            raise InputError(path, "is nested too deeply or too large", "Close the tags that are left open")
    body = None if root is None else root.find("body")
    return [] if body is None else element_blocks(body)


def parse_xml(path: Path, text: str) -> Any:
    """Entities that the file itself defines are expanded; none reaches another file or a host."""
    parser = etree.XMLParser(
        resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True
    )
    try:
        return etree.fromstring(_XML_DECLARATION.sub(lambda found: _blanked(found[0]), text).encode(), parser)
    except etree.XMLSyntaxError as error:
        problem = f"is not well-formed XML ({error.msg.partition(', line')[0].partition(', use XML')[0]})"
        raise InputError(path, problem, "Correct it there", f"line {error.lineno}") from error


def _rewritten(text: str, rules: tuple[tuple[str, Any], ...]) -> str:
    for expression, replacement in rules:
        text = re.sub(expression, replacement, text, flags=re.MULTILINE)
    return text


def _blanked(text: str) -> str:
    """Only its line ends, so that the lines after it keep their numbers."""
    return "\n" * text.count("\n")


def _asciidoc_table(body: str) -> str:
    """The header, on one line or up to the first blank one, shows how many columns there are."""
    first_line, first_lines = body.strip().split("\n")[0], body.strip().split("\n\n")[0]
    width = max(first_line.count("|") if first_line.count("|") > 1 else first_lines.count("|"), 1)
    cells = [" ".join(cell.split()) for cell in re.split(r"(?:(?<!\S)[a-z](?=\|))?\|", body)[1:]]
    rows = [f"|{'|'.join(cells[at : at + width])}|" for at in range(0, len(cells), width)]
    table = "\n".join(["", *rows[:1], "|-" * width + "|", *rows[1:]])
    return table + "\n" * max(body.count("\n") + 1 - table.count("\n"), 1)


@cache
def _markdown() -> Any:
    from markdown_it import MarkdownIt

    # In a text file an indent starts a paragraph, not code, and "[1]: ..." defines no link.
    return (
        MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
        .enable(["table", "strikethrough"])
        .disable(["code", "fence", "reference"])
    )
