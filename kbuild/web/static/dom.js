// Every element is made here, and strings only ever become text nodes: nothing is parsed as markup.

function build(element, classes, attributes, children) {
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const each of Object.entries(value)) element.style.setProperty(...each);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** An HTML element: h("a.chip", { href }, "text"). */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, attributes, children);
}

export function svg(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

/** Replace an element's children. Arrays are flattened; false, null and undefined are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child != null));
  return element;
}

/** Like fill, but the keyboard's focus stays with the element that has the same data-key. */
export function refill(element, ...children) {
  const key = element.contains(document.activeElement) && document.activeElement.dataset.key;
  fill(element, children);
  if (key) element.querySelector(`[data-key="${CSS.escape(key)}"]`)?.focus({ preventScroll: true });
}

/** A menu of [value, label] pairs. */
export function select(attributes, options, chosen) {
  const items = options.map(([value, label]) => h("option", { value, selected: value === chosen }, label));
  return h("select", attributes, items);
}

/** Say something to those who use a screen reader. */
export function announce(text) {
  document.getElementById("status").textContent = text;
}

export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** It appears only if the wait is long. */
export function waitingForIndex() {
  return h(
    "p.quiet.patience",
    {},
    "The first time, the knowledge base is indexed for this. That can take a minute.",
  );
}

export function copyButton(label, text) {
  async function onclick() {
    // Browsers offer the clipboard only on localhost and over HTTPS.
    const copying = navigator.clipboard?.writeText(text()) ?? Promise.reject();
    const copied = await copying.then(
      () => true,
      () => copyByCommand(text()),
    );
    announce((button.textContent = copied ? "Copied" : "The browser refused to copy"));
    setTimeout(() => (button.textContent = label), 2000);
  }
  const button = h("button.copy", { onclick }, label);
  return button;
}

function copyByCommand(text) {
  const oncopy = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  addEventListener("copy", oncopy, { once: true });
  return document.execCommand("copy");
}
