// The form's fields. Each gives its `element`, and its `value()` for the address.

import { ask } from "./api.js";
import { fill, h } from "./page.js";

export function choiceField({ name, label, options }, value, onchange) {
  const choices = Object.entries(options).map(([key, text]) => h("option", { value: key }, text));
  const select = h("select", { id: `field-${name}`, onchange }, choices);
  if (value in options) select.value = value;
  return { element: field(select.id, label, select), value: () => select.value };
}

// With `many`, Enter turns the text into a chip, and Backspace takes the last chip away.
export function wordField({ name, label, many, optional }, value, graph, submit) {
  const words = many ? [...value] : [];
  const input = h("input", {
    id: `field-${name}`, role: "combobox", "aria-autocomplete": "list", "aria-expanded": false,
    "aria-controls": `options-${name}`, autocapitalize: "none", spellcheck: false, maxlength: 1000,
    required: many || optional ? null : "", placeholder: many ? "add a word" : null,
  });
  input.value = many ? "" : (value ?? "");
  const box = h("div", { class: "box" }, words.map(chip), input);
  const list = completions(input, graph, () => many && submit());

  function chip(word) {
    const remove = () => {
      words.splice(words.indexOf(word), 1);
      input.focus();
      submit();
    };
    return h("button", { type: "button", class: "chip", "aria-label": `Remove ${word}`, onclick: remove }, word, " ×");
  }

  input.addEventListener("keydown", (event) => {
    if (event.key === "Backspace" && !input.value && !event.repeat && words.pop()) submit();
  });
  const typed = () => input.value.trim();
  return {
    element: field(input.id, label, box, list),
    value: () => (many ? [...new Set([...words, typed()])] : typed()),
  };
}

const field = (id, label, ...parts) => h("div", { class: "field" }, h("label", { for: id }, label), parts);

function completions(input, graph, onclicked) {
  const list = h("ul", { id: input.getAttribute("aria-controls"), role: "listbox", hidden: "" });
  let [words, active, asked] = [[], -1, 0];

  function offer(found, at = -1) {
    [words, active] = [found, at];
    const option = (word, place) => h("li", {
      id: `${list.id}-${place}`, role: "option", "aria-selected": place === at,
      onmousedown: (event) => {
        event.preventDefault();
        input.value = word;
        close();
        onclicked();
      },
    }, word);
    fill(list, {}, found.map(option)).hidden = !found.length;
    input.setAttribute("aria-expanded", found.length > 0);
    input.setAttribute("aria-activedescendant", at < 0 ? "" : `${list.id}-${at}`);
  }

  function close() {
    asked++;
    offer([]);
  }

  input.addEventListener("input", async () => {
    const [turn, prefix] = [++asked, input.value.trim()];
    const reply = prefix && (await ask("words", { prefix, k: 8, graph }).catch(() => null));
    if (turn === asked) offer(reply?.words ?? []);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && words.length) {
      event.preventDefault();
      offer(words, active < 0 && step < 0 ? words.length - 1 : (active + step + words.length) % words.length);
      input.value = words[active];
    } else if (["Enter", "Escape"].includes(event.key)) close();
  });
  input.addEventListener("blur", close);
  return list;
}
