// The question's form. Its inputs change only at once, when the user moves to an address, and never
// when a reply comes. So nothing that is being typed can be lost.

import { FIELDS, isList, isTyped } from "./fields.js";
import { address, amended, byId, count, go, h, here, quoted, show } from "./page.js";

// The service's limits.
const [LONGEST_WORD, LONGEST_TEXT] = [1000, 2000];

const form = byId("question");
const reminder = h("p", { id: "reminder", role: "alert" });
let [shown, controls] = [null, new Map()];

// The address's value for each of the view's fields.
export function valuesOf(view) {
  const given = here();
  return Object.fromEntries(view.fields.map((field) => [field.name, isList(field) ? given.getAll(field.name).filter(Boolean) : given.get(field.name) || null]));
}

export const missingFrom = (view, values) => view.fields.find((field) => isTyped(field) && !field.optional && !values[field.name]?.length);

// Why the service would refuse these values, in words for the user.
export function problemWith(view, values) {
  for (const { name, label, kind, options, most } of view.fields) {
    const given = [values[name] ?? []].flat();
    const [noun, longest] = kind === "text" ? ["sentence", LONGEST_TEXT] : ["word", LONGEST_WORD];
    const length = Math.max(...given.map((each) => [...each].length));
    const stray = options && given.find((each) => !Object.hasOwn(options, each));
    if (stray) return [`The address asks for `, quoted(stray), `, which is not one of the choices for ${label}.`];
    if (length > longest) return `A ${noun} can have ${count(longest)} characters, and the one in ${label} has ${count(length)}. Shorten it.`;
    if (given.length > most) return `${label} can hold ${most} words, and has ${given.length}. Remove ${given.length - most}.`;
  }
  return null;
}

export function showForm(view) {
  if (view !== shown) {
    shown = view;
    controls = new Map(view.fields.map((field) => [field, FIELDS[field.kind](field, () => submit())]));
    const button = view.fields.some(isTyped) && h("button", { id: "show", class: "primary" }, "Show");
    show("question", [...controls.values()].map((control) => control.element), button, reminder);
  }
  const values = valuesOf(view);
  for (const [field, control] of controls) control.set(values[field.name]);
  remind(null);
}

// Only the graph knows that "new york paris" is two entries, so lists are parted by the service.
export async function splitLists(view, inquiry) {
  for (const field of view.fields.filter(({ kind, name }) => kind === "words" && here().get(name))) {
    const { words } = await inquiry.ask("split", { text: here().getAll(field.name) });
    history.replaceState(null, "", amended({ [field.name]: words }));
    controls.get(field).hold(words);
  }
}

// For a choice whose options come from the service.
export function offerChoices(field, names, value) {
  const control = controls.get(field);
  if (control.offered !== JSON.stringify(names)) control.set(value, names);
  control.offered = JSON.stringify(names);
}

// `more` goes into the address too.
export function submit(more = {}) {
  const values = Object.fromEntries([...controls].map(([field, control]) => [field.name, control.take()]));
  remind(null);
  go(address({ view: shown.name, ...values, ...more }), { typed: true });
  return values;
}

function remind(field) {
  const wanted = field?.kind === "text" ? "a sentence" : "a word";
  reminder.textContent = field ? `Type ${wanted} in “${field.label}”.` : "";
  for (const [each, { input }] of controls) input?.setAttribute("aria-invalid", each === field);
}

form.addEventListener("input", () => remind(null));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  const isListing = [...controls].some(([field, { input }]) => isList(field) && input === document.activeElement);
  const missing = missingFrom(shown, submit());
  remind(missing);
  // Someone who is adding to a list will type on, so the cursor stays there.
  if (missing && !isListing) controls.get(missing).input.focus();
});
