// Talking to the server.

export const RETRY_PAUSE = 500;

// Return the status and the answer, which has an `error` if the request was refused or failed.
export async function post(request, onLost) {
  const [status, text] = await deliver(JSON.stringify(request), onLost);
  try {
    return [status, JSON.parse(text)];
  } catch {
    return [status, { error: `The server failed (status ${status}). Its terminal may say why.` }];
  }
}

// Sending twice is safe: once a move is made, the position that it names is stale.
async function deliver(body, onLost) {
  for (;;) {
    try {
      const response = await fetch("/act", { method: "POST", body });
      return [response.status, await response.text()];
    } catch {
      onLost();
      await new Promise((resume) => setTimeout(resume, RETRY_PAUSE));
    }
  }
}
