// A small tree that joins some words.

import { edgeTable } from "../edges.js";
import { figures, fixed, h, warning } from "../page.js";
import { Scene } from "../scene.js";
import { drawnWords, grow, named } from "./shared.js";

export const connect = {
  name: "connect",
  title: "Connect",
  invitation: "Add a few words, or paste a list, to see what joins them",
  fields: [{ name: "words", label: "Words", kind: "words", most: 50 }],
  examples: [{ words: ["wine", "cheese", "paris", "volcano"] }, { words: ["doctor", "piano", "river"] }],
  grows: true,
  async answer({ words, grow: clicked }, inquiry) {
    const [tree, given] = await Promise.all(["connect", "subgraph"].map((route) => inquiry.askTyped(route, { words })));
    const scene = new Scene();
    for (const word of given.words) scene.word(word, "given");
    for (const typed of words.filter((each) => inquiry.tagOf(each))) {
      for (const word of inquiry.changeOf(typed).words) scene.word(word).tag = "guessed";
    }
    for (const edge of tree.edges) scene.edge(named(edge), "measured");
    await grow(scene, clicked, inquiry);
    return {
      scene,
      cypher: drawnWords(scene),
      panel: [
        h("h2", {}, "A small tree that joins them"),
        figures({ Words: tree.words.length, Length: fixed(tree.length) }),
        !tree.connected && warning("No path joins some of these words."),
        tree.edges.length > 0 && edgeTable(tree.edges, inquiry.graph),
      ],
    };
  },
};
