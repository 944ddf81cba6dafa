// The panel that asks who speaks the chosen line.

import { choose, chosenLine, nextQuestion } from "./choice.js";
import { assign, COMMANDS } from "./commands.js";
import { button, byId, counted, hint, make, onSubmit } from "./dom.js";
import { lineAt, on, state, swatch, wordsOf } from "./state.js";

const MOST_OFFERED = 6;
const MOST_REVISED = 5;
export let offered = [];

const shortened = (text, length) => (text.length > length ? `${text.slice(0, length)}…` : text);

/** The model's choices, and then whoever speaks nearby. */
function likeliest(line) {
  const index = state.lines.indexOf(line);
  const nearby = Array.from({ length: 60 }, (_, n) => state.lines[index + (n % 2 ? 1 : -1) * ((n >> 1) + 1)]?.speaker);
  const names = [line.speaker, ...line.likely.map(([name]) => name), ...nearby, ...state.cast.map((row) => row.name)];
  const people = [...new Set(names)].filter((name) => name && (name !== "Unknown" || line.speaker === name));
  return [...new Set([...people.slice(0, MOST_OFFERED), "Unknown"])];
}

function draw(isNewLine) {
  const line = chosenLine();
  [byId("line").hidden, byId("no-line").hidden] = [!line, Boolean(line)];
  if (!line) return (offered = []);
  // The keys must not change their meaning under the user's fingers.
  const listed = new Set(["Unknown", line.speaker, ...state.cast.map((row) => row.name)]);
  if (isNewLine || !offered.includes(line.speaker) || !offered.every((name) => listed.has(name))) offered = likeliest(line);
  const beliefs = new Map(line.confirmed ? [] : line.likely);
  const about = (name) => (line.confirmed && name === line.speaker ? "✓ confirmed" : beliefs.has(name) ? `${Math.min(99, Math.round(100 * beliefs.get(name)))}%` : "");
  byId("asked").textContent = shortened(wordsOf(line), 140);
  const options = offered.map((name, n) => button([make("kbd", {}, n + 1), swatch(name), hint(about(name))], () => assign(name)));
  // Redrawn only if they differ, so that a revision elsewhere never swallows a click.
  if (options.map((option) => option.textContent).join("") !== byId("likely").textContent) byId("likely").replaceChildren(...options);
}

function listRevised(revised) {
  const here = chosenLine()?.span[0] ?? 0;
  const nearest = revised.toSorted((a, b) => Math.abs(a.span[0] - here) - Math.abs(b.span[0] - here)).slice(0, MOST_REVISED);
  byId("revised").replaceChildren(
    make("h3", {}, `The model last revised ${counted(revised.length, "line")}`),
    ...nearest.map((line) => button(`${line.speaker}: ${shortened(wordsOf(line), 32)}`, () => choose(lineAt(line.span[0])), "link")),
  );
}

byId("next").onclick = nextQuestion;
onSubmit(byId("other"), async (name) => {
  byId("book").focus({ preventScroll: true });
  return name.trim() && assign(name);
});
byId("commands").append(
  ...COMMANDS.map(({ key, label, help, run }) =>
    // A press on a button would otherwise clear the selection that it acts on.
    Object.assign(button([make("kbd", {}, key.toUpperCase()), ` ${label}`], run), { title: help, onmousedown: (event) => event.preventDefault() }),
  ),
);
on("chosen", () => draw(true));
on("draft", ({ revised }) => {
  draw(false);
  if (revised.length) listRevised(revised);
});
