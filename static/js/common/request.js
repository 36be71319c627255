// Makes a request to the server. It never throws: with no connection, or after ten seconds, the status is 0.
const TIMEOUT = 10000;

// Returns { status, body }. `body` is sent as JSON, and `form` as it is.
// The response's body is parsed if it is JSON, and is text otherwise.
export async function sendRequest(url, { method, body, form, headers } = {}) {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(), TIMEOUT);
  try {
    const response = await fetch(url, {
      method,
      body: form ?? (body && JSON.stringify(body)),
      headers: body ? { "Content-Type": "application/json", ...headers } : headers,
      cache: "no-store",
      signal: controller.signal,
    });
    const isJson = response.status !== 304 && response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}
