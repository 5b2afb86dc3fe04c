// An edge's relation, quote and evidence. The edge for which they show is the one that is lit.

import { ask } from "./api.js";
import { light, liveScene } from "./drawing.js";
import { byId, counted, fill, fixed, h, joined, label, note, relationName, show, table, waiting, wordLink } from "./page.js";

let asked = 0;

const nameOf = ({ a, b }) => joined([a, b].map((word) => h("bdi", {}, label(word))), " – ");
const keyOf = ({ a, b, graph }) => JSON.stringify([graph, ...[a, b].sort()]);

// A scene's edge as the panel lists it. `graph` is for one that names none of its own.
export const listed = (edge, graph) => ({ a: edge.source.word, b: edge.target.word, length: edge.length, relation: edge.relation, graph: edge.graph ?? graph });

// The same as a click on the drawn edge.
export function edgeButton(edge, graph, text = nameOf(edge)) {
  const whole = { graph, ...edge };
  return h("button", { class: "link", "data-edge": keyOf(whole), "aria-pressed": false, onclick: () => showEdge(whole) }, text);
}

// For a step of a path, or a reply from /evidence.
export const reason = ({ sentence, quote, marks }) => [h("p", {}, sentence), quote && quotation(quote, marks)];

// `marks` count whole characters, and not JavaScript's halves of them.
export function quotation({ text, source }, marks) {
  const [letters, parts] = [[...text], []];
  let at = 0;
  for (const [start, stop] of marks) {
    parts.push(letters.slice(at, start).join(""), h("mark", {}, letters.slice(Math.max(start, at), stop).join("")));
    at = Math.max(stop, at);
  }
  return h("blockquote", { dir: "auto" }, parts, letters.slice(at).join(""), h("cite", {}, source));
}

export function allEdges(scene, graph, isOpen) {
  const edges = scene.graphEdges.map((edge) => listed(edge, graph));
  const name = ({ relation }) => scene.hasReasons && relation && h("span", { class: "note" }, ` ${relationName(relation)}`);
  return edges.length > 0 && h("details", { open: isOpen },
    h("summary", {}, `The ${counted(edges.length, "edge")} in the drawing`),
    table(["Edge", "Length"], edges.map((edge) => [[edgeButton(edge, graph), name(edge)], fixed(edge.length)])));
}

export function hideEdge() {
  asked++;
  mark(null);
  light(null);
  byId("edge").hidden = true;
}

// `drawn` is the scene's own edge, where the click was on that.
export async function showEdge(edge, drawn) {
  const [turn, key, scene] = [++asked, keyOf(edge), liveScene()];
  mark(key);
  drawn ??= scene?.graphEdges.find((each) => keyOf(listed(each, edge.graph)) === key);
  light(drawn);
  const evidence = h("div", {}, waiting("Looking for the reason…", () => showEdge(edge, drawn)));
  show("edge",
    h("button", { class: "close", "aria-label": "Close the reason", onclick: hideEdge }, "×"),
    h("h3", {}, nameOf(edge)),
    edge.length != null && note(`Length ${fixed(edge.length)}, similarity ${fixed(Math.exp(-edge.length))}`),
    evidence).hidden = false;
  const isGuess = edge.isGuess || [drawn?.source, drawn?.target].some((end) => end?.isGuess);
  const found = isGuess ? note("This edge is a guess from the spelling. The graph does not have it.") : await evidenceOf(edge);
  if (turn === asked) fill(evidence, {}, [found]);
}

function mark(key) {
  for (const button of document.querySelectorAll("[data-edge]")) button.setAttribute("aria-pressed", button.dataset.edge === key);
}

async function evidenceOf({ a, b, graph }) {
  if (a == null || b == null) return note("The zero node is no word, and has no contexts.");
  try {
    const found = await ask("evidence", { a, b, graph });
    return [reason(found), found.contexts.length > 0 && note("In the text, both stand beside ", joined(found.contexts.map(wordLink)), ".")];
  } catch (error) {
    return note(error.message);
  }
}
