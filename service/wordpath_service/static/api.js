// Asking the service.

import { parameters } from "./page.js";

const KEY = "wordpath-key";

export const rememberKey = (key) => sessionStorage.setItem(KEY, key);

// A refusal is thrown with its `status`, any unknown `word` and `suggestions`, and the `values` that were asked.
export async function ask(route, values = {}, signal = null) {
  const key = sessionStorage.getItem(KEY);
  const response = await fetch(`${route}?${parameters(values)}`, { signal, headers: key ? { "X-API-Key": key } : {} })
    .catch(() => Promise.reject(new Error("The service cannot be reached.")));
  const reply = await response.json().catch(() => null);
  signal?.throwIfAborted();
  if (response.ok && reply) return reply;
  const message = reply?.detail ?? `The service's answer could not be read. Its status was ${response.status}.`;
  throw Object.assign(new Error(message), { status: response.status, word: reply?.word, suggestions: reply?.suggestions, values, hadKey: !!key });
}

// The requests behind one answer. `changes` holds each typed word that was not used as typed.
export class Inquiry {
  constructor(graph, signal, changes = new Map()) {
    Object.assign(this, { graph, signal, changes });
  }

  // The same inquiry, of another graph.
  of(graph) {
    return new Inquiry(graph, this.signal, this.changes);
  }

  ask(route, values = {}) {
    return ask(route, { ...values, graph: this.graph }, this.signal);
  }

  // For words that the user typed. One that the graph lacks is guessed, unless `values` says otherwise.
  async askTyped(route, values) {
    const { graph } = this;
    const reply = await this.ask(route, { unknown: "guess", ...values });
    const guesses = new Map(Object.entries(reply.guessed ?? {}));
    for (const [typed, word] of Object.entries(reply.resolved ?? {})) {
      this.changes.set(JSON.stringify([graph, typed]), { graph, typed, words: [word], ...guesses.get(typed) });
    }
    return reply;
  }

  // The one word of the graph that stands for a typed word.
  async word(typed) {
    const { words } = await this.askTyped("subgraph", { words: typed });
    Object.assign(this.changeOf(typed) ?? {}, { standsIn: true });
    return words[0];
  }

  changeOf(typed) {
    return this.changes.get(JSON.stringify([this.graph, typed]));
  }

  // What the drawing says under a word that stands for a typed one.
  tagOf(typed) {
    return this.changeOf(typed)?.reason ? "guessed" : undefined;
  }
}
