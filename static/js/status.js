import { byId } from "./dom.js";

setInterval(async () => {
  try {
    const page = new DOMParser().parseFromString(await (await fetch("")).text(), "text/html");
    byId("status").replaceChildren(...page.getElementById("status").children);
    byId("offline").hidden = true;
  } catch {
    byId("offline").hidden = false;
  }
}, 2000);
