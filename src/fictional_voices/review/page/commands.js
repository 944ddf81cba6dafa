// What can be done to the chosen lines or the selected text, each by a button or a key.

import { choose, chosenLine, chosenLines, isQuestion, nextQuestion } from "./choice.js";
import { edit } from "./connection.js";
import { counted, notice } from "./dom.js";
import { chapterAt, linesOver } from "./state.js";
import { offsetInView, selected } from "./text.js";

const selectedText = () => (selected()?.[0] < selected()?.[1] ? selected() : null);

let isMovingOn = false;

/** An answer to a question leads to the next. Until that is shown, no key answers anything. */
async function answer(action, done, lines) {
  if (isMovingOn) return false;
  isMovingOn = isQuestion;
  const saved = await edit(action, done, lines[0]?.span[0]);
  if (saved && isMovingOn) await nextQuestion();
  isMovingOn = false;
  return saved;
}

export function assign(speaker) {
  const lines = chosenLines();
  const action = { do: "assign", lines: lines.map((line) => line.span), speaker };
  if (!speaker) return edit(action, `${counted(lines.length, "line")} left to the model`, lines[0]?.span[0]);
  return lines.length && answer(action, `${counted(lines.length, "line")} given to ${speaker}`, lines);
}

function confirm(lines) {
  const open = lines.filter((line) => !line.confirmed);
  return answer({ do: "confirm", lines: open.map((line) => [line.span, line.speaker]) }, `${counted(open.length, "line")} confirmed`, open);
}

export const confirmChosen = () => confirm(selectedText() ? linesOver(...selectedText()) : chosenLines());
const confirmChapter = () => confirm(linesOver(...chapterAt(chosenLine()?.span[0] ?? offsetInView()).span));

async function markSpeech() {
  const span = selectedText() ?? [0, 0];
  if (await edit({ do: "speech", span }, "marked as speech")) choose(linesOver(...span)[0]);
}

async function markNarration() {
  const lines = chosenLines();
  const span = selectedText() ?? (lines.length ? [lines[0].span[0], lines.at(-1).span[1]] : null);
  if (!span) return notice("Choose a line or select some text first.", true);
  if (await answer({ do: "narration", span }, "marked as not speech", linesOver(...span))) getSelection().removeAllRanges();
}

/** At the caret; or, with none in the line, at its first stretch of narration. */
async function split() {
  const [line, caret] = [chosenLine(), selected()?.[0]];
  const at = caret !== undefined && linesOver(caret, caret + 1).length ? caret : (line?.parts[1]?.[0] ?? 0);
  if (await edit({ do: "split", at }, "the line is split")) choose(linesOver(at, Infinity)[0]);
}

const join = () => chosenLine() && edit({ do: "join", line: chosenLine().span }, "the lines are joined");

export const COMMANDS = [
  { key: "c", label: "Confirm", help: "The chosen lines, or those in the selected text", run: confirmChosen },
  { key: "a", label: "Confirm chapter", help: "Every line of this chapter, as it stands", run: confirmChapter },
  { key: "m", label: "Mark as speech", help: "The selected text", run: markSpeech },
  { key: "x", label: "Not speech", help: "The selected text, or the chosen lines", run: markNarration },
  { key: "b", label: "Split here", help: "Where you last clicked in the line", run: split },
  { key: "g", label: "Join to next", help: "This line and the next are one turn", run: join },
  { key: "t", label: "Take back", help: "Leave this line to the model again", run: () => assign("") },
];
