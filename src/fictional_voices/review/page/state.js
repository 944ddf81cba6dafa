// What the server has stored. Nothing here changes until the server says so.

import { make } from "./dom.js";

// Okabe and Ito's, for the colour-blind, with violet for black. A line always has its name too.
const COLOURS = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#56b4e9", "#d6c800", "#7f5fc9"];

export const state = { letters: [], paragraphs: [], chapters: [], lines: [], cast: [], counts: new Map(), errors: 0 };
export const events = new EventTarget();
export const on = (name, listener) => events.addEventListener(name, (event) => listener(event.detail));
export const emit = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

const byStart = new Map();
const colours = new Map();

// Offsets count characters as Python does, and an emoji is two to a JavaScript string.
export function textOf(start, end) {
  const part = state.letters.slice(start, end);
  return typeof part === "string" ? part : part.join("");
}

export const wordsOf = (line) => line.parts.map((part) => textOf(...part)).join(" … ").replaceAll("_", "");
export const isDoubtful = (line) => line.confidence < state.doubtful;
export const lineAt = (start) => byStart.get(start);

/** The index of the first item that ends after this offset. */
export function firstAfter(items, offset, endOf) {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (endOf(items[middle]) > offset) high = middle;
    else low = middle + 1;
  }
  return low;
}

export function linesOver(start, end) {
  const first = firstAfter(state.lines, start, (line) => line.span[1]);
  return state.lines.slice(first, firstAfter(state.lines, end - 1, (line) => line.span[0]));
}

export function chapterAt(offset) {
  const number = firstAfter(state.chapters, offset, (chapter) => chapter.start);
  return { number, span: [state.chapters[number - 1]?.start ?? 0, state.chapters[number]?.start ?? state.letters.length] };
}

export function paint(element, name) {
  element.style.setProperty("--colour", colours.get(name) ?? "#888");
  return element;
}

export const swatch = (name) => paint(make("span", { className: "swatch" }, name), name);

/** A newcomer takes the colour that is least used beside their lines, and keeps it. */
function giveColours() {
  const bare = state.cast.filter(({ name }) => !colours.has(name));
  if (!bare.length) return;
  const neighbours = new Map(bare.map(({ name }) => [name, []]));
  state.lines.forEach(({ speaker }, n) => neighbours.get(speaker)?.push(...state.lines.slice(Math.max(n - 3, 0), n + 4)));
  for (const { name, aliases } of bare) {
    const clashes = (colour) =>
      neighbours.get(name).filter(({ speaker }) => colours.get(speaker) === colour).length +
      [...colours.values()].filter((used) => used === colour).length / 1000;
    const earlier = aliases.map((alias) => colours.get(alias)).find(Boolean);
    colours.set(name, earlier ?? COLOURS.map((colour) => [clashes(colour), colour]).sort(([a], [b]) => a - b)[0][1]);
  }
}

export function takeBook({ text, paragraphs, chapters, doubtful }) {
  Object.assign(state, { letters: /[\u{10000}-\u{10ffff}]/u.test(text) ? [...text] : text, paragraphs, chapters, doubtful });
  byStart.clear();
}

/** Gives the stretches that look different now, and the lines whose guess has changed. */
export function takeDraft({ lines, gone, cast, errors }) {
  const [changed, revised, listed] = [[...gone], [], new Set(cast.map((row) => row.name))];
  const look = (line) => [line.parts, line.speaker, line.confirmed, isDoubtful(line), line.was].join();
  for (const [start] of gone) byStart.delete(start);
  for (const line of lines) {
    line.span = [line.parts[0][0], line.parts.at(-1)[1]];
    const before = byStart.get(line.span[0]);
    if (before && !before.confirmed && !line.confirmed) {
      // Someone who was only renamed or merged is not a change of mind.
      const isRevised = before.speaker !== line.speaker && (listed.has(before.speaker) || before.speaker === "Unknown");
      const was = before.was ?? (isRevised ? before.speaker : undefined);
      line.was = was === line.speaker ? undefined : was;
      if (isRevised) revised.push(line);
    }
    if (!before || look(before) !== look(line)) changed.push(line.span);
    byStart.set(line.span[0], line);
  }
  state.lines = [...byStart.values()].sort((a, b) => a.span[0] - b.span[0]);
  state.counts = new Map();
  for (const { speaker } of state.lines) state.counts.set(speaker, (state.counts.get(speaker) ?? 0) + 1);
  state.cast = cast.sort((a, b) => (state.counts.get(b.name) ?? 0) - (state.counts.get(a.name) ?? 0));
  giveColours();
  state.errors = errors;
  return { changed, revised };
}
