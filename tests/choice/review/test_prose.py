"""Which parts of a file are the writer's own prose, and where they are."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from kbuild.choice.review.prose import MARKUPS, Prose


def places(source, markup, word="mob"):
    prose = Prose(source, markup)
    return [
        prose.place(sentence.starts[at], sentence.end(at))
        for sentence in prose.sentences()
        for at, each in enumerate(sentence.words)
        if each == word
    ]


@pytest.mark.parametrize(
    ("markup", "source"),
    [
        ("text", 'He said "a mob came" and left.'),
        ("text", "He said “a mob came,\nand the mob left”."),
        ("text", "He said 'the mob didn't come' and left."),
        ("text", "“It goes on, with a mob.\n\n“And ends.”"),
        ("text", "See https://example.org/a/mob or mob.txt, mob_size, @mob or mob@example.org."),
        ("markdown", "Run `mob` or ``a ` mob``."),
        ("markdown", "```sh\nmob\n\nmob\n```\n"),
        ("markdown", "1. Run:\n\n   ~~~\n   mob\n   ~~~\n"),
        ("markdown", "Run:\n\n    mob\n"),
        ("markdown", "> A mob\nand a mob.\n"),
        ("markdown", "---\ntitle: mob\n---\nText."),
        ("markdown", '[text](pages/mob "mob") [text][mob]\n\n[mob]: mob'),
        ("markdown", "<!-- mob -->"),
        ("html", '<p class="mob" title="a > mob">Text</p>'),
        ("html", "<SCRIPT>mob</SCRIPT><style>mob</style><pre>mob</pre><code>mob</code>"),
        ("html", "<blockquote><p>mob</p></blockquote><q>mob</q>"),
        ("html", "<p>&ldquo;A <b>mob</b>&rdquo; and &quot;a mob&quot;</p>"),
    ],
)
def test_code_and_quotations_are_left_out(markup, source):
    assert places(source, markup) == []
    assert len(places(f"{source}\n\n<p>A mob.", markup)) == 1


@pytest.mark.parametrize(
    ("markup", "source", "line", "column"),
    [
        ("text", "One.\r\nA mob.", 2, 3),
        ("text", "One.\rA mob.", 2, 3),
        ("text", "    A mob, indented.", 1, 7),
        ("text", "The boys' mob isn't the girls' own.", 1, 11),
        ("text", 'A 12" pipe hit the mob.', 1, 20),
        ("text", '"Open\n\nA mob.', 3, 3),
        ("text", "If a < b, a mob > 3.", 1, 13),
        ("markdown", "Ça `x` **mob**", 1, 10),
        ("markdown", "- item\n\n    a [mob](x)", 3, 8),
        ("markdown", "| a | _mob_ |", 1, 8),
        ("markdown", "A stray ` tick.\n\nA mob and `code`.", 3, 3),
        ("html", "<p>A &amp;\n\n    <em>mob</em></p>", 3, 9),
    ],
)
def test_a_word_keeps_its_place(markup, source, line, column):
    assert places(source, markup) == [(line, column, "mob")]


def test_a_heading_or_a_cell_is_a_sentence_of_its_own():
    for markup, source in (("markdown", "# A title\nMr. Low left"), ("html", "<td>A title<td>Mr. Low left")):
        assert [each.words[0] for each in Prose(source, markup).sentences()] == ["A", "Mr"]


@given(
    st.lists(st.sampled_from([*"\"'`*_[]()<>#|&\n\r ", " mob ", "<p>", "&amp;", "```", "    "])).map("".join),
    st.sampled_from(MARKUPS),
)
def test_any_place_leads_back_to_the_word(source, markup):
    for line, column, text in places(source, markup):
        assert text == "mob" == source.splitlines()[line - 1][column - 1 :][:3]
