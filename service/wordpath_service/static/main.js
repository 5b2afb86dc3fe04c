// The address is the whole state: every change goes there, and the page is drawn from it.
//
// A view has its `name` in the address, a `title`, the `fields` of its form, and `answer(state, inquiry)`.
// One that needs words has an `invitation` and `examples`, and may show an `opening` answer meanwhile.
// A click on a word `grows` it, or `opens` an address. It `keeps` a part of the address on another graph.

import { awaitAnswer, offerCypher, showAnswer } from "./answer.js";
import { Inquiry, ask } from "./api.js";
import { missingFrom, offerChoices, problemWith, showForm, splitLists, submit, valuesOf } from "./form.js";
import "./keys.js";
import { alert, changedWords, failure, invitation } from "./notices.js";
import { byId, go, h, here, link, phone, show } from "./page.js";
import { analogy } from "./views/analogy.js";
import { clusters } from "./views/clusters.js";
import { compare } from "./views/compare.js";
import { connect } from "./views/connect.js";
import { central, core } from "./views/cores.js";
import { hierarchy } from "./views/hierarchy.js";
import { neighbours } from "./views/neighbours.js";
import { path } from "./views/path.js";
import { review } from "./views/review.js";
import { sentences } from "./views/sentences.js";

const VIEWS = [path, neighbours, sentences, connect, analogy, core, central, hierarchy, clusters, compare, review];
let underWay = new AbortController();

const currentView = () => VIEWS.find((view) => view.name === here().get("view")) ?? path;

function move({ typed }) {
  const view = currentView();
  document.title = `${view.title} · wordpath`;
  const focused = [...byId("views").children].indexOf(document.activeElement);
  const tabs = show("views", VIEWS.map((each) => link(each.title, { view: each.name }))).children;
  tabs[VIEWS.indexOf(view)].setAttribute("aria-current", "page");
  tabs[focused]?.focus();
  if (!typed) showForm(view);
  render();
}

async function render() {
  underWay.abort();
  const { signal } = (underWay = new AbortController());
  const [view, inquiry] = [currentView(), new Inquiry(here().get("graph"), signal)];
  awaitAnswer(render);
  const answer = await answerTo(view, inquiry).catch((error) => failure(error, view, render));
  if (signal.aborted) return;
  showAnswer(view, inquiry, { ...answer, changes: changedWords(view, inquiry) });
  if (answer.cypher && inquiry.hasBrowser) offerCypher(inquiry, answer.cypher);
}

async function answerTo(view, inquiry) {
  const served = await ask("graphs", {}, inquiry.signal);
  const graphs = served.graphs.map((graph) => graph.name);
  inquiry.graph ||= graphs[0];
  inquiry.hasBrowser = served.has_browser;
  showGraphs(graphs, inquiry.graph);
  await splitLists(view, inquiry);
  const state = { ...Object.fromEntries(here()), ...valuesOf(view), grow: here().getAll("grow") };
  const inquiries = [inquiry];
  for (const field of view.fields.filter((each) => each.otherGraphs)) {
    const others = graphs.filter((name) => name !== inquiry.graph);
    if (!others.length) return { empty: "Only one graph is loaded. Serve another to compare it with." };
    if (!state[field.name] || state[field.name] === inquiry.graph) state[field.name] = others[0];
    offerChoices(field, others, state[field.name]);
    inquiries.push(inquiry.of(state[field.name]));
  }
  const problem = problemWith(view, state);
  if (problem) return { notice: alert(problem) };
  if (missingFrom(view, state)) return invitation(view, inquiries, state);
  return view.answer(state, inquiry);
}

// An open list would close if its options were made again.
function showGraphs(graphs, chosen) {
  const select = byId("graph");
  if (JSON.stringify([...select.options].map((option) => option.value)) !== JSON.stringify(graphs)) {
    show("graph", graphs.map((graph) => h("option", { value: graph }, graph)));
  }
  select.value = chosen;
}

addEventListener("popstate", () => move({ typed: false }));
addEventListener("moved", (event) => move(event.detail));
addEventListener("click", (event) => {
  const href = event.target.closest("a")?.getAttribute("href");
  if (!href?.startsWith("?") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(href);
});
byId("graph").addEventListener("change", (event) => {
  const chosen = currentView().keeps;
  submit({ graph: event.target.value, ...(chosen && { [chosen]: here().get(chosen) }) });
});
// A phone gets fewer words.
phone.addEventListener("change", render);
move({ typed: false });
