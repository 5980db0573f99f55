// The import page. The server keeps nothing between preview and saving, so the files go twice.

import { api, explain } from "./api.js";
import { all, byId, element, showProblem } from "./dom.js";
import { localInput } from "./forms.js";

const WILL = {
  unchanged: "Already stored: importing it changes nothing.",
  updated: "Already stored: importing it replaces its events, but keeps your edits.",
  "left deleted": "This match was deleted. Restore it from the list of matches.",
};
let files = [];

async function send(path, details = {}) {
  const body = new FormData();
  for (const file of files) body.append("files", file);
  body.append("details", JSON.stringify(details));
  showProblem("");
  byId("busy").hidden = false;
  byId("save").disabled = true;
  try {
    const answer = await api(path, body);
    const line = ({ field, cause }) => element("li", { textContent: `${field}: ${cause}` });
    byId("refused").replaceChildren(...answer.refused.map(line));
    byId("refusals").hidden = !answer.refused.length;
    return answer.matches;
  } catch (error) {
    showProblem(explain(error));
    return [];
  } finally {
    byId("busy").hidden = true;
    byId("save").disabled = false;
  }
}

function fillTeam(form, side, team) {
  form[side].value = team.known_as ?? team.name ?? "";
  const offer = (name) =>
    element("button", {
      type: "button",
      textContent: name,
      onclick: () => Object.assign(form[side], { value: name }),
    });
  const lead = team.suggestions.length ? "New team. Or is it:" : "New team";
  const hint = team.known_as ? ["Known team"] : [lead, ...team.suggestions.map(offer)];
  form.querySelector(`[data-hint=${side}]`).replaceChildren(...(team.name ? hint : []));
}

function card(found) {
  const form = byId("found").content.firstElementChild.cloneNode(true);
  const teams = { home: found.home, away: found.away };
  const score = found.score && [...found.score];
  const fill = () => {
    for (const [index, side] of ["home", "away"].entries()) {
      fillTeam(form, side, teams[side]);
      form[`${side}_score`].value = score?.[index] ?? "";
    }
  };
  fill();
  form.querySelector("h2").textContent = found.label;
  const notes = [`${found.events} events.`, ...found.notes.map((note) => `Note: ${note}.`)];
  if (found.lacks.includes("home")) notes.push("Check who was at home.");
  form.querySelector("[data-notes]").textContent = [...notes, WILL[found.outcome] ?? ""].join(" ");
  const kickoff = found.kickoff ? localInput(new Date(found.kickoff)) : "";
  form.kickoff.value = kickoff;
  form.competition.value = found.competition ?? "";
  form.our_side.value = found.our_side;
  for (const part of all("[data-half-time]", form)) part.hidden = Boolean(found.score);
  for (const part of all("[data-offset]", form)) {
    part.hidden = !found.lacks.includes("offsets");
    part.querySelector("input").required = !part.hidden;
  }
  form.swap.hidden = !teams.home.name || !teams.away.name;
  form.swap.onclick = () => {
    Object.assign(teams, { home: teams.away, away: teams.home });
    score?.reverse();
    fill();
  };
  const pair = (name) => {
    const goals = [form[`home_${name}`].value, form[`away_${name}`].value];
    return goals.includes("") ? undefined : goals.map(Number);
  };
  const renamed = (side) =>
    teams[side].name && form[side].value !== (teams[side].known_as ?? teams[side].name);
  // Only what differs from the file is sent, so that a file which is already stored stays the same.
  form.details = () => ({
    home: teams.home.name ?? form.home.value,
    away: teams.away.name ?? form.away.value,
    names: Object.fromEntries(
      ["home", "away"].filter(renamed).map((side) => [teams[side].name, form[side].value]),
    ),
    kickoff:
      form.kickoff.value === kickoff ? undefined : new Date(form.kickoff.value).toISOString(),
    competition: form.competition.value || undefined,
    our_side: form.our_side.value,
    score: String(pair("score")) === String(score) ? undefined : pair("score"),
    half_time: pair("half"),
    offsets: all("[name=offset]", form).map(({ value }) => value),
  });
  form.onsubmit = (event) => event.preventDefault();
  form.dataset.label = found.label;
  return form;
}

function showSaved({ label, id, outcome }) {
  const form = unsaved().find(({ dataset }) => dataset.label === label);
  if (!form) return;
  const link = element("a", {
    href: `/matches/${id}`,
    textContent: `${form.home.value} v ${form.away.value}`,
  });
  const line = element("li");
  line.append(link, element("span", { className: "muted", textContent: outcome }));
  byId("saved").append(line);
  byId("saved").hidden = false;
  form.hidden = true;
}

const unsaved = () => all("#previews form:not([hidden])");

function drawSave() {
  const count = unsaved().length;
  byId("save").hidden = !count;
  byId("save").textContent = count === 1 ? "Import this match" : `Import ${count} matches`;
}

byId("files").onchange = async ({ target }) => {
  files = [...target.files];
  byId("saved").replaceChildren();
  byId("saved").hidden = true;
  byId("previews").replaceChildren(
    ...(files.length ? await send("/imports/preview") : []).map(card),
  );
  drawSave();
};

byId("save").onclick = async () => {
  if (!unsaved().every((form) => form.reportValidity())) return;
  const details = all("#previews form").map((form) => [form.dataset.label, form.details()]);
  for (const saved of await send("/imports", Object.fromEntries(details))) showSaved(saved);
  drawSave();
  scrollTo(0, 0);
};
