// A thesaurus's proposals, one at a time. Verdicts stay in this browser until they are downloaded.

import { count, download, h, note, relationName } from "../page.js";

const COLUMNS = ["word", "other", "relation", "verdict", "confidence", "reason", "quote", "source"];
const KEYS = { a: "accept", r: "reject", s: "skip", b: "back", u: "undo" };
const keyOf = ({ word, other }) => JSON.stringify([word, other].sort());

// As the command writes it, so that a spreadsheet runs no cell as a formula.
function csv(rows) {
  const text = (value) => `"${value.replace(/^(?='*[-=+@\uff0d\uff1d\uff0b\uff20]|\s)/, "'").replaceAll('"', '""')}"`;
  const lines = [COLUMNS, ...rows.map((row) => COLUMNS.map((name) => row[name]))];
  const all = lines.map((cells) => `${cells.map((cell) => (typeof cell === "string" ? text(cell) : cell))}\r\n`).join("");
  return new Blob([/[^\0-\x7f]/.test(all) ? "\ufeff" : "", all], { type: "text/csv" });
}

export const review = {
  name: "review",
  title: "Review",
  fields: [],
  async answer(state, inquiry) {
    const { proposals } = await inquiry.ask("thesaurus");
    const [open, store] = [proposals.filter((row) => !row.verdict), `wordpath-review:${inquiry.graph}`];
    // Read anew each time, since another tab may have added some.
    const saved = () => JSON.parse(localStorage.getItem(store) ?? "{}");
    const card = h("div", { id: "proposal", "aria-live": "polite" });
    const nextOpen = (from, given = saved()) => {
      const found = open.findIndex((row, place) => place >= from && !given[keyOf(row)]);
      return found < 0 ? open.length : found;
    };
    let at = nextOpen(0);

    // A verdict on a pair that is no longer proposed is kept too.
    function table() {
      const given = saved();
      const rows = proposals.map((row) => (row.verdict ? row : given[keyOf(row)] ?? row));
      const listed = new Set(proposals.map(keyOf));
      return [...rows, ...Object.values(given).filter((row) => !listed.has(keyOf(row)))];
    }

    function act(action) {
      const row = open[at];
      if (action === "back") at = Math.max(at - 1, 0);
      else if (row) {
        const verdict = action === "undo" ? undefined : { ...row, verdict: action };
        if (action !== "skip") localStorage.setItem(store, JSON.stringify({ ...saved(), [keyOf(row)]: verdict }));
        if (action !== "undo") at = action === "skip" ? at + 1 : nextOpen(at + 1);
      }
      draw();
    }

    function draw() {
      const [row, given] = [open[at], saved()];
      const done = `${count(open.filter((each) => given[keyOf(each)]).length)} of ${count(open.length)} have a verdict.`;
      if (!row) return card.replaceChildren(h("h2", {}, "That was the last proposal"), note(done));
      const verdict = given[keyOf(row)]?.verdict;
      card.replaceChildren(h("div", {},
        h("h2", {}, h("bdi", {}, row.word), " ", h("small", { class: "note" }, relationName(row.relation)), " ", h("bdi", {}, row.other)),
        row.quote ? h("blockquote", {}, row.quote, h("cite", {}, row.source)) : note("The graph has no quote for this pair."),
        note(`Reason: ${row.reason}. Confidence: ${row.confidence}.`),
        verdict && h("p", {}, `Your verdict: ${verdict}.`),
        note(`Proposal ${count(at + 1)}. ${done}`)));
    }

    addEventListener("keydown", (event) => {
      const action = KEYS[event.key.toLowerCase()];
      const isOurs = card.isConnected && !event.target.matches("input, select");
      if (action && isOurs && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) act(action);
    }, { signal: inquiry.signal });
    draw();
    const button = ([key, action]) => h("button", { onclick: () => act(action) }, `${action[0].toUpperCase()}${action.slice(1)} (${key})`);
    const save = h("button", { class: "primary", onclick: () => download(csv(table()), "terms.csv") }, "Download the table");
    return { notice: [card, h("div", { class: "choices" }, Object.entries(KEYS).map(button), save)] };
  },
};
