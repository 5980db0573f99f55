// Forms that call the API: <form data-api="METHOD /path" data-then="/page/{id}">.

import { api, explain } from "./api.js";
import { all, element } from "./dom.js";

export const localInput = (date) =>
  new Date(date - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);

function fieldValue(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.value === "") return null;
  if (field.type === "datetime-local") return new Date(field.value).toISOString();
  if ("list" in field.dataset) return field.value.split(/[\s,;]+/).filter(Boolean);
  return field.value;
}

/** A name such as "periods.1.start_frame" nests, and is left out when empty. With `data-changes`,
 * only what the user has touched is sent. */
function bodyOf(form) {
  const body = {};
  for (const field of all("[name]", form)) {
    const [path, value] = [field.name.split("."), fieldValue(field)];
    const optional = "changes" in form.dataset || field.type === "color";
    if ((optional && !field.dataset.touched) || (path.length > 1 && value === null)) continue;
    let holder = body;
    for (const key of path.slice(0, -1)) holder = holder[key] ??= {};
    holder[path.at(-1)] = value;
  }
  return body;
}

async function submit(form) {
  if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
  const [method, path] = form.dataset.api.split(" ");
  const file = form.querySelector("[type=file]")?.files[0];
  const query = file ? `?${new URLSearchParams(bodyOf(form))}` : "";
  const button = form.querySelector("button");
  button.disabled = true;
  form.querySelector("[role=alert]")?.remove();
  try {
    const known = { ...bodyOf(form), ...(await api(path + query, file ?? bodyOf(form), method)) };
    if (form.dataset.then)
      location.href = form.dataset.then.replace(/\{(\w+)\}/, (_, n) => known[n]);
    else location.reload();
  } catch (error) {
    form.append(element("p", { className: "notice", role: "alert", textContent: explain(error) }));
  }
  button.disabled = false;
}

for (const form of all("form[data-api]")) {
  form.oninput = ({ target }) => Object.assign(target.dataset, { touched: "true" });
  form.onsubmit = (event) => {
    event.preventDefault();
    submit(form);
  };
}
for (const field of all("[type=datetime-local]")) {
  field.value = localInput(new Date(field.dataset.time ?? Date.now()));
}
for (const form of all("form[data-at-once]")) {
  form.onchange = ({ target }) => target.type !== "date" && form.requestSubmit();
}
for (const time of all("time")) {
  // A file that gives only a day is stored at midnight in UTC, which is no time of day.
  const style = time.dateTime.includes("T00:00:00") ? { timeZone: "UTC" } : { timeStyle: "short" };
  time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", ...style });
}
