// The view that marks a draft's loaded words, and replaces them one by one.

import { address } from "./address.js";
import { post } from "./api.js";
import { announce, copyButton, counted, fill, h, refill, select } from "./dom.js";
import { DELETE, pieces, sentence, wording } from "./draft.js";
import { badge, readable } from "./profile.js";

const EXAMPLE =
  "The regime handed the contract to a notorious crony of the minister. " +
  "His stubborn critics whined about it for months, and the brilliant plan went ahead.";
const AIMS = [
  ["", "loaded words only"],
  ["most formal", "informal words too"],
  ["least formal", "formal words too"],
  ["most familiar", "rare words too"],
];
// A draft stays out of the address, and lasts while the tab is open.
const kept = JSON.parse(sessionStorage.getItem("draft")) ?? { text: "", aim: "", cut: null };
addEventListener("pagehide", () => sessionStorage.setItem("draft", JSON.stringify(kept)));

export function reviewView() {
  const area = h("div.reviewing");
  let opened = null;

  function write(failure) {
    kept.cut = null;
    const text = h(
      "textarea",
      {
        rows: 9,
        "aria-label": "Your draft",
        placeholder: "Paste a paragraph",
        "data-key": "draft",
        oninput: () => (kept.text = text.value),
        onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && review(),
      },
      kept.text,
    );
    const aim = select({ onchange: () => (kept.aim = aim.value) }, AIMS, kept.aim);
    const example = () => review((text.value = kept.text = EXAMPLE));
    const actions = [
      h("button.primary", { onclick: review }, "Review"),
      h("label.inline", {}, "Mark ", aim),
      !kept.text && h("button", { onclick: example }, "Try an example"),
    ];
    const notice = failure && h("p.notice.failure", {}, failure);
    fill(area, h("div.writing", {}, text, h("p.actions", {}, actions), notice));
    text.focus();
  }

  async function review() {
    if (!kept.text.trim()) return write("Paste some text first.");
    for (const control of area.querySelectorAll("button, select, textarea")) control.disabled = true;
    area.firstChild.append(
      h(
        "p.quiet.patience",
        {},
        "Reading. The first review also fetches a model, which can take a few minutes.",
      ),
    );
    announce("Reviewing.");
    const [end, quality] = kept.aim.split(" ");
    try {
      kept.cut = pieces(kept.text, await post("review", { text: kept.text, ...(end && { [end]: quality }) }));
    } catch (error) {
      return write(error.message);
    }
    opened = null;
    show();
    announce(area.querySelector(".tally").textContent);
    area.querySelector(".marked")?.focus();
  }

  function show() {
    const said = wording(kept.cut);
    const marked = kept.cut.filter((piece) => piece.mark);
    const replaced = marked.filter((piece) => piece.chosen).length;
    const tally = marked.length
      ? `${counted(marked.length, "word")} marked, ${replaced} changed.`
      : "Nothing is marked: kbuild found no loaded word.";
    const edit = () => ((kept.text = said.join("")), write());
    const hint =
      marked.length > 0 &&
      h("p.quiet.hint", {}, "Open a marked word to see why, and what could stand in its place.");
    refill(
      area,
      h(
        "section.card.draft",
        {},
        h(
          "p.prose",
          {},
          kept.cut.map((piece, place) => (piece.mark ? markedWord(piece, place, said[place]) : said[place])),
        ),
        h(
          "p.actions",
          {},
          copyButton("Copy the text", () => said.join("")),
          h("button", { onclick: edit }, "Edit"),
          h("span.quiet.tally", {}, tally),
        ),
      ),
      opened === null ? hint : advice(kept.cut[opened]),
    );
  }

  function markedWord({ text, chosen }, place, said) {
    const onclick = () => {
      opened = place;
      show();
      area.querySelector(".advice").focus();
    };
    const state = chosen === DELETE ? ".deleted" : chosen ? ".replaced" : "";
    const attributes = { "data-key": `mark ${place}`, "aria-expanded": `${opened === place}`, onclick };
    return h(`button.marked${state}`, attributes, said || text);
  }

  function advice(piece) {
    const { text, reason, suggestions, basis, evidence } = piece.mark;
    const choose = (chosen) => {
      const key = `mark ${opened}`;
      [piece.chosen, opened] = [chosen, null];
      show();
      area.querySelector(`[data-key="${key}"]`).focus();
      announce(area.querySelector(".tally").textContent);
    };
    const offer = (word) =>
      h(
        "button.chip",
        { "aria-pressed": `${piece.chosen === word}`, onclick: () => choose(word) },
        word === DELETE ? "Leave it out" : word,
      );
    return h(
      "section.card.advice",
      {
        tabindex: -1,
        "aria-label": `About ${text}`,
        onkeydown: ({ key }) => key === "Escape" && choose(piece.chosen),
      },
      h("p.gloss", {}, reason),
      h("p.quiet", {}, badge(basis), " ", readable(evidence)),
      suggestions.length
        ? h("p.chips", {}, suggestions.map(offer))
        : h("p", {}, "No other word fits safely here. Try rewording."),
      h(
        "p.actions",
        {},
        h("button.keep", { onclick: () => choose(null) }, `Keep “${text}”`),
        h(
          "a",
          { href: address("/pick", { word: text, least: "loaded", context: sentence(kept.cut, opened) }) },
          "All its near-synonyms",
        ),
      ),
    );
  }

  function content() {
    // Once the area is on the page, so that it can take the focus.
    setTimeout(kept.cut ? show : write);
    return area;
  }

  const about = h("p", {}, "See which words blame, praise or offend, and choose what to put in their place.");
  return {
    controls: h("header.about", {}, h("h1", {}, "Review a draft"), about),
    content: async () => content(),
  };
}
