// The controls that say what is wanted of a word.

import { parameters } from "./address.js";
import { h, select } from "./dom.js";
import { PARTS_OF_SPEECH } from "./profile.js";
import { splitAtCommas } from "./search.js";

const QUALITIES = [
  "pejorative",
  "favorable",
  "loaded",
  "formal",
  "forceful",
  "concrete",
  "florid",
  "familiar",
];
const BASES = [
  ["", "any"],
  ["labelled", "stated or labelled"],
  ["stated", "stated only"],
];

export function toggled(name, value) {
  const values = parameters().getAll(name);
  return values.includes(value) ? values.filter((each) => each !== value) : [...values, value];
}

/** The wishes in words: "least pejorative, implying haste". */
export function wished(query) {
  const prefixes = { least: "least", most: "most", implies: "implying", avoids: "avoiding" };
  const named = ([name, prefix]) => query.getAll(name).map((value) => `${prefix} ${value}`);
  return Object.entries(prefixes).flatMap(named).join(", ");
}

function toggle(end, quality, apply) {
  const other = end === "least" ? "most" : "least";
  const others = () =>
    parameters()
      .getAll(other)
      .filter((each) => each !== quality);
  const onclick = () => apply({ [end]: toggled(end, quality), [other]: others() });
  return h(
    "button",
    { type: "button", name: end, value: quality, "aria-label": `${end} ${quality}`, onclick },
    end,
  );
}

function field(label, control, apply) {
  control.addEventListener("change", () => {
    const { name, value } = control;
    // A new nuance or sentence may point to another sense.
    const cluster = name === "basis" ? parameters().get("cluster") : null;
    apply({ [name]: ["implies", "avoids"].includes(name) ? splitAtCommas(value) : value, cluster });
  });
  return h(`label.field.${control.name}`, {}, h("span", {}, label), control);
}

/** `apply` is given the changes to make to the address. */
export function wishControls(apply) {
  const quality = (name) =>
    h(
      "div.quality",
      { role: "group" },
      toggle("least", name, apply),
      h("span", {}, name),
      toggle("most", name, apply),
    );
  const text = (name, placeholder) => h("input", { type: "text", name, placeholder, autocomplete: "off" });
  const fields = h(
    "div.fields",
    {},
    field("implies", text("implies", "e.g. haste"), apply),
    field("avoids", text("avoids", "e.g. blame"), apply),
    field("in the sentence", text("context", "the word in use"), apply),
    field(
      "part of speech",
      select({ name: "pos" }, [["", "any"], ...Object.entries(PARTS_OF_SPEECH)]),
      apply,
    ),
    field("evidence", select({ name: "basis" }, BASES), apply),
  );
  const qualities = h("div.qualities", {}, QUALITIES.map(quality));
  const summary = h("summary");
  // On a phone the wishes start folded, so that the answer is on the first screen.
  const open = matchMedia("(min-width: 44em)").matches;
  const element = h("details.more", { open }, summary, qualities, fields);

  function show(query) {
    for (const button of qualities.querySelectorAll("button")) {
      button.ariaPressed = `${query.getAll(button.name).includes(button.value)}`;
    }
    for (const control of fields.querySelectorAll("[name]")) {
      control.value = query.getAll(control.name).join(", ");
    }
    const set = [
      wished(query),
      query.has("context") && "in a sentence",
      PARTS_OF_SPEECH[query.get("pos")],
      query.get("basis"),
    ];
    summary.textContent = `Wishes: ${set.filter(Boolean).join(", ") || "kinder, more formal, stronger…"}`;
  }

  return { element, show };
}
