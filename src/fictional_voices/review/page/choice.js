// The lines that the user has chosen, and whether the page asked about them.

import { ask } from "./connection.js";
import { notice } from "./dom.js";
import { emit, lineAt, linesOver, on, state } from "./state.js";
import { highlight, isInView, offsetInView, show } from "./text.js";

const skipped = [];
let choices = 0; // so that a question which comes late does not take the user from their own choice
let [anchor, focus] = [null, null];
export let isQuestion = false;

export const chosenLine = () => lineAt(focus);
export const chosenLines = () => (chosenLine() ? linesOver(Math.min(anchor, focus), Math.max(anchor, focus) + 1) : []);

export function choose(line, { extend = false, question = false, scroll = true, keepCaret = false } = {}) {
  if (!line) return;
  choices++;
  [anchor, focus, isQuestion] = [extend && chosenLine() ? anchor : line.span[0], line.span[0], question];
  if (!keepCaret) getSelection().removeAllRanges(); // or a command would act on another line
  highlight(chosenLines());
  if (scroll && !isInView(line)) show(focus);
  emit("chosen");
}

export function move(step, extend) {
  const from = focus ?? offsetInView();
  const { lines } = state;
  const beyond = focus === null ? -1 : 0;
  choose(step > 0 ? lines.find((l) => l.span[0] > from + beyond) : lines.findLast((l) => l.span[0] < from), { extend });
}

export async function nextQuestion() {
  const asked = ++choices;
  if (isQuestion && chosenLine()?.confirmed === false) skipped.push(chosenLine().span);
  const reply = await ask({ do: "next", skipped });
  if (!reply || asked !== choices) return;
  if (reply.line) return choose(lineAt(reply.line[0]), { question: true });
  notice(skipped.splice(0).length ? "Only the lines that you skipped are left. Ask again for those." : "Every line is checked.");
}

export function visit(offset) {
  const [line] = linesOver(offset, offset + 1);
  const paragraph = show(offset);
  paragraph.classList.add("visited");
  paragraph.onanimationend = () => paragraph.classList.remove("visited");
  return line;
}

on("draft", () => highlight(chosenLines()));
on("undone", (at) => choose(linesOver(at, at + 1)[0]));
