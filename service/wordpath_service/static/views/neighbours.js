// A word's nearest words, in a group for each of its senses.

import { SENSE_COLOURS } from "../drawing.js";
import { edgeButton } from "../edges.js";
import { count, counted, fixed, h, joined, label, note, percent, phone, relationName, table, wordLink } from "../page.js";
import { Scene } from "../scene.js";
import { drawnWords, edgeBetween, grow } from "./shared.js";

// Without a dictionary, the nearest words are shown even if no sense has them.
const nearestShown = () => (phone.matches ? 7 : 12);
const fewestOfSense = (senses) => Math.max(Math.ceil((phone.matches ? 9 : 16) / senses), 2);
const [SEARCHED, RADIUS, PHONE_HEIGHT] = [100, 260, 420];
const RELATIONS = {
  "": "all near words", synonym: "synonyms", opposite: "opposites", kind_of: "what it is a kind of", has_kind: "its kinds",
  part_of: "what it is part of", has_part: "its parts", sibling: "others of its kind", form: "its forms", related: "other edges",
};

export const neighbours = {
  name: "word",
  title: "Neighbours",
  invitation: "Type a word to see its neighbours, grouped by sense",
  fields: [
    { name: "word", label: "Word", kind: "word" },
    { name: "relation", label: "Showing", kind: "choice", options: RELATIONS },
    { name: "distinct", label: "its own forms", kind: "checks", options: { true: "Leave out its own forms" } },
  ],
  examples: [{ word: "mouse" }, { word: "mercury" }, { word: "bird", relation: "has_kind" }, { word: "delete", distinct: "true" }],
  grows: true,
  async answer(state, inquiry) {
    const [word, filters] = [await inquiry.word(state.word), { distinct: state.distinct.length > 0 }];
    const { relation } = state;
    const [{ neighbors }, { senses }] = await Promise.all([
      inquiry.ask("neighbors", { word, k: SEARCHED, relation, ...filters }),
      inquiry.ask("senses", { word }),
    ]);
    if (!neighbors.length && relation) return { empty: `No edge of ${word} leads to ${RELATIONS[relation]}.` };
    if (!neighbors.length) return { empty: filters.distinct ? `No path leads from ${word} to a word that is not one of its forms.` : `${word} has no edge.` };
    const isTaught = senses.some((sense) => sense.definition);
    const groups = isTaught || !relation ? await bySense(word, senses, { relation, ...filters }, inquiry) : [];
    if (!isTaught) {
      const rest = neighbors.slice(0, nearestShown() * (relation ? 2 : 1)).filter((each) => !groups.some(({ members }) => members.some((shown) => shown.word === each.word)));
      if (rest.length) groups.push({ title: relation ? RELATIONS[relation] : "Other near words", kind: "", members: rest });
    }
    const scene = sceneOf(word, groups, inquiry.tagOf(state.word));
    const { edges } = await inquiry.ask("subgraph", { words: scene.words.slice(0, 200) });
    const members = groups.flatMap((group) => group.members);
    for (const each of members.filter(({ path }) => path.length === 2)) {
      const edge = edgeBetween(edges, word, each.word);
      scene.edge(edge, edge.relation === "related" || relation || phone.matches ? "" : "measured");
    }
    scene.hang(members);
    // Without a dictionary, these edges are what holds a group together.
    if (!isTaught && !relation && senses.length > 1) for (const edge of edges) scene.edge(edge, "faint");
    await grow(scene, state.grow, inquiry, filters);
    const row = ({ word: other, similarity, path }) => {
      const edge = edgeBetween(edges, word, other);
      const way = path.length > 2 ? ["via ", path.slice(1, -1).map(label).join(", ")] : edgeButton(edge, inquiry.graph, relationName(edge.relation));
      return [wordLink(other), fixed(similarity), way];
    };
    const total = senses.reduce((sum, sense) => sum + sense.words.length, 0);
    return {
      scene,
      cypher: state.grow.length || filters.distinct || relation ? drawnWords(scene) : { view: "neighbors", words: word },
      panel: [
        h("h2", {}, "Nearest to ", h("bdi", {}, word)),
        !isTaught && !relation && note(senses.length > 1 ? `Its neighbours fall into ${senses.length} groups that only this word holds together. A group is a sense, or sometimes a topic.` : "Its neighbours show one sense."),
        groups.map(({ kind, title, sense, members }) => h("section", { class: `group ${kind}` },
          h("h3", {}, title),
          isTaught ? senses.length > 1 && note(`About ${percent(sense.share)} of its use.`)
            : sense ? aboutGroup(sense, total) : !relation && note("These include its own forms and rare words, which are not sorted into senses."),
          table(["Word", "Similarity", "Edge"], members.toSorted((x, y) => y.similarity - x.similarity).map(row)),
          !relation && sense?.words.some((own) => !members.some((shown) => shown.word === own)) && h("details", {}, h("summary", {}, `All ${counted(sense.words.length, "word")} of this sense`), h("p", {}, joined(sense.words.map(wordLink)))))),
      ],
    };
  },
};

const aboutGroup = ({ words, share, evidence }, total) => note(
  `${count(words.length)} of the ${count(total)} sorted neighbours (${percent(share)}).`,
  evidence.length > 0 && [" In the text they stand beside ", joined(evidence.map(wordLink)), "."],
);

// Each sense is searched by its own edges.
async function bySense(word, senses, filters, inquiry) {
  const replies = await Promise.all(senses.map(({ position }) => inquiry.ask("neighbors", { word, sense: position, k: SEARCHED, ...filters })));
  const groups = senses.map((sense, at) => {
    const { neighbors } = replies[at];
    const members = filters.relation ? neighbors : sense.words.flatMap((own) => neighbors.filter((each) => each.word === own));
    // A word with one definition has room for more of its nearest.
    if (senses.length === 1 && sense.definition) members.push(...neighbors.filter((each) => !members.includes(each)));
    const title = sense.definition ? `${senses.length > 1 ? `${at + 1}. ` : ""}${sense.definition}` : `Sense ${at + 1}`;
    return { title, kind: `sense${at % SENSE_COLOURS}`, sense, members };
  }).filter((group) => group.members.length);
  return groups.map((group) => ({ ...group, members: group.members.slice(0, fewestOfSense(groups.length) + 2 * !phone.matches) }));
}

// Each group has its own arc of a ring around the word, and its name outside that.
function sceneOf(word, groups, tag) {
  const scene = new Scene();
  scene.leastHeight = phone.matches ? PHONE_HEIGHT : 0;
  scene.word(word, "given", { at: { x: 0, y: 0 }, tag });
  const members = groups.flatMap((group) => group.members);
  const pause = groups.length > 1 ? 1.2 : 0;
  const on = (place, radius) => {
    const angle = (2 * Math.PI * place) / (members.length + pause * groups.length);
    return { x: 1.3 * radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  };
  let start = pause / 2;
  for (const { title, kind, members: own } of groups) {
    // In the order of their paths, a word comes right after the one that it hangs from.
    own.toSorted((x, y) => (x.path.join("\n") < y.path.join("\n") ? -1 : 1)).forEach((each, at) => {
      scene.word(each.word, kind, { at: on(start + at + 0.5, RADIUS * (each.path.length > 2 || at % 2 ? 1 : 0.72)) });
    });
    if (pause) scene.caption(title, on(start + own.length / 2, 1.2 * RADIUS), kind);
    start += own.length + pause;
  }
  return scene;
}
