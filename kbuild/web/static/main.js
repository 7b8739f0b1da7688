// Shows the view that the address names. A view is { controls, content(query, signal) }, and may have a note for long waits.

import { address, changed, go, keepPlace, parameters } from "./address.js";
import { Failure } from "./api.js";
import { compareView } from "./compare.js";
import { conceptView } from "./concept.js";
import { announce, fill, h, refill } from "./dom.js";
import { pickView } from "./pick.js";
import { queryView } from "./query.js";
import { reviewView } from "./review.js";

const VIEWS = {
  "/pick": pickView,
  "/compare": compareView,
  "/review": reviewView,
  "/concept": conceptView,
  "/query": queryView,
};
const main = document.querySelector("main");
const content = h("div.content", { tabindex: -1 });
let shown = {};
let loading = new AbortController();

async function show() {
  const path = location.pathname === "/" ? "/pick" : location.pathname;
  const query = parameters();
  if (shown.path !== path) {
    shown = { path, view: VIEWS[path]() };
    fill(main, shown.view.controls, fill(content));
  }
  if (!query.has("word") && !main.contains(document.activeElement)) main.querySelector("input")?.focus();
  if (shown.words !== query.getAll("word").join(", ")) scrollTo(0, 0);
  shown.words = query.getAll("word").join(", ");
  document.title = [shown.words, markNavigation(path, query), "kbuild"].filter(Boolean).join(" · ");

  loading.abort();
  const { signal } = (loading = new AbortController());
  const [place, hadFocus] = [history.state, content.contains(document.activeElement)];
  content.setAttribute("aria-busy", "true");
  content.prepend(shown.view.waiting?.() ?? "");
  const fresh = await shown.view.content(query, signal).catch((error) => signal.aborted || failure(error));
  if (signal.aborted) return;
  const before = places();
  refill(content, fresh);
  content.setAttribute("aria-busy", "false");
  content.querySelector(".senses [aria-current]")?.dispatchEvent(new Event("reveal"));
  if (place) returnTo(place);
  else glideFrom(before);
  // A link that was followed is gone, and the keyboard would start again at the top of the page.
  if (hadFocus && document.activeElement === document.body) content.focus({ preventScroll: true });
}

function returnTo({ scroll, open }) {
  for (const each of content.querySelectorAll("summary[data-key]"))
    each.parentNode.open = open.includes(each.dataset.key);
  scrollTo(0, scroll);
}

/** Mark the present view's link, let the others carry the word along, and give the view's name. */
function markNavigation(path, query) {
  const words = query.getAll("word");
  const carried = { "/pick": words, "/compare": words, "/concept": words[0] };
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.href = address(link.pathname, { word: carried[link.pathname] });
    link.ariaCurrent = link.pathname === path ? "page" : null;
  }
  return document.querySelector(".masthead [aria-current]").textContent;
}

function failure(error) {
  if (!(error instanceof Failure)) console.error(error);
  announce(error.message);
  const words = parameters().getAll("word");
  const unknown = (word) => words.length === 1 || error.message.slice(1).startsWith(word + error.message[0]);
  const instead = (other) => changed({ word: words.map((word) => (unknown(word) ? other : word)) });
  const suggestions = (error.suggestions ?? []).map((word) => h("a.chip", { href: instead(word) }, word));
  return h("div.notice.failure", {}, h("p", {}, error.message), h("p.chips", {}, suggestions));
}

function places() {
  return new Map(
    [...content.querySelectorAll("[data-glide]")].map((row) => [row.dataset.glide, row.offsetTop]),
  );
}

/** Move reordered rows from where they were, so that the eye can follow them. */
function glideFrom(before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const row of content.querySelectorAll("[data-glide]")) {
    const distance = before.get(row.dataset.glide) - row.offsetTop;
    if (distance)
      row.animate({ translate: [`0 ${distance}px`, "0 0"] }, { duration: 260, easing: "ease-out" });
  }
}

history.scrollRestoration = "manual";
addEventListener("scrollend", () => content.ariaBusy === "false" && keepPlace());
addEventListener("popstate", show);
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  if (link.origin !== location.origin || !(link.pathname === "/" || link.pathname in VIEWS)) return;
  event.preventDefault();
  go(link.href);
});
addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.target.closest("input, textarea, select")) return;
  event.preventDefault();
  main.querySelector("input, textarea")?.select();
});
show();
