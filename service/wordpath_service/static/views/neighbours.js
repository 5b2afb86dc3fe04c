// A word's nearest words, in a group for each of its senses.

import { SENSE_COLOURS } from "../drawing.js";
import { edgeButton } from "../edges.js";
import { count, counted, fixed, h, joined, label, note, percent, phone, relationName, table, wordLink } from "../page.js";
import { Scene } from "../scene.js";
import { drawnWords, edgeBetween, grow } from "./shared.js";

// The nearest words are all shown. Each sense then adds its own nearest, until it has a few.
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
    const groups = isTaught ? await bySense(word, senses, { relation, ...filters }, inquiry)
      : relation ? [{ title: RELATIONS[relation], kind: "", members: neighbors.slice(0, 2 * nearestShown()) }]
        : await grouped(word, neighbors, senses, inquiry);
    const scene = sceneOf(word, groups, inquiry.tagOf(state.word));
    const { edges } = await inquiry.ask("subgraph", { words: scene.words.slice(0, 200) });
    const members = groups.flatMap((group) => group.members);
    for (const each of members.filter(({ path }) => path.length === 2)) {
      const edge = edgeBetween(edges, word, each.word);
      scene.edge(edge, edge.relation === "related" || relation || phone.matches ? "" : "measured");
    }
    scene.hang(members);
    // Without a dictionary, these edges are what holds a group together.
    if (!isTaught && !relation) for (const edge of edges) scene.edge(edge, "faint");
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
            : sense ? aboutGroup(sense, total) : !relation && note("Its own forms, words built on it, and rare words are not sorted into senses."),
          table(["Word", "Similarity", "Edge"], members.map(row)),
          sense?.words.length > members.length && !relation && h("details", {}, h("summary", {}, `All ${counted(sense.words.length, "word")} of this sense`), h("p", {}, joined(sense.words.map(wordLink)))))),
      ],
    };
  },
};

const aboutGroup = ({ words, share, evidence }, total) => note(
  `${count(words.length)} of the ${count(total)} sorted neighbours (${percent(share)}).`,
  evidence.length > 0 && [" In the text they stand beside ", joined(evidence.map(wordLink)), "."],
);

// For senses that a dictionary taught. Each is searched by its own edges.
async function bySense(word, senses, filters, inquiry) {
  const replies = await Promise.all(senses.map(({ position }) => inquiry.ask("neighbors", { word, sense: position, k: SEARCHED, ...filters })));
  const groups = senses.map((sense, at) => {
    const { neighbors } = replies[at];
    const members = filters.relation ? neighbors : sense.words.flatMap((own) => neighbors.filter((each) => each.word === own));
    return { title: `${senses.length > 1 ? `${at + 1}. ` : ""}${sense.definition ?? "A use that the dictionary lacks"}`, kind: `sense${at % SENSE_COLOURS}`, sense, members };
  }).filter((group) => group.members.length);
  return groups.map((group) => ({ ...group, members: group.members.slice(0, fewestOfSense(groups.length) + 2 * !phone.matches) }));
}

async function grouped(word, neighbors, senses, inquiry) {
  const known = new Map(neighbors.map((each) => [each.word, each]));
  const nearest = neighbors.slice(0, nearestShown());
  const measured = async (other) => known.get(other) ?? { word: other, ...(await inquiry.ask("similarity", { a: word, b: other })) };
  // A word that is missing from the part that was searched is a form that the filter left out.
  const passed = (each) => known.has(each.word) || (neighbors.length === SEARCHED && each.distance >= neighbors.at(-1).distance);
  const groups = await Promise.all(senses.map(async (sense, at) => {
    const wanted = Math.max(nearest.filter((each) => sense.words.includes(each.word)).length, fewestOfSense(senses.length));
    const candidates = [...sense.words.filter((each) => known.has(each)), ...sense.words.filter((each) => !known.has(each))];
    const members = (await Promise.all(candidates.slice(0, wanted).map(measured))).filter(passed);
    return { title: `Sense ${at + 1}`, kind: `sense${at % SENSE_COLOURS}`, sense, members };
  }));
  const rest = nearest.filter((each) => !senses.some((sense) => sense.words.includes(each.word)));
  return [...groups, { title: "Other near words", kind: "", members: rest }].filter((group) => group.members.length);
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
