// The pitch as the analyst sees it from their seat, and the keys that stand for its zones.

import { all, byId, setAttributes, shape } from "../dom.js";
import { match } from "../match.js";

// By place on the keyboard: four rows for the lanes, six columns for the strips.
const KEY_ROWS = ["123456", "QWERTY", "ASDFGH", "ZXCVBN"];
const ARROWS = ["→", "↑", "←", "↓"];
const seatKey = `seat:${match.id}`;
const pitch = byId("zones");
const flatBox = pitch.getAttribute("viewBox");

export const cells = all(".zone", pitch);
// Quarter turns. An odd one is a seat behind a goal, or a phone held upright.
let seat = Number(localStorage.getItem(seatKey) ?? 0);

cells.forEach((cell, index) => {
  const letter = KEY_ROWS[index % 4][Math.floor(index / 4)];
  const number = cell.querySelector("text");
  const at = { x: number.getAttribute("x"), y: number.getAttribute("y") };
  cell.dataset.key = (/\d/.test(letter) ? "Digit" : "Key") + letter;
  cell.append(
    Object.assign(shape("text", { ...at, dy: 4.3, class: "key" }), { textContent: letter }),
  );
});

// Where the browser can tell, show the letters that are really on those keys.
navigator.keyboard?.getLayoutMap().then(
  (layout) => {
    for (const holder of all("[data-key^=Key]")) {
      const label = holder.querySelector(".key, kbd");
      const letter = layout.get(holder.dataset.key)?.toUpperCase();
      if (label && letter) label.textContent = label.textContent.slice(0, -1) + letter;
    }
  },
  () => {},
);

export function turn(quarters) {
  seat = (seat + quarters) % 4;
  localStorage.setItem(seatKey, seat);
}

/** Ends change with every period. */
const heading = (side, period) => (seat + ((side === "home") === (period % 2 === 1) ? 0 : 2)) % 4;

export const arrow = (side, period) => ARROWS[heading(side, period)];

export function zoneOf(cell, side, period) {
  const index = cells.indexOf(cell);
  return heading(side, period) < 2 ? index + 1 : cells.length - index;
}

export function drawPitch(side, period) {
  const upright = seat % 2 === 1;
  const [x, y, width, height] = flatBox.split(" ");
  const viewBox = upright ? [y, x, height, width].join(" ") : flatBox;
  setAttributes(pitch, { viewBox, class: `pitch grass ${side}` });
  byId("console").classList.toggle("upright", upright);
  byId("heading").setAttribute("transform", `rotate(${heading(side, period) < 2 ? 0 : 180})`);
  for (const cell of cells) {
    const zone = String(zoneOf(cell, side, period));
    if (cell.dataset.zone !== zone)
      cell.dataset.zone = cell.querySelector("text").textContent = zone;
  }
}

/** Black or white, whichever reads better on a kit's colour. */
function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map(
    (at) => (Number.parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2,
  );
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.18 ? "#000" : "#fff";
}

export function wearColours(side) {
  const colour = match[`${side}_colour`];
  if (!colour) return;
  document.body.style.setProperty(`--${side}`, colour);
  document.body.style.setProperty(`--on-${side}`, inkOn(colour));
}
