// The list of words that drops from a field.

import { ask } from "./api.js";
import { fill, h, here } from "./page.js";

// `onpicked` is called after a click on a word.
export function completions(input, onpicked) {
  const list = h("ul", { id: `${input.id}-options`, role: "listbox", hidden: "" });
  let [words, active, asked] = [[], -1, 0];
  fill(input, { role: "combobox", "aria-autocomplete": "list", "aria-expanded": false, "aria-controls": list.id });

  function offer(found, at = -1) {
    [words, active] = [found, at];
    const option = (word, place) => h("li", {
      id: `${list.id}-${place}`, role: "option", "aria-selected": place === at,
      onmousedown: (event) => {
        event.preventDefault();
        input.value = word;
        close();
        onpicked();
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
    const reply = prefix && (await ask("words", { prefix, k: 8, graph: here().get("graph") }).catch(() => null));
    if (turn === asked) offer(reply?.words ?? []);
  });
  input.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && words.length && !event.isComposing) {
      event.preventDefault();
      offer(words, active < 0 && step < 0 ? words.length - 1 : (active + step + words.length) % words.length);
      input.value = words[active];
    } else if (["Enter", "Escape"].includes(event.key)) close();
  });
  input.addEventListener("blur", close);
  return { list, close };
}
