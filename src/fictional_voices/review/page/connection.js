// The socket to the server, and this tab's own history of edits.

import { notice } from "./dom.js";
import { emit } from "./state.js";

const waiting = new Map();
let socket;
let asked = 0;

export function connect() {
  socket = new WebSocket(new URL("socket", location.href).href.replace("http", "ws"));
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (!("id" in message)) return emit("message", message);
    waiting.get(message.id)(message);
    waiting.delete(message.id);
  };
  socket.onclose = () => {
    for (const answer of waiting.values()) answer({ error: "the server stopped before it answered, so that may not be saved" });
    waiting.clear();
    emit("gone");
    setTimeout(connect, 2000);
  };
}

/** Gives the reply; or says what went wrong, and gives nothing. */
export async function ask(request) {
  let reply = { error: "the server is gone, so that was not saved" };
  if (socket.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify({ id: ++asked, ask: request }));
    reply = await new Promise((answer) => waiting.set(asked, answer));
  }
  if (!reply.error) return reply;
  notice(`${reply.error[0].toUpperCase()}${reply.error.slice(1)}.`, true);
}

export const history = JSON.parse(sessionStorage.getItem(location.pathname.split("/")[1])) ?? { undo: [], redo: [] };

function keepHistory() {
  sessionStorage.setItem(location.pathname.split("/")[1], JSON.stringify(history));
  emit("history");
}

// One at a time, so that an undo which is pressed at once still finds the edit before it.
let last = Promise.resolve();
const inTurn = (task) => (last = last.then(task));

/** `at` is the place in the book to show if it is undone. */
export const edit = (action, done, at) =>
  inTurn(async () => {
    notice("Saving…");
    const reply = await ask(action);
    if (!reply) return false;
    notice(reply.edit ? `Saved: ${done}.` : "Nothing to change.");
    if (reply.edit) {
      history.undo.push({ number: reply.edit, done, at });
      history.redo.length = 0;
      keepHistory();
    }
    return true;
  });

async function step(from, to, verb) {
  if (!from.length || socket.readyState !== WebSocket.OPEN) return;
  const entry = from.pop();
  const reply = await ask({ do: "undo", number: entry.number });
  if (reply) {
    to.push({ ...entry, number: reply.edit });
    notice(`${verb}: ${entry.done}.`);
    if (entry.at !== undefined) emit("undone", entry.at);
  }
  keepHistory();
}

export const undo = () => inTurn(() => step(history.undo, history.redo, "Undone"));
export const redo = () => inTurn(() => step(history.redo, history.undo, "Redone"));
