// The keyboard.

import { move, nextQuestion } from "./choice.js";
import { assign, COMMANDS, confirmChosen } from "./commands.js";
import { redo, undo } from "./connection.js";
import { byId } from "./dom.js";
import { offered } from "./line_panel.js";

function commandFor({ key, shiftKey, ctrlKey, metaKey, altKey, target }) {
  const letter = key.toLowerCase();
  if (ctrlKey || metaKey) return { z: shiftKey ? redo : undo, y: redo }[letter];
  if (altKey) return null;
  if (key === "Enter") return target.matches("button, summary, a") ? null : confirmChosen;
  if (offered[key - 1]) return () => assign(offered[key - 1]);
  const moves = { j: () => move(1, shiftKey), k: () => move(-1, shiftKey), n: nextQuestion, s: () => byId("other")[0].focus() };
  return moves[letter] ?? COMMANDS.find((command) => command.key === letter)?.run;
}

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return byId("book").focus({ preventScroll: true });
  // A key that is held down moves on, but never answers for lines that were not read.
  if (event.target.matches("input, select") || (event.repeat && !/^[jk]$/i.test(event.key))) return;
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  byId("book").focus({ preventScroll: true }); // so that Enter next confirms, and presses no button
  command();
});
