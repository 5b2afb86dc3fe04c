// What the views of typed words share.

import { INVERSES } from "../page.js";

const [GROWN, MOST_WORDS] = [8, 200];

// Hangs their nearest words on the words that were clicked.
export async function grow(scene, words, inquiry, filters = {}) {
  const replies = await Promise.all(words.map((word) => inquiry.ask("neighbors", { word, k: GROWN, ...filters })));
  const [first] = scene.nodes.values();
  replies.forEach(({ neighbors }, at) => {
    // An address may grow a word that this drawing does not have.
    const node = scene.word(neighbors[0]?.path[0] ?? words[at], "", { from: first, grown: true });
    node.kind = `${node.kind} opened`;
    scene.hang(neighbors, { grown: true });
  });
}

// One of the edges from /subgraph, as it reads from a to b. It has no length if there is none.
export function edgeBetween(edges, a, b) {
  const { a: from, length, relation } = edges.find((edge) => a !== b && [a, b].includes(edge.a) && [a, b].includes(edge.b)) ?? {};
  return { a, b, length, relation: (from === b && INVERSES[relation]) || relation };
}

// For /cypher.
export const drawnWords = (scene) => ({ view: "words", words: scene.words.slice(0, MOST_WORDS) });
