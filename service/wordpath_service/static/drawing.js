// Words and edges on the stage, by Cytoscape.js. At most one of them is lit.

import { arrange } from "./layout.js";
import { INVERSES, byId, fixed, label, narrow, phone, relationName } from "./page.js";
import { opens } from "./scene.js";

const FONT = "system-ui, sans-serif";
const [BLUE, AMBER, SOFT, PAPER] = ["#0b5cad", "#e08600", "#56616d", "#fafbfc"];
// Each sense's ink and fill. explorer.css has the same for the panel.
const SENSES = [["#0b5cad", "#e3effb"], ["#00734f", "#dff4ea"], ["#a3326f", "#fbe7f1"], ["#7a5c00", "#f8f1d4"], ["#5a44a8", "#ece8fa"]];
const [PADDING, READABLE_ZOOM] = [10, 0.85];
const STYLE = [
  ["node", {
    label: "data(label)", shape: "round-rectangle", width: "data(width)", height: "data(height)", "font-size": "data(fontSize)",
    "font-family": FONT, "text-valign": "center", "text-wrap": "wrap", "line-height": 1.15, color: "#1f2933", "background-color": "#fff",
    "border-width": 1, "border-color": "#b8c1ca",
  }],
  ["node.step", { "background-color": "#e3effb", "border-color": BLUE }],
  ...SENSES.map(([ink, fill], at) => [`node.sense${at}`, { "background-color": fill, "border-color": ink }]),
  ["node.opened", { "border-color": BLUE, "border-width": 2 }],
  ["node.given", { "background-color": BLUE, "border-color": BLUE, color: "#fff" }],
  ["node.shared", { "background-color": "#dff4ea", "border-color": "#00734f" }],
  ["node.avoided", { "background-color": PAPER, "border-color": "#a4262c", "border-style": "dashed", color: "#a4262c" }],
  ["node.quiet", { "background-color": "#eef1f4", "border-width": 0 }],
  ["node.caption", { "background-opacity": 0, "border-width": 0, color: SOFT, "font-weight": 600 }],
  ...SENSES.map(([ink], at) => [`node.caption.sense${at}`, { color: ink }]),
  ["edge", {
    width: 1.4, "line-color": "#b8c1ca", "curve-style": "straight", "font-size": 13, "font-family": FONT, "text-events": "yes",
    color: BLUE, "text-background-color": PAPER, "text-background-opacity": 1, "text-background-padding": 2,
  }],
  ["edge.faint", { width: 1, "line-color": "#dfe4e9" }],
  ["edge.measured, edge.chosen", { label: "data(label)", "line-color": "#7fa9d4", width: 2.2, "z-index": 1 }],
  ["edge.best", { width: 4, "line-color": BLUE, "z-index": 2 }],
  ["edge.measured.forward, edge.chosen.forward", { "target-arrow-shape": "vee", "target-arrow-color": BLUE }],
  ["edge.measured.backward, edge.chosen.backward", { "source-arrow-shape": "vee", "source-arrow-color": BLUE }],
  ["edge.inert", { "line-style": "dashed", label: "" }],
  ["edge.chain", { "line-style": "solid", "source-arrow-shape": "vee" }],
  [".inert", { events: "no" }],
  ["node.chosen", { "border-width": 3, "border-color": AMBER }],
  ["edge.chosen", { "line-color": AMBER, width: 4, "z-index": 3 }],
].map(([selector, style]) => ({ selector, style }));

export const SENSE_COLOURS = SENSES.length;

const container = byId("drawing");
const ruler = document.createElement("canvas").getContext("2d");
const cy = cytoscape({ container, style: STYLE, minZoom: 0.15, maxZoom: 3, boxSelectionEnabled: false, autounselectify: true });
// `handlers` is null while the drawing is stale.
let [scene, handlers, frame] = [null, null, null];

// `onword` is called with a node and `onedge` with an edge. With no scene, the stage is emptied.
export function draw(wanted, { onword, onedge } = {}) {
  [scene, handlers] = [wanted, wanted && { onword, onedge }];
  container.hidden = !scene;
  byId("stage").style.setProperty("--least-height", `${scene?.leastHeight ? scene.leastHeight + 2 * PADDING : 0}px`);
  cy.elements().remove();
  if (!scene) return;
  const { hasReasons } = scene;
  cy.add([...[...scene.nodes.values()].map(nodeElement), ...[...scene.edges.values()].map((edge) => edgeElement(edge, hasReasons))]);
  place();
}

export function freeze() {
  handlers = null;
}

// The scene, if a click on it should do something.
export const liveScene = () => (handlers ? scene : null);

export function activate(item) {
  if (!handlers) return;
  if (item.source) handlers.onedge(item);
  else if (opens(item)) handlers.onword(item);
}

// Lights one node or edge of the scene, or with none, nothing.
export function light(item) {
  cy.elements().removeClass("chosen");
  const element = item && cy.getElementById(item.id).addClass("chosen");
  if (element?.length && !isInView(element)) cy.center(element);
}

export function fit() {
  cy.fit(undefined, PADDING / 2);
  if (cy.zoom() > 1) cy.zoom(1).center();
  allowPanning();
}

export function zoomBy(factor) {
  cy.zoom({ level: cy.zoom() * factor, renderedPosition: { x: cy.width() / 2, y: cy.height() / 2 } });
  allowPanning();
}

export const picture = () => cy.png({ output: "blob", full: true, scale: 2, bg: PAPER });

const frameSize = () => ({ width: container.clientWidth - 2 * PADDING, height: container.clientHeight - 2 * PADDING });

function place() {
  frame = frameSize();
  const boxes = arrange(scene, frame, (node) => cy.getElementById(node.id).data());
  cy.resize().batch(() => boxes.forEach(({ x, y }, node) => cy.getElementById(node.id).position({ x, y })));
  fit();
  if (cy.zoom() >= READABLE_ZOOM) return;
  // A part that can be read is better than a whole that cannot: the newest words, or else the top.
  const newest = [...scene.nodes.values()].findLast((node) => node.grown);
  cy.zoom(READABLE_ZOOM).center(newest && cy.getElementById(newest.from.id));
  if (!newest && scene.leastHeight) cy.panBy({ x: 0, y: PADDING - cy.elements().renderedBoundingBox().y1 });
  allowPanning();
}

// Where the page scrolls, a finger on a drawing that is all in view should scroll it too.
function allowPanning() {
  const holdsStill = narrow.matches && isInView(cy.nodes());
  cy.userPanningEnabled(!holdsStill).autoungrabify(narrow.matches);
}

function isInView(elements) {
  const { x1, y1, x2, y2 } = elements.renderedBoundingBox();
  return x1 >= 0 && y1 >= 0 && x2 <= cy.width() && y2 <= cy.height();
}

// At most two lines, which break at a space where they can.
function wrapped(text, longest) {
  const line = new RegExp(`\\S.{0,${longest - 1}}(?= |$)|\\S{${longest}}`, "gu");
  const lines = text.replace(/\s+/g, " ").match(line) ?? [""];
  return lines.length > 2 ? [lines[0], `${lines[1]}…`] : lines;
}

function nodeElement(node) {
  const lines = [...wrapped(label(node.word), phone.matches ? 16 : 24), ...(node.tag ? [`(${node.tag})`] : [])];
  const fontSize = /given|step/.test(node.kind) && !phone.matches ? 15 : 13;
  ruler.font = `${node.kind.includes("caption") ? 600 : 400} ${fontSize}px ${FONT}`;
  const width = Math.ceil(Math.max(...lines.map((line) => ruler.measureText(line).width))) + 14;
  const data = { id: node.id, word: node.word, label: lines.join("\n"), fontSize, width, height: Math.ceil(lines.length * fontSize * 1.15) + 10 };
  return { data, scratch: { item: node }, classes: `${node.kind} ${opens(node) ? "" : "inert"}`.trim() };
}

// An arrow leads from the kind or the part.
function edgeElement(edge, hasReasons) {
  const turned = edge.relation?.startsWith("has_") ? INVERSES[edge.relation] : null;
  const arrow = turned ? "backward" : edge.relation?.endsWith("_of") ? "forward" : "";
  const label = hasReasons && edge.relation ? relationName(turned ?? edge.relation) : fixed(edge.length);
  const data = { id: edge.id, source: edge.source.id, target: edge.target.id, label };
  return { data, scratch: { item: edge }, classes: `${edge.kind} ${arrow} ${edge.length == null ? "inert" : ""}`.trim() };
}

cy.on("tap", "node, edge", (event) => activate(event.target.scratch("item")));
cy.on("mouseover mouseout", "node, edge", (event) => {
  container.style.cursor = event.type === "mouseover" ? "pointer" : "";
});
new ResizeObserver(() => {
  const { width, height } = frameSize();
  if (scene && (width !== frame.width || height !== frame.height)) place();
}).observe(container);
