// The clusters by their δ, and one cluster's words.

import { histogram } from "../histogram.js";
import { address, count, figures, fixed, h, link, note, table } from "../page.js";
import { paged } from "../paging.js";
import { drawnAndListed, sceneOf } from "./word_sets.js";

// The same for every graph, and in the report. The last bin has no upper end.
const [BINS, BIN_WIDTH] = [20, 0.01];
const LISTED = 25;

const aboutDelta = () => note("δ is 0 in a tree, and grows with wide cycles. Normalised δ is the mean δ over the mean distance.");
const deltas = (found) => ({ "Mean δ": fixed(found.mean_delta, 3), "Normalised δ": fixed(found.normalized_delta, 3) });

export const clusters = {
  name: "delta",
  title: "Clusters",
  fields: [{ name: "word", label: "Draw the cluster of", kind: "word", optional: true }],
  keeps: "bar",
  answer: ({ word, bar }, inquiry) => (word ? one(word, inquiry) : all(bar, inquiry)),
};

async function one(typed, inquiry) {
  const word = await inquiry.word(typed);
  const found = await inquiry.ask("hyperbolicity", { word });
  const scene = await sceneOf(found.words, inquiry, [word]);
  scene.word(word).tag = inquiry.tagOf(typed);
  return {
    scene,
    cypher: { view: "cluster", words: word },
    panel: [
      h("h2", {}, `The cluster of ${word}`),
      figures({ Words: count(found.words.length), ...deltas(found) }),
      aboutDelta(),
      h("p", {}, link("← All clusters", { view: "delta" })),
      drawnAndListed(found.words),
    ],
  };
}

async function all(bar, inquiry) {
  const found = await inquiry.ask("hyperbolicity");
  const measured = found.clusters.filter((each) => each.normalized_delta != null);
  if (!measured.length) return { empty: "No cluster has 10 words. Type a word to draw its cluster." };
  const bins = Array.from({ length: BINS }, (_, at) => {
    const members = measured.filter((each) => Math.min(Math.floor(each.normalized_delta / BIN_WIDTH), BINS - 1) === at);
    const low = at * BIN_WIDTH;
    const range = `from ${fixed(low)} ${at < BINS - 1 ? `to ${fixed(low + BIN_WIDTH)}` : "up"}`;
    return { low, range, members, size: members.length, href: address({ view: "delta", bar: at }) };
  });
  const chosen = bins.find((_, at) => String(at) === bar);
  const listed = chosen?.members ?? measured;
  const row = (each) => [
    count(each.size),
    fixed(each.normalized_delta, 3),
    link(each.examples.slice(0, 4).join(", "), { view: "delta", word: each.examples[0] }),
  ];
  return {
    chart: histogram(bins, bins.indexOf(chosen), "Clusters by normalised δ, which is 0 for a tree"),
    cypher: { view: "cluster", words: (listed[0] ?? measured[0]).examples[0] },
    panel: [
      h("h2", {}, "How tree-like the clusters are"),
      figures({ Clusters: count(measured.length), ...deltas(found) }),
      aboutDelta(),
      h("h3", {}, chosen ? `Normalised δ ${chosen.range}` : "Those of 10 words or more, the largest first"),
      listed.length ? paged(listed, LISTED, (some) => table(["Words", "Normalised\u00a0δ", "Cluster"], some.map(row))) : note("This graph has no such cluster."),
    ],
  };
}
