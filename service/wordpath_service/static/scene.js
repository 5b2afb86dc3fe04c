// What a view wants drawn.
//
// A node has its `word` and a `kind`, which drawing.js styles, and may have a `tag` to show under the
// word. It stands `at` a point, in any unit, or hangs `from` another node, or is left to the layout.
// Two `part`s of one scene may hold the same word. An edge without a length only links two words,
// and is no edge of the graph.

export class Scene {
  nodes = new Map();
  edges = new Map();
  // In pixels, for a scene whose rows must not be pressed together.
  leastHeight = 0;
  // Whether it may run downwards where the frame is too narrow for its first row.
  mayTurn = false;

  // The first mention of a word or an edge decides how it looks.
  word(word, kind = "", { part = "", ...details } = {}) {
    const id = JSON.stringify([part, word]);
    if (!this.nodes.has(id)) this.nodes.set(id, { id, word, kind, ...details });
    return this.nodes.get(id);
  }

  find(word, { part = "" } = {}) {
    return this.nodes.get(JSON.stringify([part, word]));
  }

  caption(text, at, kind = "") {
    return this.word(text, `caption ${kind}`, { part: `caption ${this.nodes.size}`, at, inert: true });
  }

  edge({ a, b, length, relation, quote }, kind = "", details = {}) {
    this.join(this.word(a, "", details), this.word(b, "", details), kind, { length, relation, quote, graph: details.graph, grown: details.grown });
  }

  join(source, target, kind, details = {}) {
    const id = [source.id, target.id].sort().join();
    if (source !== target && !this.edges.has(id)) this.edges.set(id, { id, source, target, kind, ...details });
  }

  // Adds the words of a reply from /neighbors, each joined to the last drawn word on its path.
  hang(neighbors, details = {}) {
    const distances = new Map(neighbors.flatMap(({ word, path, distance }) => [[path[0], 0], [word, distance]]));
    for (const { word, path, distance } of neighbors.toSorted((x, y) => x.path.length - y.path.length)) {
      const a = path.slice(0, -1).findLast((each) => distances.has(each));
      this.word(word, "", { ...details, from: this.find(a, details) });
      this.edge({ a, b: word, length: a === path.at(-2) ? distance - distances.get(a) : undefined }, "", details);
    }
  }

  // The words that the graph has.
  get words() {
    return [...new Set([...this.nodes.values()].filter(opens).map((node) => node.word))];
  }

  // Then its edges show their relations. "related" on all of them would say less than their lengths.
  get hasReasons() {
    return this.graphEdges.some(({ relation, quote }) => quote || (relation && relation !== "related"));
  }

  get graphEdges() {
    return [...this.edges.values()].filter((edge) => edge.length != null);
  }
}

export const opens = (node) => node.word != null && !node.inert;
