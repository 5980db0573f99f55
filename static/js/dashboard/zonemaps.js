import { PERIOD_NAMES } from "../clock.js";
import { all, byId } from "../dom.js";
import { match, SIDES } from "../match.js";

let blocks = [];

export function drawZoneMaps(newBlocks = blocks) {
  blocks = newBlocks;
  const [first, last] = byId("span").value.split(",").map(Number);
  const chosen = blocks.filter(({ block }) => block >= first && block <= last);
  const maps = SIDES.map((side) =>
    all(".zone", byId(`map-${side}`)).map((cell, zone) => ({
      cell,
      count: chosen.reduce((sum, block) => sum + block[side][byId("map").value][zone], 0),
    })),
  );
  const top = Math.max(1, ...maps.flat().map(({ count }) => count));
  for (const { cell, count } of maps.flat()) {
    cell.firstElementChild.setAttribute("fill-opacity", (0.6 * count) / top);
    cell.lastElementChild.textContent = count;
  }
  drawSource();
  SIDES.forEach((side, index) => {
    byId(`total-${side}`).textContent = maps[index].reduce((sum, { count }) => sum + count, 0);
  });
}

function drawSource() {
  const what = { bzd: "touches", bid: "ball_wins" }[byId("map").value];
  const parts = match.sources
    .filter((source) => source.what === what)
    .map(
      ({ period, source }) =>
        `${PERIOD_NAMES[period]}: from ${source === "tracking" ? "the tracking feed" : "clicks"}`,
    );
  Object.assign(byId("source"), { textContent: parts.join(" · "), hidden: !parts.length });
}

byId("map").onchange = byId("span").onchange = () => drawZoneMaps();
