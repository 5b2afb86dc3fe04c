// A small tree that joins some words.

import { figures, fixed, h, phone, warning } from "../page.js";
import { Scene } from "../scene.js";
import { drawnWords, grow } from "./shared.js";

const ROW = 54;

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
    if (phone.matches) scene.leastHeight = ROW * tree.words.length;
    for (const word of given.words) scene.word(word, "given");
    for (const typed of words.filter((each) => inquiry.tagOf(each))) {
      for (const word of inquiry.changeOf(typed).words) scene.word(word).tag = "guessed";
    }
    for (const edge of tree.edges) scene.edge(edge, "measured");
    await grow(scene, clicked, inquiry);
    return {
      scene,
      listsEdges: true,
      cypher: drawnWords(scene),
      panel: [
        h("h2", {}, "A small tree that joins them"),
        figures({ Words: tree.words.length, Length: fixed(tree.length) }),
        !tree.connected && warning("No path joins some of these words."),
      ],
    };
  },
};
