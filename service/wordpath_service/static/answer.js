// Putting an answer on the page.

import { draw, fit, freeze, picture } from "./drawing.js";
import { allEdges, hideEdge, listed, showEdge } from "./edges.js";
import { address, amended, byId, download, go, h, here, narrow, show, waiting } from "./page.js";

const main = byId("answer");
let lastQuestion = null;

// From now until the next answer, what is on the page is stale, and a click on it does nothing.
export function awaitAnswer(retry) {
  show("working", waiting("Working…", retry));
  main.setAttribute("aria-busy", true);
  hideEdge();
  freeze();
}

main.addEventListener("click", (event) => {
  if (main.getAttribute("aria-busy") !== "true") return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

// An answer has a `scene` or a `chart` with its `panel`, or else a `notice` or the words for an `empty` one.
export function showAnswer(view, inquiry, { scene, chart, panel, notice, empty, changes, focus, listsEdges }) {
  const focused = main.contains(document.activeElement) && document.activeElement.id;
  show("changes", changes);
  show("panel", panel, scene && allEdges(scene, inquiry.graph, listsEdges));
  show("notice", chart ?? notice ?? (empty && h("p", { role: "status" }, empty)));
  const click = narrow.matches ? "Tap" : "Click";
  const onEdges = scene?.graphEdges.length ? ", or an edge for its reason" : "";
  show("hint", scene && `${click} a word to ${view.grows ? "add its neighbours" : "open it"}${onEdges}.`, chart && `${click} a bar for its clusters.`);
  const save = () => (scene ? download(picture(), `wordpath-${view.name}.png`) : download(new Blob([new XMLSerializer().serializeToString(chart)]), `wordpath-${view.name}.svg`));
  show("tools", h("span", { id: "cypher" }), scene && h("button", { onclick: fit }, "Fit"), (scene || chart) && h("button", { onclick: save }, "Save picture"));
  draw(scene, { onword: (node) => open(view, node), onedge: (edge) => showEdge(listed(edge, inquiry.graph), edge) });
  resetScroll();
  main.setAttribute("aria-busy", false);
  show("working");
  (focus ?? byId(focused))?.focus({ preventScroll: !focus });
}

function open(view, { word, graph }) {
  const grown = here().getAll("grow");
  if (!view.grows) go(address(view.opens?.(word) ?? { view: "word", word, ...(graph && { graph }) }));
  else if (!grown.includes(word)) go(amended({ grow: [...grown, word] }));
}

// Where the whole page scrolls, it stays put while a list is paged or a drawing grows.
function resetScroll() {
  const question = amended({ page: null, grow: null });
  byId("side").scrollTop = 0;
  if (question !== lastQuestion) scrollTo(0, 0);
  lastQuestion = question;
}

// The link comes after the answer, which does not depend on it.
export async function offerCypher(inquiry, wanted) {
  const place = byId("cypher");
  try {
    const { url, query } = await inquiry.ask("cypher", wanted);
    place.append(h("a", { class: "button", href: url, title: query, target: "_blank", rel: "noreferrer" }, "Open in Neo4j Browser"));
  } catch (error) {
    place.append(h("span", { class: "note", title: error.message }, "No link to Neo4j Browser"));
  }
}
