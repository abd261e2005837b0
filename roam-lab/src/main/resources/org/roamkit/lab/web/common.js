// What both pages use. Text only ever enters a page as a text node, never as HTML.

export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

export const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

/** The server's "no", as against a failure to reach it. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export async function request(method, path, token, body, timeoutMs = 15_000) {
  const reply = await fetch(path, {
    method,
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(body && { "Content-Type": "application/json" }),
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(timeoutMs),
  });
  if (!reply.ok) throw new Refusal(reply.status, await reply.text());
  return reply;
}

/** Refusals that asking again cannot mend. A 404 can pass: a proxy, or a server on the wrong database, gives one. */
const FINAL = [400, 401, 403, 409, 413];

/** Asks until the server answers. Every request of a participant's page is safe to repeat. */
export async function insist(method, path, token, body) {
  for (let pause = 250; ; pause = Math.min(2 * pause, 2000)) {
    try {
      return await (await request(method, path, token, body)).json();
    } catch (error) {
      if (FINAL.includes(error.status)) throw error;
      await sleep(pause * (0.5 + Math.random()));
    }
  }
}
