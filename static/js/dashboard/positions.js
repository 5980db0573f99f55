import { setAttributes, shape } from "../dom.js";

/** Draws a frame into an SVG group, reusing its circles. No frame clears it. */
export function drawPositions(group, frame) {
  const marks = (frame?.players ?? []).map(({ team, keeper, x, y }) => ({
    class: `player ${team}${keeper ? " keeper" : ""}`,
    cx: x,
    cy: -y,
    r: 1.25,
  }));
  if (frame?.ball) marks.push({ class: "ball", cx: frame.ball.x, cy: -frame.ball.y, r: 0.85 });
  while (group.children.length > marks.length) group.lastChild.remove();
  while (group.children.length < marks.length) group.append(shape("circle", {}));
  for (const [index, mark] of marks.entries()) setAttributes(group.children[index], mark);
}
