// One request to the server. It never throws: with no connection, or after ten seconds, the status is 0.
const PATIENCE = 10000;

// `body` goes as JSON, and `form` as it is. The answer's body is decoded if it is JSON, and is text otherwise.
export async function ask(url, { method, body, form, headers } = {}) {
  const limit = new AbortController();
  const timer = setTimeout(() => limit.abort(), PATIENCE);
  try {
    const response = await fetch(url, {
      method,
      body: form ?? (body && JSON.stringify(body)),
      headers: body ? { "Content-Type": "application/json", ...headers } : headers,
      cache: "no-store",
      signal: limit.signal,
    });
    const isJson = response.status !== 304 && response.headers.get("Content-Type")?.includes("json");
    return { status: response.status, body: await (isJson ? response.json() : response.text()) };
  } catch {
    return { status: 0 };
  } finally {
    clearTimeout(timer);
  }
}
