// What the views of typed words share.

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

// An edge that is only related shows its length.
export const named = (edge) => ({ ...edge, relation: edge.relation === "related" && !edge.quote ? null : edge.relation });

// For /cypher.
export const drawnWords = (scene) => ({ view: "words", words: scene.words.slice(0, MOST_WORDS) });
