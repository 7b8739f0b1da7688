"""Measures `pick --context` on the editors' test edits and on blanks. SWORDS is in context_fit.py.

python benchmarks/context.py [../shared/data] [--kb EXPORT]
"""

import time
from statistics import fmean, median, quantiles

import context_data as data

import kbuild
from kbuild.wordnet import load_wordnet


def editors_word(kb, shared):
    wordnet, edits = load_wordnet(), list(data.edits(shared, "test"))
    for label, has_sentence in (("The editor's word", True), ("  with no sentence", False)):
        right = []
        for edit in edits:
            words = data.offered(
                kb, edit.word, least="loaded", context=edit.sentence if has_sentence else None
            )
            right.append([data.is_form_of(wordnet, edit.added, word) for word in words])
        first, three, anywhere = (fmean(any(each[:count]) for each in right) for count in (1, 3, None))
        print(f"{label}: first {first:.3f}, among three {three:.3f}, at all {anywhere:.3f}", len(edits))


def blanks(kb, shared):
    sets = [(pos, words.split()) for pos, each in data.BLANK_SETS.items() for words in each]
    items = data.blanks(shared, sets, 700, data.HELD_BACK_SHARDS)
    answers = [each.answer for each in items]
    picked = [(each, kb.pick(each.words, context=each.sentence)[0]) for each in items]
    right = [(each, choice) for each, choice in picked if choice.word == each.answer]
    commonest = fmean(max(each.words, key=answers.count) == each.answer for each in items)
    first = {tuple(words): kb.pick(words)[0].word for _, words in sets}
    print(f"Blanks: {len(right) / len(items):.3f}; the commonest word: {commonest:.3f}", len(items))
    print(f"  with no sentence: {fmean(first[tuple(each.words)] == each.answer for each in items):.3f}")
    print(
        f"  the form, when the word is right: {fmean(choice.form == each.form for each, choice in right):.3f}"
    )


def speed(kb, shared):
    """The model is loaded, and each word is new to the process."""
    edits = list({each.word: each for each in data.edits(shared, "dev")}.values())[:200]
    times = []
    for edit in edits:
        start = time.perf_counter(), time.process_time()
        data.offered(kb, edit.word, least="loaded", context=edit.sentence)
        times.append((time.perf_counter() - start[0], time.process_time() - start[1]))
    for label, each in zip(("Time", "CPU time"), zip(*times[1:], strict=True), strict=True):
        most = quantiles(each, n=10)[-1]
        print(f"{label}: median {1000 * median(each):.0f} ms, nine in ten {1000 * most:.0f} ms")


def main():
    args = data.arguments(__doc__).parse_args()
    kb = kbuild.load(args.kb)
    for measure in (speed, blanks, editors_word):
        measure(kb, args.shared)


if __name__ == "__main__":
    main()
