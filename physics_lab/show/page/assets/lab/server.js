// Asking the server. A request carries all that it needs, so it is safe to send again.

const RETRY = 1500; // Milliseconds between tries while the server is gone.
const HEARTBEAT = 5000; // Milliseconds between looks at whether it is there.

/** The server's reason for giving no answer, as a sentence for the user. */
export class Refusal extends Error {}

/** Fetch JSON. While the server is gone the page says so, and this waits for it. */
async function fetched(path, options = {}) {
  const [lost, shutOut] = ["lost", "shut-out"].map((id) => document.getElementById(id));
  for (;;) {
    const response = await fetch(`api/${path}`, options).catch(() => null);
    const answer = await response?.json().catch(() => null);
    options.signal?.throwIfAborted();
    shutOut.hidden = response?.status !== 403;
    lost.hidden = Boolean(answer) || !shutOut.hidden;
    if (!lost.hidden || !shutOut.hidden) {
      await new Promise((resume) => setTimeout(resume, RETRY));
      continue;
    }
    if (answer.error) throw new Refusal(answer.error);
    return answer;
  }
}

/** {cases: [{source, name, kind}], given, meshes, limit}, as in serve/lab.py. */
export const contents = await fetched("contents");

/** Return what an entry of `contents.cases` holds, as serve/files.py describes. */
export const offered = (index) => fetched(`cases/${index}`);

/** Run a task of serve/routes.py. Aborting `signal` ends it, and rejects with an AbortError. */
export async function ask(task, request, signal) {
  const body = new Blob([JSON.stringify(request)], { type: "application/json" });
  if (body.size > contents.limit)
    throw new Refusal(`This is over the lab's limit of ${contents.limit >> 20} MiB for a request.`);
  return fetched(task, { method: "POST", body, signal });
}

/** Return a handler for a rejected `ask`, which passes a refusal to `tell`, after a `lead`. */
export const onRefusal =
  (tell, lead = "Error") =>
  (error) => {
    if (error instanceof Refusal) return tell(`${lead}: ${error.message}`);
    if (error.name !== "AbortError") throw error;
  };

(async function beat() {
  await new Promise((resume) => setTimeout(resume, HEARTBEAT));
  await fetched("alive");
  beat();
})();
