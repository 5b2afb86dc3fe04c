// A thesaurus's proposals, one at a time. Verdicts stay in this browser until they are downloaded.

import { quotation } from "../edges.js";
import { count, download, fill, h, joined, note, quoted } from "../page.js";

const COLUMNS = ["word", "other", "relation", "verdict", "confidence", "reason", "quote", "source"];
const KEYS = { a: "accept", r: "reject", s: "skip", b: "back", u: "undo" };
const CLAIMS = { synonym: "a synonym of", kind_of: "a kind of", related: "related to" };
const keyOf = ({ word, other }) => JSON.stringify([word, other].sort());

// As the command writes it, so that a spreadsheet runs no cell as a formula.
function csv(rows) {
  const text = (value) => `"${value.replace(/^(?='*[-=+@\uff0d\uff1d\uff0b\uff20]|\s)/, "'").replaceAll('"', '""')}"`;
  const lines = [COLUMNS, ...rows.map((row) => COLUMNS.map((name) => row[name]))];
  const all = lines.map((cells) => `${cells.map((cell) => (typeof cell === "string" ? text(cell) : cell))}\r\n`).join("");
  return new Blob([/[^\0-\x7f]/.test(all) ? "\ufeff" : "", all], { type: "text/csv" });
}

// Where the two words stand in the quote, with any short ending.
function marksOf({ word, other, quote }) {
  const patterns = [word, other].sort((x, y) => y.length - x.length).map((each) => each.replace(/[^\p{L}\p{N}]+/gu, "\\P{L}+"));
  const found = quote.matchAll(new RegExp(`(?<!\\p{L})(?:${patterns.join("|")})\\p{L}{0,3}(?!\\p{L})`, "giu"));
  return [...found].map((match) => [match.index, match.index + match[0].length].map((at) => [...quote.slice(0, at)].length));
}

export const review = {
  name: "review",
  title: "Review",
  fields: [{ name: "words", label: "Terms, if not the graph's own", kind: "words", optional: true, most: 200 }],
  async answer({ words }, inquiry) {
    const { proposals, skipped } = await inquiry.ask("thesaurus", { words });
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

    // On a proposal without a verdict, undo takes back the last one before it.
    function act(action) {
      const given = saved();
      if (action === "back") at = Math.max(at - 1, 0);
      else if (action === "skip") at = Math.min(at + 1, open.length);
      else if (action === "undo") {
        const last = open.findLastIndex((row, place) => place <= at && given[keyOf(row)]);
        if (last >= 0) delete given[keyOf(open[(at = last)])];
      } else if (open[at]) {
        given[keyOf(open[at])] = { ...open[at], verdict: action };
        at = nextOpen(at + 1);
      }
      localStorage.setItem(store, JSON.stringify(given));
      draw();
    }

    function draw() {
      const [row, given] = [open[at], saved()];
      const done = note(row && `Proposal ${count(at + 1)} of ${count(open.length)}. `, `Verdicts so far: ${count(open.filter((each) => given[keyOf(each)]).length)}.`);
      const verdict = row && given[keyOf(row)]?.verdict;
      fill(card, {}, !row ? [done, h("h2", {}, open.length ? "That was the last proposal" : "There is nothing to review")] : [
        done,
        h("h2", {}, "Is ", h("b", {}, quoted(row.word)), ` ${CLAIMS[row.relation]} `, h("b", {}, quoted(row.other)), "?"),
        row.quote && quotation({ text: row.quote, source: row.source }, marksOf(row)),
        note(`Reason: ${row.reason}, with confidence ${row.confidence}.`),
        verdict && h("p", {}, "Your verdict: ", h("b", {}, verdict)),
      ]);
    }

    addEventListener("keydown", (event) => {
      const action = KEYS[event.key.toLowerCase()];
      const isOurs = card.isConnected && !event.target.matches("input, select");
      if (action && isOurs && !(event.ctrlKey || event.metaKey || event.altKey || event.repeat)) act(action);
    }, { signal: inquiry.signal });
    draw();
    const button = ([key, action]) => h("button", { id: action, onclick: () => act(action) }, action[0].toUpperCase() + action.slice(1), h("kbd", {}, key));
    return {
      notice: [
        skipped && note("Not in the graph: ", joined(skipped.map(quoted)), "."),
        card,
        h("div", { class: "choices" }, Object.entries(KEYS).map(button)),
        note("Verdicts stay in this browser. Download them, and give the table to your next training as its review."),
        h("button", { onclick: () => download(csv(table()), "terms.csv") }, "Download the table"),
      ],
    };
  },
};
