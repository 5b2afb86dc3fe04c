// Words and edges on the stage, by Cytoscape.js.

import { byId, fixed, label, show } from "./page.js";

const FONT = "system-ui, sans-serif";
const [BLUE, AMBER, LONGEST_LABEL] = ["#0b5cad", "#e08600", 24];
const STYLE = [
  ["node", {
    label: "data(label)", shape: "round-rectangle", width: "data(width)", height: 24, "font-size": 13,
    "font-family": FONT, "text-valign": "center", color: "#1f2933", "background-color": "#fff",
    "border-width": 1, "border-color": "#b8c1ca",
  }],
  ["node.step", { "background-color": "#e3effb", "border-color": BLUE }],
  ["node.given", { "background-color": BLUE, "border-color": BLUE, color: "#fff" }],
  ["node.step, node.given", { "font-size": 15, height: 30 }],
  ["node.shared", { "background-color": "#fff4e0", "border-color": AMBER }],
  ["node.caption", { "background-opacity": 0, "border-width": 0, color: "#56616d", "font-size": 15, events: "no" }],
  ["edge", {
    width: 1.4, "line-color": "#b8c1ca", "curve-style": "straight", "font-size": 12, "font-family": FONT,
    color: BLUE, "text-background-color": "#fafbfc", "text-background-opacity": 1, "text-background-padding": 2,
  }],
  ["edge.faint", { width: 1, "line-color": "#dfe4e9" }],
  ["edge.measured, edge.chosen", { label: "data(label)", "line-color": "#7fa9d4", width: 2.2, "z-index": 1 }],
  ["edge.best", { width: 4, "line-color": BLUE }],
  ["edge.plain", { events: "no" }],
  ["node.chosen", { "border-width": 3, "border-color": AMBER }],
  ["edge.chosen", { "line-color": AMBER, width: 4 }],
].map(([selector, style]) => ({ selector, style }));

// What a view wants drawn. The first mention of a word or an edge decides how it looks. Two parts
// of one scene may hold the same word.
export class Scene {
  nodes = new Map();
  edges = new Map();

  word(word, kind = "", { part = "", ...details } = {}) {
    const id = JSON.stringify([part, word]);
    if (!this.nodes.has(id)) this.nodes.set(id, { id, word, kind, ...details });
    return this.nodes.get(id);
  }

  edge({ a, b, length }, kind = "", details = {}) {
    const [source, target] = [a, b].map((word) => this.word(word, "", details));
    const id = [source.id, target.id].sort().join();
    target.from ??= source;
    if (!this.edges.has(id)) this.edges.set(id, { id, source, target, length, kind, graph: details.graph });
  }

  get words() {
    return [...new Set([...this.nodes.values()].map((node) => node.word))].filter((word) => word != null);
  }
}

const ruler = document.createElement("canvas").getContext("2d");
const cy = cytoscape({ container: byId("drawing"), style: STYLE, minZoom: 0.15, maxZoom: 3, boxSelectionEnabled: false });
let [handlers, chosen] = [{}, -1];

// With `keep`, words that are already drawn start from their places.
export function draw(scene, { keep, onword, onedge }) {
  const before = new Map(keep ? cy.nodes().map((node) => [node.id(), { ...node.position() }]) : []);
  const focused = keep ? cy.$("node.chosen").id() : undefined;
  const nodes = [...scene.nodes.values()];
  nodes.forEach((node, at) => {
    const origin = node.from?.position ?? { x: 0, y: 0 };
    const reach = node.from ? 110 : 30 * Math.sqrt(at);
    const around = { x: origin.x + reach * Math.cos(at * 2.4) * (node.from ? 0.6 : 1), y: origin.y + reach * Math.sin(at * 2.4) };
    node.position = node.at ?? before.get(node.id) ?? around;
  });
  handlers = { onword, onedge };
  cy.elements().remove();
  cy.resize().add([...nodes.map(nodeElement), ...[...scene.edges.values()].map(edgeElement)]);
  const pinned = nodes.filter((node) => node.at).map(({ id, at }) => ({ nodeId: id, position: at }));
  if (pinned.length < nodes.length && nodes.length > 1) {
    // A tree untangles best from a fresh start, and anything denser from the places above.
    const isTree = scene.edges.size < nodes.length;
    cy.layout({
      name: "fcose", quality: "proof", randomize: !keep && !pinned.length && nodes.length > 3 && isTree, animate: false, fit: false, packComponents: false,
      nodeRepulsion: 9000, idealEdgeLength: (edge) => (edge.hasClass("faint") ? 110 : 55),
      edgeElasticity: (edge) => (edge.hasClass("faint") ? 0.03 : 0.45), initialEnergyOnIncremental: 0.8,
      gravity: 0.1, fixedNodeConstraint: pinned.length ? pinned : undefined,
    }).run();
  }
  chosen = nodes.findIndex((node) => node.id === focused);
  cy.nodes()[chosen]?.addClass("chosen");
  fit();
}

export function fit() {
  cy.fit(undefined, 24);
  if (cy.zoom() > 1.3) cy.zoom(1.3).center();
}

export const picture = () => cy.png({ output: "blob", full: true, scale: 2, bg: "#fafbfc" });

function nodeElement(node) {
  const letters = [...label(node.word)];
  const text = letters.slice(0, LONGEST_LABEL).join("") + (letters.length > LONGEST_LABEL ? "…" : "");
  ruler.font = `${["given", "step"].includes(node.kind) ? 15 : 13}px ${FONT}`;
  const data = { id: node.id, label: text, width: ruler.measureText(text).width + 16 };
  return { data, scratch: { node }, classes: node.kind, position: { ...node.position } };
}

function edgeElement(edge) {
  const data = { id: edge.id, source: edge.source.id, target: edge.target.id, label: fixed(edge.length) };
  return { data, scratch: { edge }, classes: edge.kind };
}

function choose(element) {
  cy.elements().removeClass("chosen");
  element.addClass("chosen");
}

function open(element) {
  const node = element.scratch("node");
  choose(element);
  if (node.word != null && node.kind !== "caption") handlers.onword(node);
}

cy.on("tap", "node", (event) => open(event.target));
cy.on("tap", "edge", (event) => {
  const { source, target, length, graph } = event.target.scratch("edge");
  choose(event.target);
  handlers.onedge({ a: source.word, b: target.word, length, graph });
});
cy.on("mouseover mouseout", "node, edge", (event) => {
  byId("drawing").style.cursor = event.type === "mouseover" ? "pointer" : "";
});

byId("drawing").addEventListener("keydown", (event) => {
  const nodes = cy.nodes();
  const step = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
  const zoom = { "+": 1.2, "=": 1.2, "-": 1 / 1.2 }[event.key];
  if (step && nodes.length) {
    chosen = (Math.max(chosen, step > 0 ? -1 : 0) + step + nodes.length) % nodes.length;
    choose(nodes[chosen]);
    show("hint", `${label(nodes[chosen].scratch("node").word)}: press Enter to open it.`);
  } else if (zoom && !event.ctrlKey && !event.metaKey) {
    cy.zoom({ level: cy.zoom() * zoom, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  } else if (event.key === "Enter" && nodes[chosen]) open(nodes[chosen]);
  else return;
  event.preventDefault();
});
new ResizeObserver(() => cy.resize() && fit()).observe(byId("drawing"));
