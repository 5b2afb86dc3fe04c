// Bars that are links, as SVG that also stands alone as a file.

import { fill, fixed, phone } from "./page.js";

const [LEFT, BOTTOM, TOP] = [18, 60, 30];
const s = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// A bin has its `low` end, its `range` in words, its `size`, and the `href` that it leads to.
export function histogram(bins, chosen, title) {
  const [width, tallest, tickEvery] = phone.matches ? [420, 400, 4] : [720, 480, 2];
  const [step, floor] = [(width - 2 * LEFT) / bins.length, tallest - BOTTOM];
  const scale = (floor - TOP) / Math.max(...bins.map((bin) => bin.size));
  const text = (x, y, words, size) => s("text", { x, y, "font-size": size, "text-anchor": "middle", fill: "#56616d" }, words);
  const bar = ({ range, size, href }, at) => {
    const [x, height] = [LEFT + at * step, Math.max(size * scale, 2)];
    return s("a", { href, "aria-label": `${size} ${range}` },
      s("rect", { x, y: 0, width: step, height: floor, fill: "#fff", opacity: 0 }),
      s("rect", { class: "bar", x: x + 1, y: floor - height, width: step - 2, height, fill: at === chosen ? "#e08600" : "#0b5cad" }),
      text(x + step / 2, floor - height - 6, size, phone.matches ? 10 : null));
  };
  return s("svg", { viewBox: `0 0 ${width} ${tallest}`, "font-family": "system-ui, sans-serif", "font-size": 13, "aria-label": title },
    s("path", { d: `M${LEFT} ${floor + 0.5}H${width - LEFT}`, stroke: "#9aa5b1" }),
    bins.map((bin, at) => bin.size > 0 && bar(bin, at)),
    bins.map((bin, at) => at % tickEvery === 0 && text(LEFT + at * step, floor + 20, fixed(bin.low))),
    text(width / 2, tallest - 12, title));
}
