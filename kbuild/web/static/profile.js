// How one word's scores, statements and collocations are shown.

import { h } from "./dom.js";

/** Each dimension, with the names of its low and its high end. */
export const DIMENSIONS = {
  attitude: ["pejorative", "favorable"],
  formality: ["informal", "formal"],
  force: ["faint", "forceful"],
  concreteness: ["abstract", "concrete"],
  floridity: ["plain", "florid"],
  familiarity: ["rare", "familiar"],
};
export const PARTS_OF_SPEECH = { n: "noun", v: "verb", a: "adjective", r: "adverb" };
export const IDEAS = { denotation: "denotes", implication: "implies", suggestion: "suggests" };
export const COMPANY = { preferred: "goes with", shunned: "is seldom used in" };
const BASES = {
  stated: "by a dictionary or a guide",
  labelled: "by a usage label",
  inferred: "by a model",
};
const MOST_PHRASES = 6;

export function signed(score) {
  return score > 0 ? `+${score}` : `${score}`.replace("-", "−");
}

export function badge(basis) {
  return h(`span.badge.${basis}`, { title: BASES[basis] }, basis === "none" ? "no evidence" : basis);
}

/** Evidence names its source by a short id, which means nothing to a writer. */
export function readable(evidence) {
  return evidence.replace(/\([^\s(),]+, (?=(entry|line|note|page)\b)/g, "(");
}

export function legend() {
  const entries = Object.entries(BASES).map(([basis, by]) =>
    h("span", {}, h(`i.swatch.${basis}`), h("b", {}, basis), ` ${by}`),
  );
  return h("p.legend", {}, entries);
}

export function ends(dimension) {
  const names = DIMENSIONS[dimension].map((end) => h("span", {}, end));
  return h("span.scale-ends", {}, names[0], h("i", {}, " ↔ "), names[1]);
}

/** A score in words, over a bar that grows from the middle: left if negative, right if positive. */
export function reading(dimension, rating) {
  if (!rating) return h("span.reading.quiet", {}, "no evidence");
  const text = `${dimension}: ${rating.reading}, ${signed(rating.score)}, ${rating.basis}`;
  const extent = { "--from": Math.min(rating.score, 0), "--size": Math.abs(rating.score) };
  const length = h(`i.${rating.basis}`, { style: extent });
  const bar = h("span.bar", { role: "img", title: text, "aria-label": text }, length);
  return h("span.reading", {}, h("span", {}, rating.reading), bar);
}

export function readingWithReason(dimension, rating) {
  const reason = rating && rating.basis !== "inferred" && h("span.reason", {}, readable(rating.evidence));
  return h("div.score", {}, reading(dimension, rating), rating && badge(rating.basis), reason);
}

export function ideas(profile, kind) {
  const said = profile.statements.filter((each) => each.kind === kind && (each.phrase || each.concept));
  const worded = ({ frequency, phrase, concept }) =>
    `${frequency && frequency !== "usually" ? `(${frequency}) ` : ""}${phrase || concept}`;
  const byIdea = Map.groupBy(said, ({ frequency, phrase, concept }) =>
    [phrase || concept, frequency === "never"].join(),
  );
  return [...byIdea.values()].map(([first]) => worded(first)).join("; ");
}

export function company(profile, verdict) {
  return profile.collocations
    .filter((each) => each.verdict === verdict)
    .slice(0, MOST_PHRASES)
    .map(({ phrase, rival }) => (rival ? `${phrase} (say ${rival})` : phrase))
    .join("; ");
}

/** Each place that speaks of the word, with its sentences where the build has them. */
export function sources(profile) {
  const byPlace = Map.groupBy(profile.statements, ({ source, place }) => `${source}, ${place}`);
  return [...byPlace].map(([place, statements]) => {
    const quotes = [...new Set(statements.map((each) => each.quote).filter(Boolean))];
    const quoted = quotes.map((quote) => h("blockquote", {}, quote));
    return h("figure.source", {}, quoted, h("figcaption", {}, place));
  });
}
