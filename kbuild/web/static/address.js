// The address holds all of a view's state.

export function parameters() {
  return new URLSearchParams(location.search);
}

/** An address from a path and { name: value or values }. Empty values are left out. */
export function address(path, changes, base = "") {
  const query = new URLSearchParams(base);
  for (const [name, values] of Object.entries(changes)) {
    query.delete(name);
    for (const value of [values].flat()) if (value) query.append(name, value);
  }
  return query.size ? `${path}?${query}` : path;
}

/** The present address with some parameters changed. */
export function changed(changes) {
  return address(location.pathname === "/" ? "/pick" : location.pathname, changes, location.search);
}

/** Note how far the page is scrolled and which rows are open, for the way back. */
export function keepPlace() {
  const open = [...document.querySelectorAll("[open] > [data-key]")].map((each) => each.dataset.key);
  history.replaceState({ scroll: scrollY, open }, "");
}

export function go(url) {
  if (new URL(url, location).href !== location.href) {
    keepPlace();
    history.pushState(null, "", url);
  }
  dispatchEvent(new PopStateEvent("popstate"));
}
