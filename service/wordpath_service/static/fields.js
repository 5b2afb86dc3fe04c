// The form's fields. Each gives its `element`, can be `set` from the address, and has a value to `take` for it.

import { completions } from "./completions.js";
import { fill, h } from "./page.js";

const labelled = (id, label, kind, ...parts) => h("div", { class: `field ${kind}` }, h("label", { for: id }, label), parts);
const textInput = (name, more) => h("input", { id: `field-${name}`, autocapitalize: "none", spellcheck: false, ...more });

function choice({ name, label, options = {} }, submit) {
  const select = h("select", { id: `field-${name}`, onchange: submit });
  const offer = (pairs) => fill(select, {}, pairs.map(([key, text]) => h("option", { value: key }, text)));
  let given = null;
  offer(Object.entries(options));
  return {
    element: labelled(select.id, label, "choice", select),
    // Until its options have come, a choice is what the address says.
    take: () => (select.length ? select.value : given),
    set(value, names) {
      if (names) offer(names.map((each) => [each, each]));
      select.value = (given = value) ?? "";
      if (select.selectedIndex < 0) select.selectedIndex = 0;
    },
  };
}

function checks({ options }, submit) {
  const boxes = Object.keys(options).map((value) => h("input", { type: "checkbox", value, onchange: submit }));
  return {
    element: h("div", { class: "checks" }, boxes.map((box) => h("label", {}, box, options[box.value]))),
    take: () => boxes.filter((box) => box.checked).map((box) => box.value),
    set(values) {
      for (const box of boxes) box.checked = values.includes(box.value);
    },
  };
}

function line(input, element) {
  return {
    input, element,
    take: () => input.value.trim(),
    set(value) {
      input.value = value ?? "";
    },
  };
}

function text({ name, label }) {
  const input = textInput(name, { autocapitalize: "sentences" });
  return line(input, labelled(input.id, label, "text", h("div", { class: "box" }, input)));
}

function word({ name, label }, submit) {
  const input = textInput(name);
  return line(input, labelled(input.id, label, "word", h("div", { class: "box" }, input), completions(input, submit).list));
}

// What is typed becomes chips as soon as it is taken. Backspace takes the last chip away.
function words({ name, label }, submit) {
  const input = textInput(name, { placeholder: "add a word" });
  const [chips, offered] = [h("span", { class: "chips" }), completions(input, submit)];
  let held = [];

  function hold(wanted) {
    const unique = [...new Set(wanted)].filter(Boolean);
    if (JSON.stringify(unique) === JSON.stringify(held)) return;
    held = unique;
    const chip = (each) => h("button", { type: "button", class: "chip", "aria-label": `Remove ${each}`, onclick: () => remove(each) }, h("bdi", {}, each), " ×");
    fill(chips, {}, held.map(chip));
  }

  function remove(unwanted) {
    hold(held.filter((each) => each !== unwanted));
    input.focus();
    submit();
  }

  function add(typed) {
    hold([...held, typed.trim()]);
    input.value = "";
    offered.close();
  }

  input.addEventListener("keydown", (event) => {
    if (event.key === "Backspace" && !input.value && !event.repeat && held.length) remove(held.at(-1));
  });
  // An input would drop the line breaks of a pasted list.
  input.addEventListener("paste", (event) => {
    const pasted = event.clipboardData.getData("text");
    if (!/[\n\r]/.test(pasted.trim())) return;
    event.preventDefault();
    add(input.value.slice(0, input.selectionStart) + pasted + input.value.slice(input.selectionEnd));
    submit();
  });
  return {
    input, hold,
    element: labelled(input.id, label, "words", h("div", { class: "box" }, chips, input), offered.list),
    take() {
      add(input.value);
      return held;
    },
    set(values) {
      hold(values);
      input.value = "";
    },
  };
}

export const FIELDS = { choice, checks, text, word, words };
export const isTyped = (field) => ["text", "word", "words"].includes(field.kind);
export const isList = (field) => ["checks", "words"].includes(field.kind);
