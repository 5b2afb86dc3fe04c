// The path between two words, and whether to believe it.

import { edgeButton, reason } from "../edges.js";
import { figures, fixed, h, note, pathText, phone, warning } from "../page.js";
import { Scene } from "../scene.js";
import { drawnWords, grow } from "./shared.js";

const [COLUMN, LANE, ROW] = [175, 128, 66];

export const path = {
  name: "path",
  title: "Path",
  invitation: "Type two words to see the path between them, and the reason for each step",
  fields: [
    { name: "a", label: "From", kind: "word" },
    { name: "b", label: "To", kind: "word" },
    { name: "avoid", label: "Avoiding", kind: "words", optional: true, most: 200 },
    { name: "paths", label: "Paths", kind: "choice", options: { "": "the shortest", shortest: "3 shortest", apart: "3 separate" } },
  ],
  examples: [{ a: "tiger", b: "zoo" }, { a: "violin", b: "opera" }, { a: "doctor", b: "medicine", paths: "apart" }],
  grows: true,
  // What a first visit shows: the first example that the graph has, or else a path from a common word.
  async opening([example], inquiry) {
    if (example) return example;
    const a = (await inquiry.ask("words", { k: 50 })).words.at(-1);
    const { neighbors } = await inquiry.ask("neighbors", { word: a, k: 50 });
    return neighbors.length > 0 && { a, b: (neighbors.find((each) => each.path.length > 2) ?? neighbors[0]).word };
  },
  async answer(state, inquiry) {
    const { a, b, avoid } = state;
    const [routes, avoided] = await Promise.all([
      state.paths ? several(state, inquiry) : shortest(state, inquiry),
      avoid.length ? inquiry.askTyped("subgraph", { words: avoid }).then((reply) => reply.words) : [],
    ]);
    if (!routes.length) return { empty: `No path joins ${a} and ${b}${avoid.length ? " without those words" : ""}.` };
    const [scene, [best, ...others]] = [sceneOf(routes, state, inquiry), routes];
    // The nearest words would bring back the avoided ones and their forms.
    if (!others.length && !avoid.length) await surround(scene, inquiry);
    await grow(scene, state.grow, inquiry);
    for (const word of avoided) Object.assign(scene.find(word) ?? {}, { kind: "avoided", tag: "avoided" });
    const isPlain = !avoid.length && !state.paths && ![a, b].some((typed) => inquiry.tagOf(typed));
    const details = (route) => route.edges.map((step) => h("div", { class: "reason" }, note(edgeButton(step, inquiry.graph), `, length ${fixed(step.length)}`), reason(step)));
    return {
      scene,
      cypher: isPlain ? { view: "path", words: [a, b] } : drawnWords(scene),
      panel: [
        h("h2", {}, pathText(best.path)),
        best.no_closer_than_chance && chance(best, avoid),
        details(best),
        figures({ Similarity: fixed(best.similarity, 3), Distance: fixed(best.distance) }),
        note("The distance is the sum of the edges' lengths, and the similarity is exp(−distance)."),
        !best.no_closer_than_chance && chance(best, avoid),
        others.map((route) => [
          h("h3", {}, pathText(route.path), `: ${fixed(route.distance)}`),
          route.no_closer_than_chance && !best.no_closer_than_chance && chance(route, avoid),
          details(route),
        ]),
      ],
    };
  },
};

async function shortest({ a, b, avoid }, inquiry) {
  const found = await inquiry.askTyped("explain", { a, b, avoid });
  return found.path ? [found] : [];
}

async function several({ a, b, avoid, paths: kind }, inquiry) {
  const [first, last] = await Promise.all([a, b].map((typed) => inquiry.word(typed)));
  return (await inquiry.ask("paths", { a: first, b: last, avoid, unknown: "guess", k: 3, disjoint: kind === "apart" })).paths;
}

function sceneOf(routes, { a, b }, inquiry) {
  const scene = new Scene();
  const hops = Math.max(...routes.map((route) => route.edges.length), 1);
  Object.assign(scene, { mayTurn: true, leastHeight: ROW * (hops + 1) });
  routes.forEach((route, lane) => {
    route.path.forEach((word, at) => {
      const place = { x: (COLUMN * hops * at) / Math.max(route.edges.length, 1), y: [0, -1, 1][lane] * LANE };
      const typed = at === 0 ? a : at === route.edges.length ? b : null;
      const tag = typed && inquiry.tagOf(typed);
      // A guessed word that stands on the path as it was typed is no word of the graph.
      const isGuess = Boolean(tag) && word === typed;
      scene.word(word, typed ? "given" : "step", { at: place, tag, isGuess, inert: isGuess });
    });
    for (const edge of route.edges) scene.edge(edge, lane ? "measured" : "measured best");
  });
  return scene;
}

// A few of each word's nearest show in what sense the path uses it.
async function surround(scene, inquiry) {
  const words = scene.words.slice(0, 30);
  const k = phone.matches ? 3 : Math.min(Math.max(Math.floor(24 / words.length), 3), 6);
  const replies = await Promise.all(words.map((word) => inquiry.ask("neighbors", { word, k })));
  for (const { neighbors } of replies) scene.hang(neighbors);
}

function chance({ percentile, no_closer_than_chance: isChance }, avoid) {
  const share = h("b", {}, `${fixed(Math.floor(percentile * 10) / 10, 1)}%`);
  const measured = [`By this path${avoid.length ? ", which avoids your words" : ""}, the two are closer than `, share, " of random pairs of common words. "];
  return isChance
    ? warning(measured, "Under 95% counts as no closer than chance, so read no meaning into the path.")
    : h("p", {}, measured, "From 95% up, a pair counts as closer than chance.");
}
