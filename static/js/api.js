const TIMEOUT_MS = 8000;

export class Refusal extends Error {
  constructor(status, { field, cause }) {
    super(`${field}: ${cause}`);
    this.status = status;
    this.field = field;
  }
}

/** Throws a Refusal if the server says no, and another error if it cannot be reached. */
export async function api(path, body) {
  const response = await fetch(`/api/v1${path}`, {
    method: body ? "POST" : "GET",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}
