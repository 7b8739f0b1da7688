// The view for writing SPARQL.

import { ask } from "./api.js";
import { h } from "./dom.js";
import { editor, queryAddress, question } from "./editor.js";

const FIRST_QUERY = "pick/least-pejorative";

export function queryView() {
  let current = null;

  async function content(_query, signal) {
    current?.stop();
    const all = await ask("queries", {}, signal);
    const bundled = ["pick/", "explore/"].flatMap((folder) =>
      all.filter(({ name }) => name.startsWith(folder)),
    );
    const given = new URLSearchParams(location.hash.slice(1)).get("query");
    const sparql = given ?? bundled.find(({ name }) => name === FIRST_QUERY).sparql;
    current = editor(sparql, (text) => history.replaceState(history.state, "", queryAddress(text)));
    if (given) current.run();
    const link = (each) => {
      const attributes = {
        href: queryAddress(each.sparql),
        "data-key": each.name,
        "aria-current": each.sparql === sparql && "true",
      };
      return h("a", attributes, h("span.kind", {}, each.name), question(each.sparql));
    };
    const list = h(
      "nav.senses.bundled",
      { "aria-label": "Bundled queries" },
      h("h2.eyebrow", {}, "Bundled queries"),
      h("div", {}, bundled.map(link)),
    );
    return h("div.querying", {}, current.element, list);
  }

  const about = h(
    "p",
    {},
    "Programs can ask the read-only endpoint ",
    h("code", {}, `${location.origin}/sparql`),
    ", or the ",
    h("a", { href: "/openapi.json" }, "JSON API"),
    ".",
  );
  return { controls: h("header.about", {}, h("h1", {}, "SPARQL"), about), content };
}
