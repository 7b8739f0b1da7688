// The view that sets words side by side.

import { address, go } from "./address.js";
import { explain, readWords } from "./api.js";
import { announce, h } from "./dom.js";
import { queriesBehind } from "./editor.js";
import * as shown from "./profile.js";
import { searchForm } from "./search.js";
import { welcome } from "./welcome.js";

export function compareView() {
  const search = searchForm({
    label: "Words to compare, with commas between",
    placeholder: "Two or more words",
    action: "Compare",
    submit: (word) => go(address("/compare", { word })),
  });

  async function content(query, signal) {
    search.show(query.getAll("word"));
    const words = await readWords(query, signal);
    search.show(words);
    if (words.length < 2) {
      const notice = words.length > 0 && h("p.notice", {}, `Add a word to compare with “${words[0]}”.`);
      return [notice, welcome("compare")];
    }
    const { answer, queries, notes } = await explain(
      "compare",
      query,
      ["word", "pos", "context", "cluster"],
      signal,
    );
    announce(`Comparing ${answer.map((profile) => profile.word).join(", ")}.`);
    return [
      notes.map((note) => h("p.notice", {}, note)),
      h("section.card.comparison", {}, table(answer), shown.legend()),
      queriesBehind(queries),
    ];
  }

  return { controls: h("div.controls", {}, search.form), content };
}

function table(profiles) {
  const row = (label, cell) => {
    const cells = profiles.map(cell);
    const said = cells.some((each) => each.length !== 0);
    return (
      said &&
      h(
        "tr",
        {},
        h("th", { scope: "row" }, label),
        cells.map((each) => h("td", {}, each)),
      )
    );
  };
  const heading = ({ word, pos, cluster }) =>
    h(
      "th",
      { scope: "col" },
      h("a.word", { href: address("/pick", { word, cluster }) }, word),
      " ",
      h("em", {}, shown.PARTS_OF_SPEECH[pos]),
    );
  const body = [
    row("means", (profile) => profile.definition),
    row("in short", (profile) => profile.note),
    Object.entries(shown.IDEAS).map(([kind, verb]) => row(verb, (profile) => shown.ideas(profile, kind))),
    Object.entries(shown.COMPANY).map(([kind, verb]) => row(verb, (profile) => shown.company(profile, kind))),
    Object.keys(shown.DIMENSIONS).map((name) =>
      row(shown.ends(name), (profile) => shown.readingWithReason(name, profile.scores[name])),
    ),
    row("sources", shown.sources),
  ];
  const head = h("thead", {}, h("tr", {}, h("td"), profiles.map(heading)));
  const attributes = {
    tabindex: 0,
    role: "region",
    "aria-label": "Comparison",
    style: { "--words": profiles.length },
  };
  return h("div.scroller", attributes, h("table", {}, head, h("tbody", {}, body)));
}
