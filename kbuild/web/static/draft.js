// A reviewed text, as pieces: plain stretches, and marked words that can be replaced.

export const DELETE = "delete";
const LONGEST_SENTENCE = 1000;
// A capital A in mid-sentence is a name, as in "plan A".
const ARTICLE = /((?<=^|[\s“"(])a|(?<=(?:^|[.!?:\n])[\s“”"(]*)A)n?(?=\s*$)/;

/** Each piece is { text }, with { mark, chosen } if it is marked. */
export function pieces(text, marks) {
  const lines = text.split("\n");
  const cut = [];
  let [end, line, lineStart] = [0, 0, 0];
  for (const mark of marks) {
    while (line < mark.line - 1) lineStart += lines[line++].length + 1;
    // A column counts characters, and an emoji is two places of a string.
    const start = lineStart + [...lines[line]].slice(0, mark.column - 1).join("").length;
    if (start < end) continue;
    cut.push({ text: text.slice(end, start) }, { text: mark.text, mark, chosen: null });
    end = start + mark.text.length;
  }
  return [...cut, { text: text.slice(end) }];
}

/** The sentence in which a piece first stood. */
export function sentence(cut, place) {
  const texts = cut.map((piece) => piece.text);
  const sentences = new Intl.Segmenter("en", { granularity: "sentence" }).segment(texts.join(""));
  return sentences
    .containing(texts.slice(0, place).join("").length)
    .segment.trim()
    .slice(0, LONGEST_SENTENCE);
}

/** What each piece now says. A deletion takes its space and capital along, and "a" or "an" follows suit. */
export function wording(cut) {
  const said = cut.map(({ text, chosen }) => (chosen === DELETE ? "" : (chosen ?? text)));
  cut.forEach(({ text, chosen }, place) => {
    if (!chosen) return;
    const before = said.findLastIndex((each, other) => other < place && each.trim());
    if (chosen === DELETE) closeGap(said, place, before, text);
    const next = said.slice(place).join("").trimStart();
    if (before >= 0 && /^\p{L}/u.test(next)) {
      said[before] = said[before].replace(ARTICLE, takesAn(next) ? "$1n" : "$1");
    }
  });
  return said;
}

function closeGap(said, place, before, deleted) {
  if (/^[.;:!?)]/.test(said[place + 1]) && before >= 0) said[before] = said[before].replace(/,? +$/, "");
  said[place + 1] = said[place + 1].replace(/^,? +/, "");
  const after = said.findIndex((each, other) => other > place && each);
  if (
    after >= 0 &&
    /^\p{Lu}/u.test(deleted) &&
    /(^|[.!?\n]["”]?\s*["“]?)$/.test(said.slice(0, place).join(""))
  ) {
    said[after] = said[after].replace(/^\p{Ll}/u, (letter) => letter.toUpperCase());
  }
}

function takesAn(words) {
  return /^(?!eu|one\b|once|u[bkrst][aeiou]|uni(?![mn]|de)|unan(?=im))[aeiou]|^(heir|hono|honest|hour)/i.test(
    words,
  );
}
