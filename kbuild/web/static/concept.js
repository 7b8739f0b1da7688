// The view of a concept: its attributes, values, category and place in the tree.

import { address, go } from "./address.js";
import { explain } from "./api.js";
import { announce, counted, h, waitingForIndex } from "./dom.js";
import { queriesBehind } from "./editor.js";
import { searchForm } from "./search.js";
import { welcome } from "./welcome.js";

const KINDS = {
  part: "Parts",
  quality: "Qualities",
  activity: "Activities",
  "related-object": "Related objects",
  "related-agent": "Related agents",
};
const MOST_CHIPS = 24;

export function conceptView() {
  const search = searchForm({
    label: "A noun",
    placeholder: "A noun",
    action: "Look up",
    submit: ([word]) => go(address("/concept", { word })),
  });

  async function content(query, signal) {
    search.show(query.getAll("word"));
    if (!query.has("word")) return welcome("concept");
    const { answer, queries } = await explain("concept", query, ["word", "meaning"], signal);
    const { concept, tree, cluster } = answer;
    const gloss = answer.definition || tree.path.at(-1)?.gloss;
    announce(`${concept}: ${counted(answer.attributes.length, "attribute")}.`);
    const others =
      cluster && h("a", { href: address("/pick", { word: concept, cluster }) }, "Its near-synonyms");
    return [
      h("header.concept-name", {}, h("h1", {}, concept), gloss && h("p.gloss", {}, gloss), others),
      h(
        "div.concept",
        {},
        h("div", {}, attributes(answer), values(answer)),
        h("div", {}, placeInTree(answer), category(answer)),
      ),
      queriesBehind(queries),
    ];
  }

  return { controls: h("div.controls", {}, search.form), content, waiting: waitingForIndex };
}

function link(selector, word, meaning) {
  return h(selector, { href: address("/concept", { word, meaning }) }, word);
}

function panel(name, heading, ...children) {
  return h(`section.card.panel.${name}`, {}, h("h2", {}, heading), children);
}

function chips(links) {
  const rest = links.slice(MOST_CHIPS);
  const more = h("details", {}, h("summary", {}, `${rest.length} more`), h("p.chips", {}, rest));
  return [h("p.chips", {}, links.slice(0, MOST_CHIPS)), rest.length > 0 && more];
}

function weighed({ weight, count, basis }) {
  if (weight === null) return `basis: ${basis}`;
  return `weight ${weight.toFixed(1)}, seen ${counted(count, "time")}`;
}

function attributes({ concept, attributes }) {
  if (!attributes.length)
    return panel(
      "attributes",
      "Attributes",
      h("p.quiet", {}, `The knowledge base has none for ${concept} in this sense.`),
    );
  const heaviest = Math.max(...attributes.map((each) => each.weight));
  const row = (each) => {
    const meter = h("span.meter", { style: { "--share": each.weight / heaviest || 0 } });
    return h(
      "li",
      { title: weighed(each) },
      each.class ? link("a", each.attribute, each.class) : h("span", {}, each.attribute),
      meter,
    );
  };
  const byKind = Map.groupBy(attributes, (each) => each.kind);
  const kinds = Object.keys(KINDS).filter((kind) => byKind.has(kind));
  const lists = kinds.map((kind) =>
    h("section", {}, h("h3.eyebrow", {}, KINDS[kind]), h("ul", {}, byKind.get(kind).map(row))),
  );
  const note =
    "A bar shows how telling an attribute is in the corpus. Those without one come from WordNet or from a model.";
  return panel("attributes", "Attributes", h("div.kinds", {}, lists), h("p.quiet", {}, note));
}

function values({ values }) {
  const groups = [...Map.groupBy(values, (each) => each.attribute)].sort(([a], [b]) => !a - !b);
  const chip = (each) => h("span.chip", { title: weighed(each) }, each.value);
  const rows = groups.map(([attribute, group]) =>
    h(
      attribute ? "div" : "div.rest",
      {},
      h("dt", {}, attribute ?? "other"),
      h("dd.chips", {}, group.map(chip)),
    ),
  );
  return values.length > 0 && panel("values", "Often described as", h("dl", {}, rows));
}

function category({ concept, category }) {
  if (!category) return null;
  const members = category.members.filter((word) => word !== concept).map((word) => link("a.chip", word));
  return panel("category", "Category", h("p.gloss", {}, category.label), chips(members));
}

function placeInTree({ concept, meanings, tree }) {
  const here = tree.path.at(-1);
  if (!here) return null;
  const step = (each) =>
    h("li", {}, each === here ? h("b", {}, each.label) : link("a", each.label, each.iri));
  const below = tree.children.map((each) => link("a.chip", each.label, each.iri));
  const others = meanings
    .filter((each) => each.iri !== here.iri)
    .map(({ iri, label, parent }) => {
      const href = address("/concept", { word: concept, meaning: iri });
      return h("a.chip", { href }, label, " ", h("span.quiet", {}, `(${parent})`));
    });
  return panel(
    "tree",
    "Place in the tree",
    h("ol", {}, tree.path.map(step)),
    below.length > 0 && [h("h3.eyebrow", {}, "Narrower"), chips(below)],
    others.length > 0 && [h("h3.eyebrow", {}, "Other meanings"), chips(others)],
  );
}
