// What a view shows before a word is typed.

import { address } from "./address.js";
import { h } from "./dom.js";

const WELCOMES = {
  pick: {
    heading: "Find the word you mean",
    text: "Type a word to see its near-synonyms, sense by sense. Say what you want of it, and they reorder.",
    examples: [
      ["A kinder word for", { word: "stubborn", least: "pejorative" }],
      ["A more formal word for", { word: "begin", most: "formal" }],
      ["A stronger word for", { word: "anger", most: "forceful" }],
      ["The mildest of", { word: ["blunder", "error", "mistake"], least: "pejorative" }],
    ],
  },
  compare: {
    heading: "See how words differ",
    text: "Name two or more words. They are compared in their closest senses.",
    examples: [
      ["Ways of being wrong", { word: ["blunder", "error", "mistake"] }],
      ["Ways of leaving", { word: ["abandon", "desert", "forsake"] }],
    ],
  },
  concept: {
    heading: "See what is typical of a thing",
    text: "Type a noun to see its parts and qualities, its category and its place in the tree of concepts.",
    examples: ["ship", "river", "piano", "dog"].map((word) => ["The concept", { word }]),
  },
};

export function welcome(view) {
  const { heading, text, examples } = WELCOMES[view];
  const example = ([label, given]) =>
    h(
      "a.card",
      { href: address(`/${view}`, given) },
      h("span", {}, label),
      h("b", {}, [given.word].flat().join(", ")),
    );
  return h(
    "section.welcome",
    {},
    h("h1", {}, heading),
    h("p", {}, text),
    h("div.examples", {}, examples.map(example)),
  );
}
