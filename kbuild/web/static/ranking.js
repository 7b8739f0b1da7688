// One cluster's words in their order, each of which opens to show why.

import { address, changed, go } from "./address.js";
import { h } from "./dom.js";
import * as shown from "./profile.js";
import { toggled, wished } from "./wishes.js";

const MOST_NUANCES = 7;
const MOST_COMPARED = 4;
const VERDICTS = {
  "this word is already plain": (word) => `“${word}” is already a plain word.`,
  "no safe substitute": (word) => `No other word here safely stands in for “${word}”. Try rewording.`,
};

/** `dimension` is the scale that stands beside each word. */
export function ranking({ title, choices, profiles, source }, query, dimension) {
  const { pos, definition } = choices[0];
  const compared = profiles.slice(0, MOST_COMPARED);
  const comparison = address("/compare", {
    word: compared.map((each) => each.word),
    cluster: compared.map((each) => each.cluster),
  });
  const judged = choices.find((choice) => choice.verdict);
  const isSwayed = choices.some((choice) => choice.basis !== "none");
  const order =
    (isSwayed && wished(query)) || (query.getAll("word").length > 1 ? "most familiar" : "closest");
  const rows = choices.map((choice, index) => wordRow(choice, profiles[index], query, dimension));
  return h(
    "section.ranking.card",
    {},
    h(
      "header",
      {},
      h("h1", {}, title, " ", h("em", {}, shown.PARTS_OF_SPEECH[pos])),
      definition && h("p.gloss", {}, definition),
      judged && h("p.verdict", {}, VERDICTS[judged.verdict]?.(judged.word) ?? judged.verdict),
    ),
    h("div.row.columns", {}, h("span.order", {}, `${order} first`), shown.ends(dimension)),
    h(choices.at(-1).rank > 1 ? "ol" : "ol.tied", {}, rows),
    h(
      "footer",
      {},
      nuances(profiles, query),
      compared.length > 1 &&
        h("a", { href: comparison }, `Compare the first ${compared.length} side by side`),
      source && h("span.quiet", {}, `From ${source}`),
    ),
  );
}

/** The ideas that are tied to these words, each a switch for `implies`. */
function nuances(profiles, query) {
  const said = profiles
    .flatMap((each) => each.statements)
    .filter((each) => each.concept && each.frequency !== "never");
  // What a word implies or suggests sets it apart better than what it denotes, and short names read best.
  const clumsiness = ({ kind, concept }) => (kind === "denotation") + concept.split(" ").length;
  said.sort((a, b) => clumsiness(a) - clumsiness(b) || a.concept.localeCompare(b.concept));
  const words = profiles.map((each) => each.word);
  const chip = (concept) => {
    const onclick = () => go(changed({ implies: toggled("implies", concept) }));
    const pressed = `${query.getAll("implies").includes(concept)}`;
    return h("button.chip", { "data-key": `nuance ${concept}`, "aria-pressed": pressed, onclick }, concept);
  };
  const concepts = [...new Set(said.map((each) => each.concept))].filter((each) => !words.includes(each));
  const chips = concepts.slice(0, MOST_NUANCES).map(chip);
  return chips.length > 0 && h("p.chips", {}, h("span.eyebrow", {}, "To imply"), chips);
}

function wordRow(choice, profile, query, dimension) {
  const summary = h(
    "summary.row",
    { "data-key": `word ${choice.sense}` },
    h("span.rank", {}, `${choice.rank}`),
    h(
      "span.name",
      {},
      h("b.word", {}, choice.word),
      choice.form !== choice.word && h("span.form", {}, `“${choice.form}”`),
      h("span.note", {}, choice.note),
    ),
    shown.reading(dimension, profile.scores[dimension]),
  );
  const isTyped = query.getAll("word").includes(choice.word);
  const classes = `li${choice.rank === 1 ? ".best" : ""}${isTyped ? ".typed" : ""}`;
  return h(classes, { "data-glide": choice.sense }, h("details", {}, summary, why(choice, profile)));
}

function why(choice, profile) {
  const { word, basis, evidence, closeness, score } = choice;
  const line = (term, said) => (said ? [h("dt", {}, term), h("dd", {}, said)] : null);
  const reason = basis === "none" ? "" : `; ${shown.readable(evidence)}`;
  const lines = [
    line("means", profile.definition),
    Object.entries(shown.IDEAS).map(([kind, verb]) => line(verb, shown.ideas(profile, kind))),
    Object.entries(shown.COMPANY).map(([verdict, verb]) => line(verb, shown.company(profile, verdict))),
    Object.keys(shown.DIMENSIONS).map((name) =>
      line(shown.ends(name), shown.readingWithReason(name, profile.scores[name])),
    ),
    line("its place", `closeness ${closeness} of 100${reason}; ${score} points in all`),
  ];
  const others = changed({ word, cluster: profile.cluster, context: null, pos: null });
  // A noun's sense is named after its synset, if it has one, and then it has a place in the tree.
  const meaning = choice.sense.match(/\.(\d{8}-n)$/)?.[1];
  const links = [
    h("a", { href: others }, `Near-synonyms of ${word}`),
    meaning && h("a", { href: address("/concept", { word, meaning }) }, "Its concept"),
  ];
  return h("div.why", {}, h("dl", {}, lines), shown.sources(profile), h("p.links", {}, links));
}
