// Two sentences: how alike they are, and which word met which by what path.

import { edgeButton } from "../edges.js";
import { paged } from "../paging.js";
import { figures, fixed, h, joined, note, pathText, percent, phone, quoted, table, warning } from "../page.js";
import { Scene } from "../scene.js";
import { edgeBetween } from "./shared.js";

const [DRAWN, LISTED, WIDTH, ROW] = [12, 50, 440, 46];
// A match that counts for less, as those of “the” do, is drawn pale.
const SLIGHT_WEIGHT = 0.03;
// An affix, a number or a currency, which the graph may not have.
const NO_WORD = /^-|-$|[\d\p{Sc}]/u;

export const sentences = {
  name: "sentences",
  title: "Sentences",
  invitation: "Type two sentences to see which of their words match",
  fields: [
    { name: "a", label: "First sentence", kind: "text" },
    { name: "b", label: "Second sentence", kind: "text" },
    { name: "unknown", label: "unknown words", kind: "checks", options: { guess: "Guess unknown words" } },
  ],
  // An example is offered if the graph has the words that it `needs`.
  examples: [
    { a: "The doctor spoke to the children in the hospital.", b: "A physician talked with kids at a clinic.", needs: ["doctor", "physician"] },
    { a: "A cat sleeps on the sofa.", b: "The kitten is napping on a couch.", needs: ["cat", "kitten"] },
  ],
  async answer({ a, b, unknown: [unknown = "keep"] }, inquiry) {
    const found = await inquiry.askTyped("align", { a, b, unknown });
    if (!found.first.length || !found.second.length) return { empty: `The ${found.first.length ? "second" : "first"} sentence has no word in it.` };
    // A denial adds nothing to the similarity, but it is the reason for a low one.
    const effect = (match) => match.weight * (match.denies.length ? 1 : match.similarity);
    const matches = found.matches.toSorted((x, y) => effect(y) - effect(x) || y.weight - x.weight);
    const drawn = matches.slice(0, DRAWN);
    const words = [...new Set(drawn.flatMap((match) => match.path ?? []))].filter((word) => word != null).slice(0, 200);
    const { edges } = words.length ? await inquiry.ask("subgraph", { words }) : { edges: [] };
    const scene = sceneOf(drawn, edges, found.unknown, inquiry);
    const row = (match) => [described(match, edges, inquiry.graph), fixed(match.similarity), percent(match.weight)];
    return {
      scene,
      cypher: words.length > 0 && { view: "words", words },
      panel: [
        h("h2", {}, "How alike the sentences are"),
        figures({ "Similarity, from 0 to 1": fixed(found.similarity) }),
        note("Each word meets its best match in the other sentence, and rarer words weigh more. In English, a word that denies what the other sentence says weighs most. Word order is not understood."),
        found.unknown.length > 0 && warning("Not in the graph, and so compared by spelling alone: ", joined(found.unknown.map(quoted)), "."),
        matches.length > DRAWN && note(`The first ${DRAWN} of the ${matches.length} rows are drawn.`),
        paged(matches, LISTED, (some) => table(["Words and their path", "Match", "Weight"], some.map(row))),
        note("The weights add up to 100%. A path makes a match only if its ends are closer than chance, which means closer than 95% of random pairs."),
      ],
    };
  },
};

function described({ first, second, path, denies }, edges, graph) {
  if (denies.length) return [quoted(first ?? second), " denies ", joined(denies.map(quoted)), h("span", { class: "note" }, `, which the ${first == null ? "first" : "second"} affirms`)];
  if (first == null || second == null) return [h("bdi", {}, first ?? second), h("span", { class: "note" }, ` has no match in the ${first == null ? "first" : "second"}`)];
  if (!(path?.length > 1)) return [joined([first, second].map((word) => h("bdi", {}, word)), " – "), h("span", { class: "note" }, first === second || path ? " the same word" : " by form, value or spelling")];
  const step = (b, at) => [" ", edgeButton(edgeBetween(edges, path[at], b), graph, ["→ ", pathText([b])])];
  const isAsTyped = path[0] === first && path.at(-1) === second;
  return [!isAsTyped && [pathText([first]), " – ", pathText([second]), ": "], pathText([path[0]]), path.slice(1).map(step)];
}

// A row for each match: a word of the first sentence, the path, and a word of the second.
function sceneOf(matches, edges, unknown, inquiry) {
  const scene = new Scene();
  scene.leastHeight = (ROW - 4) * (matches.length + 1);
  scene.caption("First", { x: 0, y: -ROW });
  scene.caption("Second", { x: WIDTH, y: -ROW });
  matches.forEach(({ first, second, path, weight, denies }, row) => {
    const [y, kind] = [row * ROW, denies.length ? "given" : first == null || second == null ? "quiet" : weight < SLIGHT_WEIGHT ? "" : "given"];
    const end = (typed, word, x) => typed != null && scene.word(word ?? typed, kind, {
      part: `${row} ${x}`, at: { x, y }, inert: word == null && (NO_WORD.test(typed) || unknown.includes(typed) || Boolean(inquiry.tagOf(typed))),
      tag: denies.length ? `denies ${denies[0]}` : unknown.includes(typed) ? "unknown" : inquiry.tagOf(typed),
    });
    const between = path?.slice(1, -1) ?? [];
    // A phone has room for one word between the two. The panel lists them all.
    const shown = phone.matches && between.length > 1 ? [] : between;
    const nodes = [
      end(first, path?.[0], 0),
      ...shown.map((word, at) => scene.word(word, "", { part: row, at: { x: (WIDTH * (at + 1)) / (shown.length + 1), y } })),
      end(second, path?.at(-1), WIDTH),
    ].filter(Boolean);
    nodes.slice(1).forEach((target, at) => {
      const { length, relation } = path && shown === between ? edgeBetween(edges, nodes[at].word, target.word) : {};
      scene.join(nodes[at], target, length == null ? "" : "measured", { length, relation });
    });
  });
  return scene;
}
