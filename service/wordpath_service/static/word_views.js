// The views that start from words. `answer(state)` gives a scene, a panel and the Cypher's view.

import { ask } from "./api.js";
import { Scene } from "./drawing.js";
import { edgeButton, edgesOf } from "./edges.js";
import { figures, fixed, h, joined, label, link, note, table, wordLink } from "./page.js";

const [COLUMN, LANE, MOST_WORDS] = [175, 85, 200];

const pathText = (path) => path.map(label).join(" → ");
const edgeTable = (edges, graph) => table(["Edge", "Length"], edges.map((e) => [edgeButton(e, graph), fixed(e.length)]));

// Hangs each word's nearest on it, along their paths, and returns them.
async function grow(scene, words, k, graph, details = {}) {
  const found = await Promise.all(words.map((word) => ask("neighbors", { word, k, graph })));
  const neighbors = found.flatMap((reply) => reply.neighbors);
  // A path to a neighbour runs through nearer ones, so each adds its last edge.
  for (const { neighbors: own } of found) {
    const distances = new Map(own.map((each) => [each.word, each.distance]));
    for (const { word, path, distance } of own) {
      const a = path.at(-2);
      if (a == null) scene.edge({ a: path[0], b: word }, "faint plain", details);
      else scene.edge({ a, b: word, length: distance - (distances.get(a) ?? 0) }, "", details);
    }
  }
  return neighbors;
}

async function growAsked(scene, { grow: words, graph }) {
  for (const word of words) scene.word(word).kind ||= "step";
  await grow(scene, words, 8, graph);
}

const drawnWords = (scene) => ({ view: "words", words: scene.words.slice(0, MOST_WORDS) });

const path = {
  title: "Path",
  invitation: "Type two words to see the path between them",
  fields: [
    { name: "a", label: "From" },
    { name: "b", label: "To" },
    { name: "avoid", label: "Avoiding", many: true, optional: true },
    { name: "paths", label: "Show", options: { "": "the shortest path", shortest: "3 shortest paths", apart: "3 separate paths" } },
  ],
  examples: [{ a: "tiger", b: "zoo" }, { a: "violin", b: "opera" }, { a: "doctor", b: "medicine", paths: "apart" }],
  grows: true,
  async answer(state) {
    const { a, b, avoid, graph } = state;
    const [pair, { paths }] = await Promise.all([
      ask("similarity", { a, b, graph }),
      ask("paths", { a, b, avoid, graph, k: state.paths ? 3 : 1, disjoint: state.paths === "apart" }),
    ]);
    if (!paths.length) return { empty: `No path joins ${a} and ${b}${avoid.length ? " without those words" : ""}.` };
    const [scene, best] = [new Scene(), paths[0]];
    const width = COLUMN * Math.max(...paths.map((each) => each.steps.length), 1);
    paths.forEach((route, lane) => {
      route.path.forEach((word, at) => {
        const isEnd = at === 0 || at === route.steps.length;
        const place = { x: (width * at) / Math.max(route.steps.length, 1), y: [0, -1, 1][lane] * LANE * 1.5 };
        scene.word(word, isEnd ? "given" : "step", { at: place });
      });
      for (const edge of edgesOf(route.path, route.steps)) scene.edge(edge, lane ? "measured" : "measured best");
    });
    if (paths.length === 1) await grow(scene, scene.words.slice(0, 30), best.path.length > 6 ? 4 : 6, graph);
    await growAsked(scene, state);
    const percentile = avoid.length ? {} : { "Closer than": `${fixed(Math.floor(pair.percentile * 10) / 10, 1)}%` };
    return {
      scene,
      cypher: avoid.length || state.paths ? drawnWords(scene) : { view: "path", words: [a, b] },
      panel: [
        h("h2", {}, pathText(best.path)),
        figures({ Similarity: fixed(best.similarity, 3), Distance: fixed(best.distance), ...percentile }),
        pair.no_closer_than_chance
          ? h("p", { class: "warning" }, "These two are no closer than chance, so read no meaning into the path.")
          : note("Lengths add up along the path, and similarity is exp(−distance).", avoid.length ? "" : " The percentage is of random pairs."),
        edgeTable(edgesOf(best.path, best.steps), graph),
        paths.slice(1).map((route) => [
          h("h3", {}, `${pathText(route.path)}: ${fixed(route.distance)}`),
          edgeTable(edgesOf(route.path, route.steps), graph),
        ]),
      ],
    };
  },
};

const word = {
  title: "Neighbours",
  invitation: "Type a word to see its neighbourhood",
  fields: [{ name: "word", label: "Word" }],
  examples: [{ word: "piano" }, { word: "mercury" }, { word: "bank" }],
  grows: true,
  async answer(state) {
    const { graph } = state;
    const { words: [centre] } = await ask("subgraph", { words: state.word, graph });
    const scene = new Scene();
    scene.word(centre, "given");
    const neighbors = await grow(scene, [centre], 15, graph);
    if (!neighbors.length) return { empty: `${centre} has no edge.` };
    await growAsked(scene, state);
    const { edges } = await ask("subgraph", { words: drawnWords(scene).words, graph });
    for (const edge of edges) scene.edge(edge, "faint");
    const row = (each) => [
      wordLink(each.word),
      fixed(each.similarity),
      each.path.length > 2
        ? ["via ", each.path.slice(1, -1).map(label).join(", ")]
        : edgeButton({ a: centre, b: each.word, length: each.distance }, graph),
    ];
    return {
      scene,
      cypher: state.grow.length ? drawnWords(scene) : { view: "neighbors", words: centre },
      panel: [h("h2", {}, `Nearest to ${centre}`), table(["Word", "Similarity", "Edge"], neighbors.map(row))],
    };
  },
};

const connect = {
  title: "Connect",
  invitation: "Add a few words to see what joins them",
  fields: [{ name: "words", label: "Words", many: true }],
  examples: [{ words: ["wine", "cheese", "paris", "volcano"] }, { words: ["doctor", "piano", "river"] }],
  grows: true,
  async answer(state) {
    const { words, graph } = state;
    const [tree, given] = await Promise.all(["connect", "subgraph"].map((route) => ask(route, { words, graph })));
    const scene = new Scene();
    for (const each of given.words) scene.word(each, "given");
    for (const edge of tree.edges) scene.edge(edge, "measured");
    await growAsked(scene, state);
    return {
      scene,
      cypher: drawnWords(scene),
      panel: [
        h("h2", {}, "A small tree that joins them"),
        figures({ Words: tree.words.length, Length: fixed(tree.length) }),
        !tree.connected && h("p", { class: "warning" }, "No path joins some of these words."),
        edgeTable(tree.edges, graph),
      ],
    };
  },
};

const analogy = {
  title: "Analogy",
  invitation: "One word is to another as a third is to what?",
  fields: [{ name: "a", label: "This" }, { name: "b", label: "is to this" }, { name: "c", label: "as this is to…" }],
  examples: [{ a: "man", b: "king", c: "woman" }, { a: "france", b: "paris", c: "italy" }, { a: "walk", b: "walked", c: "swim" }],
  grows: true,
  async answer(state) {
    const { a, b, c, graph } = state;
    const { answers } = await ask("analogy", { a, b, c, k: 8, graph });
    if (!answers.length) return { empty: `No other word can be reached from ${b} or ${c}.` };
    const d = answers[0].word;
    const sides = await Promise.all([[a, b], [c, d], [a, c], [b, d]].map(([a, b]) => ask("similarity", { a, b, graph })));
    const scene = new Scene();
    const corners = await Promise.all([a, b, c, d].map((words) => ask("subgraph", { words, graph })));
    corners.forEach(({ words: [each] }, at) => {
      scene.word(each, at < 3 ? "given" : "shared", { at: { x: (at % 2) * 3 * COLUMN, y: (at >> 1) * 4 * LANE } });
    });
    for (const side of sides.filter((each) => each.path)) {
      for (const edge of edgesOf(side.path, side.steps)) scene.edge(edge, "measured");
    }
    await growAsked(scene, state);
    return {
      scene,
      cypher: drawnWords(scene),
      panel: [
        h("h2", {}, `${a} is to ${b} as ${c} is to ${d}`),
        note(`An answer scores by being near ${b} and ${c}, and far from ${a}.`),
        table(["Answer", "Score"], answers.map((each) => [wordLink(each.word), fixed(each.score, 3)])),
      ],
    };
  },
};

const compare = {
  title: "Compare",
  invitation: "Type a word to see its neighbours in two graphs",
  fields: [{ name: "word", label: "Word" }, { name: "other", label: "Beside the graph", otherGraphs: true }],
  examples: [{ word: "cell" }, { word: "apple" }, { word: "war" }],
  opens: (word, { other }) => ({ view: "compare", word, other }),
  async answer({ word, graph, other }) {
    if (!other) return { empty: "Only one graph is loaded. Serve another to compare it with." };
    const scene = new Scene();
    const lists = [];
    for (const [side, name] of [graph, other].entries()) {
      const [details, x] = [{ part: side, graph: name }, side * 2.9 * COLUMN];
      const { words: [centre] } = await ask("subgraph", { words: word, graph: name }).catch((error) => {
        throw Object.assign(error, { message: `In ${name}: ${error.message}` });
      });
      scene.word(name, "caption", { part: `caption ${side}`, at: { x, y: -2.9 * LANE } });
      scene.word(centre, "given", { ...details, at: { x, y: 0 } });
      const nearest = (await grow(scene, [centre], 12, name, details)).map((each) => each.word);
      nearest.forEach((each, at) => {
        const angle = (2 * Math.PI * (at + 0.5)) / nearest.length;
        scene.word(each, "", details).at = { x: x + 1.1 * COLUMN * Math.sign(Math.sin(angle)) * Math.abs(Math.sin(angle)) ** 0.8, y: -2.3 * LANE * Math.cos(angle) };
      });
      lists.push(nearest);
    }
    const shared = lists[0].filter((each) => lists[1].includes(each));
    for (const each of shared) for (const part of [0, 1]) scene.word(each, "", { part }).kind = "shared";
    const listed = (title, words, graph) => [
      h("h3", {}, title),
      h("p", {}, words.length ? joined(words.map((word) => link(word, { view: "word", word, graph }))) : "None."),
    ];
    const only = (side) => lists[side].filter((each) => !shared.includes(each));
    return {
      scene,
      cypher: { view: "neighbors", words: word },
      panel: [
        h("h2", {}, `${word} in ${graph} and in ${other}`),
        figures({ "Nearest words shared": `${shared.length} of ${Math.max(...lists.map((each) => each.length))}` }),
        listed("In both", shared, graph),
        listed(`Only in ${graph}`, only(0), graph),
        listed(`Only in ${other}`, only(1), other),
      ],
    };
  },
};

export const wordViews = { path, word, connect, analogy, compare };
