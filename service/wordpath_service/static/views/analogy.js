// The answers to an analogy, and the paths between its four words.

import { fixed, h, note, table, warning, wordLink } from "../page.js";
import { Scene } from "../scene.js";
import { drawnWords, grow } from "./shared.js";

const [WIDTH, HEIGHT] = [520, 340];
const SIDES = [[0, 1], [2, 3], [0, 2], [1, 3]];
const DOUBTS = { narrow: "it barely beats the next word", repeats: "it is only a form of a given word" };

export const analogy = {
  name: "analogy",
  title: "Analogy",
  invitation: "One word is to another as a third is to what?",
  fields: [{ name: "a", label: "This", kind: "word" }, { name: "b", label: "is to this", kind: "word" }, { name: "c", label: "as this is to…", kind: "word" }],
  examples: [{ a: "man", b: "king", c: "woman" }, { a: "sparrow", b: "bird", c: "trout" }, { a: "big", b: "bigger", c: "small" }],
  grows: true,
  async answer(state, inquiry) {
    const typed = [state.a, state.b, state.c];
    const [a, b, c] = await Promise.all(typed.map((word) => inquiry.word(word)));
    const { answers, doubt } = await inquiry.ask("analogy", { a, b, c, k: 8 });
    if (!answers.length) return { empty: `No other word can be reached from ${b} or ${c}.` };
    const [scene, corners] = [new Scene(), [a, b, c, answers[0].word]];
    corners.forEach((word, at) => {
      const details = { at: { x: (at % 2) * WIDTH, y: (at >> 1) * HEIGHT }, tag: at < 3 ? inquiry.tagOf(typed[at]) : doubt ? "a guess" : "answer" };
      scene.word(word, at < 3 ? "given" : "step shared", details);
    });
    const sides = await Promise.all(SIDES.map(([from, to]) => inquiry.ask("explain", { a: corners[from], b: corners[to] })));
    for (const edge of sides.flatMap((side) => side.edges)) scene.edge(edge, "measured");
    await grow(scene, state.grow, inquiry);
    return {
      scene,
      cypher: drawnWords(scene),
      panel: [
        h("h2", {}, `${a} is to ${b} as ${c} is to ${doubt ? `… perhaps ${corners[3]}?` : corners[3]}`),
        doubt && warning(`This is only a guess: ${DOUBTS[doubt]}.`),
        note(`An answer scores by being near ${b} and ${c}, and far from ${a}.`),
        table(["Answer", "Score"], answers.map((each) => [wordLink(each.word), fixed(each.score, 3)])),
      ],
    };
  },
};
