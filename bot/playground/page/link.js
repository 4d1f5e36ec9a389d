// The socket to the playground. Events are handled one at a time and in order, so an action's
// result arrives only after the messages that it caused are on screen.

const waiting = new Map();
let socket;
let lastId = 0;
let busy = 0;
let clockOffset = 0;

/** The playground's time in milliseconds, which need not be the browser's. */
export const now = () => Date.now() + clockOffset;

export function connect(handlers) {
  let queue = Promise.resolve();
  socket = new WebSocket(`ws://${location.host}/socket`);
  socket.onopen = handlers.open;
  socket.onmessage = ({ data }) => {
    const event = JSON.parse(data);
    clockOffset = event.now * 1000 - Date.now();
    const handler = event.event === "result" ? finish : handlers[event.event];
    queue = queue.then(() => handler(event)).catch(reportError);
  };
  socket.onclose = () => {
    for (const id of waiting.keys()) finish({ id });
    handlers.close();
    setTimeout(() => connect(handlers), 1000);
  };
}

function finish(result) {
  waiting.get(result.id)?.(result);
  waiting.delete(result.id);
}

export function ask(action, fields) {
  if (socket.readyState !== WebSocket.OPEN) {
    return Promise.resolve({ error: "The playground is not running." });
  }
  const id = ++lastId;
  socket.send(JSON.stringify({ id, action, ...fields }));
  return new Promise((resolve) => waiting.set(id, resolve));
}

/** Like `ask`, and the page counts as busy until the answer is shown. */
export async function act(action, fields) {
  document.body.ariaBusy = String(++busy > 0);
  const result = await ask(action, fields);
  document.body.ariaBusy = String(--busy > 0);
  return result;
}
