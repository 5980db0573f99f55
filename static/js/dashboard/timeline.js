// Both teams' chances through the match: home above the line and away below.

import { KICKOFF_SECONDS } from "../clock.js";
import { byId, shape } from "../dom.js";
import { SIDES } from "../match.js";

const GLYPHS = { goal: "★", shot: "●", opportunity: "◇" };
const MIDDLE = 86;
const FULL = 68; // the height of 100%
const MARGIN = 34;
const BREAK_S = 90;
const STEP_S = 10;

function label(text, x, y, more = {}) {
  return Object.assign(shape("text", { x, y, ...more }), { textContent: text });
}

export function drawTimeline({ curve, marks }) {
  const svg = byId("timeline");
  const lengths = [0, 2700, 2700];
  for (const { period, seconds } of [...curve, ...marks]) {
    lengths[period] = Math.max(lengths[period] ?? 900, seconds);
  }
  const start = (period) =>
    lengths.slice(1, period).reduce((sum, length) => sum + length + BREAK_S, 0);
  const right = svg.clientWidth - 8;
  const scale = (right - MARGIN) / (start(lengths.length) - BREAK_S);
  const x = ({ period, seconds }) => MARGIN + scale * (start(period) + seconds);
  const y = (side, chance) => MIDDLE + (side === "home" ? -FULL : FULL) * chance;

  const parts = [];
  for (const [side, chance] of [
    ["home", 0.5],
    ["home", 0],
    ["away", 0.5],
  ]) {
    parts.push(shape("path", { class: "grid", d: `M${MARGIN} ${y(side, chance)}H${right}` }));
    parts.push(label(`${100 * chance}%`, MARGIN / 2 - 3, y(side, chance) + 4));
  }
  lengths.forEach((_, period) => {
    for (const seconds of period > 2 ? [0] : period ? [0, 900, 1800] : []) {
      const at = x({ period, seconds });
      parts.push(shape("path", { class: "grid", d: `M${at} ${MIDDLE - FULL}v${2 * FULL}` }));
      parts.push(label(`${(KICKOFF_SECONDS[period] + seconds) / 60}′`, at, 186));
    }
  });
  for (const side of SIDES) {
    const d = curve.map((peak) => `M${x(peak)} ${MIDDLE}V${y(side, peak[side])}`).join("");
    parts.push(
      shape("path", { class: `peaks ${side}`, d, "stroke-width": Math.max(scale * STEP_S, 1) }),
    );
  }
  for (const mark of marks) {
    const height = mark.kind === "opportunity" ? 0.95 : 1.15;
    parts.push(
      label(GLYPHS[mark.kind], x(mark), y(mark.team, height), { class: `mark ${mark.team}` }),
    );
  }
  svg.replaceChildren(...parts);
}
