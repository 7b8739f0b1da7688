// A query's answer: shown, copied or downloaded.

import { request } from "./api.js";
import { copyButton, counted, h } from "./dom.js";

const ROWS_AT_A_TIME = 200;
const ACCEPT = "application/sparql-results+json, text/turtle";

export async function results(sparql, signal) {
  const headers = { "content-type": "application/sparql-query", accept: ACCEPT };
  const started = performance.now();
  const response = await request("/sparql", { method: "POST", body: sparql, headers, signal });
  const summary = (what, text, file, contents) =>
    h(
      "p.actions",
      {},
      h("span.quiet", {}, `${what} in ${Math.round(performance.now() - started)} ms`),
      copyButton("Copy", text),
      h("button.download", { onclick: () => download(file, contents()) }, `Download ${file}`),
    );
  if (response.headers.get("content-type").startsWith("text/turtle")) {
    const turtle = await response.text();
    const listing = h("pre.scroller", { tabindex: 0 });
    const more = inParts(turtle.split("\n"), (line) => listing.append(`${line}\n`));
    return [
      summary(
        "A graph",
        () => turtle,
        "graph.ttl",
        () => turtle,
      ),
      listing,
      more,
    ];
  }
  const { head, results, boolean } = await response.json();
  if (!results) return h("p.notice", {}, boolean ? "Yes" : "No");
  const rows = results.bindings.map((row) => head.vars.map((name) => row[name]));
  const body = h("tbody");
  const cell = (term) => h(term?.type === "uri" ? "td.iri" : "td", {}, written(term));
  const more = inParts(rows, (row) => body.append(h("tr", {}, row.map(cell))));
  const table = h(
    "table",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        head.vars.map((name) => h("th", {}, name)),
      ),
    ),
    body,
  );
  const separated = (separator) =>
    [head.vars, ...rows.map((row) => row.map(written))]
      .map((row) => `${row.map(spreadsheetCell).join(separator)}\r\n`)
      .join("");
  // Without the byte-order mark, Excel misreads accents.
  const csv = () => `\ufeff${separated(",")}`;
  const actions = summary(counted(rows.length, "row"), () => separated("\t"), "rows.csv", csv);
  return [actions, h("div.scroller", { tabindex: 0 }, table), more];
}

function written(term) {
  const { type, value } = term ?? { value: "" };
  return type === "triple" ? [value.subject, value.predicate, value.object].map(written).join(" ") : value;
}

/** Text that a spreadsheet would run as a formula gets an apostrophe. */
function spreadsheetCell(text) {
  const safe = /^[=+\-@\t\r]/.test(text) && Number.isNaN(Number(text)) ? `'${text}` : text;
  return /[",\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

function download(name, contents) {
  const href = URL.createObjectURL(new Blob([contents]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Add the first items, and give a button that adds the next. */
function inParts(items, add) {
  let shown = 0;
  const button = h("button.show-more", { onclick: next });
  function next() {
    items.slice(shown, (shown += ROWS_AT_A_TIME)).forEach(add);
    button.hidden = shown >= items.length;
    button.textContent = `Show more (${(items.length - shown).toLocaleString("en")} left)`;
  }
  next();
  return button;
}
