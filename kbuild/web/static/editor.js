// A SPARQL editor with line numbers, which marks the place of a mistake.

import { announce, fill, h, waitingForIndex } from "./dom.js";
import { results } from "./results.js";
import { splitAtCommas } from "./search.js";

const MOST_LINES = 24;

/** The question that a bundled query states in its first line. */
export function question(sparql) {
  return sparql.split("\n")[0].replace(/^#\s*/, "");
}

/** The query goes after the #, where no limit on a request's length applies. */
export function queryAddress(sparql) {
  return `/query#${new URLSearchParams({ query: sparql })}`;
}

/** The queries that a view ran, each ready to edit and run. `byWord` can write the first for other words. */
export function queriesBehind(queries, byWord) {
  const entry = (sparql, place) => {
    const ontoggle = ({ target }) => {
      if (target.children.length > 1) return;
      const made = editor(sparql);
      if (byWord && !place) target.append(wordsForm(byWord, made));
      target.append(made.element);
    };
    return h("details", { ontoggle }, h("summary", {}, question(sparql)));
  };
  return h("section.behind", {}, h("h2.eyebrow", {}, "The SPARQL behind this view"), queries.map(entry));
}

function wordsForm({ words, forWords }, made) {
  const input = h("input", { type: "text", value: words.join(", ") });
  const onsubmit = (event) => {
    event.preventDefault();
    forWords(splitAtCommas(input.value)).then(made.replace, made.fail);
  };
  return h(
    "form.actions",
    { onsubmit },
    h("label.inline", {}, "Words ", input),
    h("button", {}, "Rewrite and run"),
  );
}

/** `onrun` is told of each query that is run. */
export function editor(sparql, onrun) {
  let running = new AbortController();
  const numbers = h("div.line-numbers", { "aria-hidden": "true" });
  const text = h(
    "textarea",
    {
      rows: Math.min(sparql.split("\n").length + 1, MOST_LINES),
      wrap: "off",
      spellcheck: "false",
      "aria-label": "SPARQL",
      onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && run(),
      oninput: () => refresh(),
      onscroll: () => (numbers.scrollTop = text.scrollTop),
    },
    sparql,
  );
  const link = h("a", { hidden: Boolean(onrun) }, "Open on its own page");
  const stop = h("button", { hidden: true, onclick: () => running.abort() }, "Stop");
  const output = h("div.results");

  function refresh(faultyLine) {
    link.href = queryAddress(text.value);
    const number = (_, index) => h(index + 1 === faultyLine ? "div.faulty" : "div", {}, `${index + 1}`);
    fill(numbers, text.value.split("\n").map(number));
  }

  function fail({ message }) {
    const [line, column] =
      message
        .match(/line (\d+), column (\d+)/)
        ?.slice(1)
        .map(Number) ?? [];
    const letters = [...(text.value.split("\n")[line - 1] ?? "")];
    const part = (...range) => letters.slice(...range).join("");
    const place =
      line &&
      h("pre.scroller", {}, part(0, column - 1), h("mark", {}, letters[column - 1] ?? " "), part(column));
    fill(output, h("div.notice.failure", {}, h("p", {}, message), place));
    refresh(line);
    numbers.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
    if (line) text.scrollTop = numbers.scrollTop;
    announce(message);
  }

  async function run() {
    running.abort();
    const { signal } = (running = new AbortController());
    onrun?.(text.value);
    stop.hidden = false;
    refresh();
    fill(output, h("p.quiet", {}, "Running…"), waitingForIndex());
    try {
      const shown = await results(text.value, signal);
      if (!signal.aborted) announce(fill(output, shown).firstChild.firstChild.textContent);
    } catch (error) {
      if (signal === running.signal) fail(signal.aborted ? { message: "Stopped." } : error);
    }
    if (signal === running.signal) stop.hidden = true;
  }

  function replace(other) {
    text.value = other;
    run();
  }

  refresh();
  const actions = h(
    "p.actions",
    {},
    h("button.primary", { onclick: run }, "Run"),
    stop,
    h("kbd", {}, "Ctrl + Enter"),
    link,
  );
  const element = h("div.editor", {}, h("div.code", {}, numbers, text), actions, output);
  return { element, run, replace, fail, stop: () => running.abort() };
}
