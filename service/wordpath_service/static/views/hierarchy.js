// Nouns in levels by their hops from a root, beside their depths in WordNet. A hop may be any edge.

import { count, counted, figures, fixed, h, here, joined, link, note, phone, table, warning } from "../page.js";
import { wordList } from "../paging.js";
import { Scene } from "../scene.js";

const [ROW, LEAST_ROW, MOST_LEVELS] = [48, 34, 30];
// The service numbers the row of nouns that are not reached as if it were a level. The address does not.
const NOT_REACHED = "none";

const addressOf = (row) => (row.reached ? String(row.level) : NOT_REACHED);
const nameOf = (row) => (row.reached ? `Level ${row.level}` : "Not reached");
const within = (values) => ({ view: "hierarchy", root: here().get("root"), ...values });

export const hierarchy = {
  name: "hierarchy",
  title: "Levels",
  fields: [
    { name: "word", label: "Place a noun", kind: "word", optional: true },
    { name: "root", label: "Root, if not entity", kind: "word", optional: true },
  ],
  keeps: "level",
  opens: (word) => within({ word }),
  async answer({ word, root, level }, inquiry) {
    // Only a root that was typed may be guessed.
    const asked = { root: root && (await inquiry.word(root)), word: word && (await inquiry.word(word)) };
    const found = await inquiry.ask("hierarchy", asked);
    if (found.word) return placement(found, inquiry.tagOf(word));
    const row = found.levels.find((each) => addressOf(each) === level);
    const listed = row && (await inquiry.ask("hierarchy", { ...asked, level: row.level })).level_words;
    const scene = levelsScene(found.levels, row);
    // Neo4j holds the levels from entity only.
    const isStored = found.root === "entity" && row?.reached;
    return {
      scene,
      cypher: isStored ? { view: "level", level: row.level } : { view: "words", words: (listed ?? scene.words).slice(0, 100) },
      panel: row ? levelPanel(found, row, listed) : [
        h("h2", {}, `Nouns by their hops from ${found.root}`),
        h("p", {}, "This is no taxonomy. A hop may be any edge, so a noun is related to the level above it, and seldom a kind of it. The GraphGlove paper asks whether nouns still grow more specific from level to level."),
        level && warning(level === NOT_REACHED ? "Every noun is reached." : `There is no level ${level}.`),
        agreement(found),
        h("h3", {}, "Levels"),
        table(["Level", "Nouns", "Mean depth in WordNet"], found.levels.map((each) => [
          link(nameOf(each), within({ level: addressOf(each) })), count(each.size), fixed(each.mean_wordnet_level, 1),
        ])),
      ],
    };
  },
};

function agreement(found) {
  const chance = (shuffled) => shuffled && h("div", { class: "note" }, `By chance ${shuffled.interval.map((end) => fixed(end)).join(" to ")}`);
  const rows = [
    [["By word", chance(found.shuffled_word_correlation)], found.word_correlation],
    ["By frequency alone", found.frequency_correlation],
    ["With frequency held fixed", found.partial_correlation],
    [[`By level, over ${found.level_points} points`, chance(found.shuffled_level_correlation)], found.level_correlation],
  ];
  return [
    found.taught_by_wordnet && warning("A wordnet taught this graph, so its agreement with WordNet is no test of it."),
    table(["Agreement with WordNet", "Correlation"], rows.map(([name, value]) => [name, fixed(value, 3)])),
    note(`Spearman's correlation with WordNet's depths, over ${counted(found.nouns, "noun")}. “By chance” is where 95% of random shuffles fall.`),
    note("General words also tend to be common. “By frequency alone” simply ranks the nouns from common to rare, and the row after it is what the graph adds to that."),
  ];
}

const levelPanel = (found, row, words) => [
  h("h2", {}, row.reached ? `Level ${row.level}: ${counted(row.level, "hop")} from ${found.root}` : `Not reached from ${found.root}`),
  figures({ Nouns: count(row.size), "Mean depth in WordNet": fixed(row.mean_wordnet_level, 1) }),
  note(!row.reached && "No path over nouns leads to these, so they have no level. ", "Any word that WordNet has as a noun counts, however seldom it is one."),
  h("p", {}, link("← All levels", within({}))),
  wordList(words),
];

function levelsScene(levels, chosen) {
  const scene = new Scene();
  const rows = levels.filter((row, at) => at < MOST_LEVELS || row === chosen || !row.reached);
  scene.leastHeight = LEAST_ROW * rows.length;
  rows.forEach((row, place) => {
    const [y, kind] = [place * ROW, row.level === 0 ? "given" : row === chosen ? "step" : ""];
    scene.caption(nameOf(row), { x: 0, y });
    row.examples.slice(0, phone.matches ? 2 : 4).forEach((word, at) => scene.word(word, kind, { at: { x: 135 * (at + 1), y } }));
  });
  return scene;
}

function placement(found, tag) {
  const { word, level, wordnet_level: depth, chain, wordnet_chain: theirs, sense, broader, notes } = found.word;
  const scene = new Scene();
  const columns = [
    broader.length > 0 && ["Is a kind of", [...broader.toReversed(), word], "chain"],
    [chain ? "Only related" : level == null ? "Not reached" : "No chain", chain ?? [word], ""],
    // WordNet's names for its senses need not be words of the graph, so they open nothing.
    theirs && ["In WordNet", theirs, "chain", true],
  ].filter(Boolean);
  const rows = Math.max(...columns.map(([, words]) => words.length));
  scene.leastHeight = LEAST_ROW * (rows + 1);
  columns.forEach(([caption, words, links, inert], column) => {
    const at = (place) => ({ x: 220 * column, y: place * ROW });
    scene.caption(caption, at(-0.8));
    // WordNet may name two senses of one chain alike, so each place is a part of its own.
    const nodes = words.map((each, place) => {
      const isLast = place === words.length - 1;
      const details = { part: `${column} ${place}`, at: at(place), inert: inert || isLast, tag: isLast ? tag : undefined };
      return scene.word(each, isLast ? "given" : inert ? "quiet" : "step", details);
    });
    nodes.slice(1).forEach((target, place) => scene.join(nodes[place], target, links));
  });
  const placed = (words) => h("p", {}, joined(words.map((each) => (each === word ? each : link(each, within({ word: each })))), " → "));
  return {
    scene,
    cypher: { view: "words", words: chain ?? [word] },
    panel: [
      h("h2", {}, level == null ? `${word} is not reached from ${found.root}` : `${word} is ${counted(level, "hop")} from ${found.root}`),
      figures({ "Level here": level ?? "not reached", ...(depth != null && { "Least depth in WordNet": depth }) }),
      chain && note("The hops are edges of any kind, so the words on the way are only related."),
      level == null && note("No path over nouns joins the two."),
      chain && chain.length - 1 > level && note("The drawn chain is longer, because it passes only words that are mostly nouns."),
      level != null && !chain && note("Every way to it passes a word that is seldom a noun, so no chain is drawn."),
      h("h3", {}, "Broader words"),
      broader.length ? [placed([word, ...broader]), note("Each is a kind of the next.")] : note("No edge says what it is a kind of."),
      h("h3", {}, "In WordNet"),
      sense?.gloss && h("p", { class: "gloss" }, sense.gloss),
      sense && note(sense.synset && `${sense.synset}, `, `at depth ${sense.level}.`),
      notes.map((each) => note(each)),
      h("p", {}, link("← All levels", within({}))),
    ],
  };
}
