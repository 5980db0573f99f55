import { api, Refusal } from "./api.js";
import { all, byId, showProblem } from "./dom.js";

for (const time of all("time")) {
  time.textContent = new Date(time.dateTime).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
}

const form = byId("new-match");
if (form) {
  const localNow = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  form.kickoff.value = localNow.toISOString().slice(0, 16);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const button = form.querySelector("button");
    button.disabled = true;
    try {
      const match = await api("/matches", {
        ...Object.fromEntries(new FormData(form)),
        kickoff: new Date(form.kickoff.value).toISOString(),
        practice: form.practice.checked,
      });
      location.href = `/matches/${match.id}/entry`;
    } catch (error) {
      showProblem(
        error instanceof Refusal
          ? error.message.replace("body: ", "")
          : "The server cannot be reached.",
      );
    }
    button.disabled = false;
  };
}
