// The view for choosing a word.

import { changed, go } from "./address.js";
import { explain, readWords } from "./api.js";
import { chart } from "./chart.js";
import { announce, counted, h } from "./dom.js";
import { queriesBehind } from "./editor.js";
import { DIMENSIONS, PARTS_OF_SPEECH, legend } from "./profile.js";
import { ranking } from "./ranking.js";
import { searchForm } from "./search.js";
import { welcome } from "./welcome.js";
import { wishControls, wished } from "./wishes.js";

const ASKED = ["word", "least", "most", "implies", "avoids", "context", "pos", "basis", "cluster"];

export function pickView() {
  let asked = [];
  // A sense and a sentence belong to their word, and do not pass to the next.
  const withWords = (word) =>
    `${word}` === `${asked}` || !asked.length ? { word } : { word, cluster: null, context: null };
  // A word that was typed but not yet sent goes along with the wish.
  const wishes = wishControls((changes) => go(changed({ ...withWords(search.words()), ...changes })));
  const search = searchForm({
    label: "A word, or several with commas between",
    placeholder: "A word, or several",
    action: "Find",
    submit: (word) => go(changed({ ...withWords(word), cluster: null })),
  });

  async function content(query, signal) {
    search.show(query.getAll("word"));
    wishes.show(query);
    asked = await readWords(query, signal);
    if (!asked.length) return welcome("pick");
    search.show(asked);
    const { answer, queries, notes } = await explain("clusters", query, ASKED, signal);
    const shown = answer.find((cluster) => cluster.profiles);
    if (wished(query) && !notes.length && shown?.choices.every((choice) => choice.basis === "none")) {
      notes.push("In this sense nothing bears on your wishes, so the words are in order of closeness.");
    }
    const first = shown ? `${counted(answer.length, "sense")}. First: ${shown.choices[0].word}.` : "";
    announce([...notes, first].join(" "));
    const axes = chartAxes(query);
    const forWords = async (words) => {
      const other = new URLSearchParams(changed({ word: words, cluster: null }).split("?")[1]);
      return (await explain("clusters", other, ASKED)).queries[0];
    };
    return [
      notes.map((note) => h("p.notice", {}, note)),
      shown &&
        h(
          "div.choosing",
          {},
          answer.length > 1 && senses(answer, shown, asked[0]),
          ranking(shown, query, axes[0]),
          h("aside", {}, chart(shown.profiles, axes, asked), legend()),
        ),
      queriesBehind(queries, { words: asked, forWords }),
    ];
  }

  return { controls: h("div.controls.wishes", {}, search.form, wishes.element), content };
}

function senses(clusters, shown, word) {
  const link = (cluster) => {
    const attributes = {
      href: changed({ cluster: cluster.cluster }),
      "data-key": `sense ${cluster.cluster}`,
      "aria-current": cluster === shown && "true",
      onreveal: ({ target }) => target.parentNode.scrollTo(target.offsetLeft - 40, target.offsetTop - 120),
    };
    const { pos, definition } = cluster.choices[0];
    const meaning = h(
      "span.meaning",
      {},
      h("i", {}, PARTS_OF_SPEECH[pos]),
      " ",
      definition || cluster.source,
    );
    const others = cluster.title.split(", ").filter((each) => each !== word);
    return h("a", attributes, h("b", {}, others.join(", ") || word), meaning);
  };
  const heading = h("h2.eyebrow", {}, `${clusters.length} senses, likeliest first`);
  return h("nav.senses", { "aria-label": "Senses" }, heading, h("div", {}, clusters.map(link)));
}

/** Two dimensions: those chosen, else those that the wishes name. */
function chartAxes(query) {
  const qualities = [...query.getAll("least"), ...query.getAll("most")];
  const names = Object.keys(DIMENSIONS);
  const wanted = names.filter((name) => DIMENSIONS[name].some((end) => qualities.includes(end)));
  const [x, y] = ["x", "y"].map((axis) => names.find((name) => name === query.get(axis)));
  const other = (than) => [...wanted, ...names].find((name) => name !== than);
  const across = x ?? other(y);
  return [across, y ?? other(across)];
}
