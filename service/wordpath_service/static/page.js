// Building the page. Strings always become text nodes, so a word is never read as markup.

const PATIENCE = 8000;

export const byId = (id) => document.getElementById(id);

// The same width as in explorer.css, below which the panel lies under the drawing.
export const narrow = matchMedia("(max-width: 60rem)");
export const phone = matchMedia("(max-width: 36rem)");

export function fill(element, attributes = {}, children = []) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value != null) element.setAttribute(name, value);
  }
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);
export const show = (id, ...children) => fill(byId(id), {}, children);

export function parameters(values) {
  const pairs = Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => [name, each]));
  return new URLSearchParams(pairs.filter(([, value]) => value != null && value !== ""));
}

export const here = () => new URLSearchParams(location.search);

// The address of a view, on the current graph unless `values` names another.
export const address = (values) => `?${parameters({ graph: here().get("graph"), ...values })}`;

// The current address with some values changed. A null takes one away.
export function amended(values) {
  const given = here();
  return `?${parameters({ ...Object.fromEntries([...given.keys()].map((name) => [name, given.getAll(name)])), ...values })}`;
}

// With `typed`, the form is where the address came from, and must be left as it is.
export function go(href, { typed = false } = {}) {
  if (new URL(href, location).href !== location.href) history.pushState(null, "", href);
  dispatchEvent(new CustomEvent("moved", { detail: { typed } }));
}

export const label = (word) => word ?? "(zero node)";
export const INVERSES = { kind_of: "has_kind", has_kind: "kind_of", part_of: "has_part", has_part: "part_of" };
export const relationName = (relation) => relation.replace("_", " ");
export const quoted = (text) => ["“", h("bdi", {}, text.length > 100 ? `${text.slice(0, 100)}…` : text), "”"];
export const fixed = (value, digits = 2) => (value == null ? "–" : value.toFixed(digits).replace("-", "−"));
export const percent = (share) => (share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`);
export const count = (value) => value.toLocaleString("en");
export const counted = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;
export const link = (text, values) => h("a", { href: address(values) }, text);
export const linkButton = (text, href) => h("a", { class: "button", href }, text);
export const wordLink = (word) => (word == null ? label(word) : link(word, { view: "word", word }));
export const joined = (items, between = ", ") => items.flatMap((item, at) => (at ? [between, item] : [item]));
export const pathText = (path) => joined(path.map((word) => h("bdi", {}, label(word))), " → ");
export const note = (...text) => h("p", { class: "note" }, text);
export const warning = (...text) => h("div", { class: "warning" }, text);

// A slow answer cannot be told from a lost one, so the request goes on while a retry is offered.
export function waiting(text, retry) {
  const element = h("div", { class: "note" }, text);
  const offer = [h("p", {}, "No answer yet. The service may be stuck, or still at work on a large graph."), h("button", { onclick: retry }, "Try again")];
  setTimeout(() => fill(element, {}, offer), PATIENCE);
  return element;
}

export function figures(named) {
  const each = ([name, value]) => h("div", {}, h("dt", {}, name), h("dd", {}, value));
  return h("dl", { class: "figures" }, Object.entries(named).map(each));
}

export function table(header, rows) {
  const row = (tag) => (cells) => h("tr", {}, cells.map((cell) => h(tag, {}, cell)));
  return h("table", {}, h("thead", {}, row("th")(header)), h("tbody", {}, rows.map(row("td"))));
}

export function download(blob, name) {
  const href = URL.createObjectURL(blob);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
