const TIMEOUT_MS = 8000;

export class Refusal extends Error {
  constructor(status, { field, cause }) {
    super(field === "body" ? cause : `${field}: ${cause}`);
    this.status = status;
    this.field = field;
  }
}

export const explain = (error) =>
  error instanceof Refusal ? error.message : "The server cannot be reached.";

/** Throws a Refusal if the server says no, and another error if it cannot be reached. */
export async function api(path, body, method = body ? "POST" : "GET") {
  const upload = body instanceof Blob || body instanceof FormData;
  const asJson = {
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
    signal: AbortSignal.timeout(TIMEOUT_MS),
  };
  const response = await fetch(`/api/v1${path}`, { method, ...(upload ? { body } : asJson) });
  const answer = response.status === 204 ? null : await response.json();
  if (!response.ok) throw new Refusal(response.status, answer);
  return answer;
}
