// What stands in for an answer, or above it: an invitation, a failure, or the words that were changed.

import { rememberKey } from "./api.js";
import { isTyped } from "./fields.js";
import { valuesOf } from "./form.js";
import { address, amended, h, here, joined, linkButton, note, quoted } from "./page.js";

const REASONS = {
  spelling: "another spelling of", typo: "a typing error for", form: "a form of", compound: "a compound of", phrase: "a phrase made of",
};

const choices = (buttons) => h("div", { class: "choices" }, buttons);
export const alert = (...text) => h("p", { role: "alert" }, text);

// Offers the examples whose words all the graphs have. A choice that the user has made stays.
export async function invitation(view, inquiries, state) {
  const typed = view.fields.filter(isTyped);
  const textsOf = (example) => typed.flatMap((field) => example[field.name] ?? []);
  const wordsOf = (example) => (typed[0].kind === "text" ? example.needs : textsOf(example));
  const knows = async (inquiry, words) => !(await inquiry.ask("subgraph", { words, unknown: "skip" })).skipped;
  const known = await Promise.all(view.examples.map((example) => Promise.all(inquiries.map((each) => knows(each, wordsOf(example))))));
  const examples = view.examples.filter((_, at) => known[at].every(Boolean));
  const start = (example) => address({ view: view.name, ...valuesOf(view), ...Object.fromEntries(typed.map(({ name }) => [name, null])), ...example, needs: null });
  const buttons = examples.map((example) => linkButton(textsOf(example).join(" · "), start(example)));
  if (!buttons.length) {
    const { words } = await inquiries[0].ask("words", { k: 3 });
    const takesOneWord = typed.length === 1 && typed[0].kind === "word";
    buttons.push(...words.map((word) => linkButton(word, takesOneWord ? start({ word }) : address({ view: "word", word }))));
  }
  const offer = [note("Or start from one of these:"), h("div", { id: "examples" }, choices(buttons))];
  const isUntouched = typed.every(({ name }) => !state[name]?.length);
  const opening = isUntouched && (await view.opening?.(examples, inquiries[0]));
  const answer = opening && (await view.answer({ ...state, ...opening }, inquiries[0]));
  if (!answer?.scene) return { notice: [h("h2", {}, view.invitation), offer] };
  return { ...answer, panel: [h("p", { class: "opening" }, view.invitation, ". Here is one."), answer.panel, offer] };
}

export function failure(error, view, retry) {
  if (error.status === 401) return keyPrompt(error.hadKey, retry);
  if (error.status !== 404) {
    const mayPass = !(error.status < 500);
    return { notice: [alert(error.message), mayPass && h("button", { onclick: retry }, "Try again")] };
  }
  const suggestions = error.suggestions ?? [];
  const message = error.word == null ? error.message : [quoted(error.word), ` is not in the graph ${error.values.graph}.`];
  const mended = (word) => (error.word == null ? amended({ [error.values.graph === valuesOf(view).other ? "other" : "graph"]: word }) : replaced(view, error.word, word));
  const buttons = suggestions.map((word) => linkButton(word, mended(word)));
  return { notice: [alert(message), buttons.length > 0 && [note("Did you mean:"), choices(buttons)]] };
}

function keyPrompt(wasRefused, retry) {
  const input = h("input", { id: "key", type: "password", "aria-label": "API key", autocomplete: "off", "aria-invalid": wasRefused });
  const message = alert(wasRefused && "That key was refused.");
  const onsubmit = (event) => {
    event.preventDefault();
    const key = input.value.trim();
    if (/^[ -~]+$/.test(key)) {
      rememberKey(key);
      retry();
    } else {
      message.textContent = key ? "That cannot be the key, which has only English letters, digits and punctuation." : "Type the key first.";
      input.focus();
    }
  };
  const form = h("form", { onsubmit }, h("div", { class: "box" }, input), h("button", { class: "primary" }, "Open"));
  return { notice: [h("h2", {}, "This service needs its API key"), form, message], focus: input };
}

// The address with another word in the place of a typed one.
function replaced(view, typed, word) {
  const names = ["grow", ...view.fields.filter(isTyped).map((field) => field.name)];
  const mended = (name) => [name, here().getAll(name).map((each) => (each === typed ? word : each))];
  return amended({ ...Object.fromEntries(names.map(mended)), page: null });
}

// Names each word that was not used as typed, and offers the words that a guess rests on.
export function changedWords(view, { changes, graph: ownGraph }) {
  const isSentence = view.fields.some((field) => field.kind === "text");
  return [...changes.values()].map(({ graph, typed, words, reason, standsIn }) => {
    const used = joined(words.map(quoted), " and ");
    if (!reason) return h("div", { class: "changed" }, quoted(typed), " was read as ", used, graph !== ownGraph && ` in ${graph}`, ".");
    const offers = !isSentence && words.map((word) => linkButton(`Use ${word}`, replaced(view, typed, word)));
    return h("div", { class: "changed" },
      quoted(typed), ` is not in the graph ${graph}. It was guessed to be ${REASONS[reason] ?? "near"} `, used,
      standsIn && words.length > 1 && [", and ", quoted(words[0]), " stands for it here"], ".", offers && choices(offers));
  });
}
