// Building the page. Strings always become text nodes, so a word is never read as markup.

export const byId = (id) => document.getElementById(id);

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

// The address of a view, on the current graph unless `values` names another.
export function address(values) {
  return `?${parameters({ graph: new URLSearchParams(location.search).get("graph"), ...values })}`;
}

export function go(href) {
  if (new URL(href, location).href !== location.href) history.pushState(null, "", href);
  dispatchEvent(new PopStateEvent("popstate"));
}

export const label = (word) => word ?? "(zero node)";
export const fixed = (value, digits = 2) => (value == null ? "–" : value.toFixed(digits).replace("-", "−"));
export const count = (value) => value.toLocaleString("en");
export const link = (text, values) => h("a", { href: address(values) }, text);
export const wordLink = (word) => (word == null ? label(word) : link(word, { view: "word", word }));
export const joined = (items, between = ", ") => items.flatMap((item, at) => (at ? [between, item] : [item]));
export const note = (...text) => h("p", { class: "note" }, text);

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
