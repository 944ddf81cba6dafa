// The book's text: drawing it, and turning places on the screen into offsets.

import { byId, make } from "./dom.js";
import { firstAfter, isDoubtful, linesOver, paint, state, textOf } from "./state.js";

const PARAGRAPHS_A_SECTION = 40; // the browser lays out only the sections that are in view
const MARKS = /["'“”‘’]/;
const book = byId("book");
let blocks = [];
let chosen = new Set();

const blockAt = (offset) => Math.min(firstAfter(state.paragraphs, offset, (span) => span[1]), blocks.length - 1);

function pieceAt(offset) {
  const pieces = [...blocks[blockAt(offset)].querySelectorAll("[data-at]")];
  return pieces.findLast((element) => element.dataset.at <= offset) ?? pieces[0];
}

function placeOf(offset) {
  const { firstChild: text, dataset } = pieceAt(offset);
  return [text, [...text.data].slice(0, Math.max(offset - dataset.at, 0)).join("").length];
}

function piece(tag, start, end) {
  // Italics marks and a heading's hashes are hidden by a character of no width, to keep the count.
  const text = textOf(start, end).replace(/_|(?<=^#*)#(?=#* )/g, "\u2060");
  const element = make(tag, { textContent: text });
  element.dataset.at = start;
  return element;
}

function dress(element, line) {
  element.dataset.line = line.span[0];
  element.classList.toggle("doubtful", isDoubtful(line));
  element.classList.toggle("chosen", chosen.has(line.span[0]));
  return paint(element, line.speaker);
}

function label(line) {
  const sign = line.confirmed ? " ✓" : isDoubtful(line) ? " ?" : "";
  const was = line.was && make("i", { title: "The model's guess before your edits" }, ` was ${line.was}`);
  return dress(make("span", { className: "who" }, line.speaker + sign, was), line);
}

function draw(index) {
  const [start, end] = state.paragraphs[index];
  const lines = linesOver(start, end);
  const parts = lines.flatMap((line) => line.parts.map((part) => [...part, line])).filter(([a, b]) => a < end && start < b);
  const pieces = [];
  let at = start;
  parts.forEach(([a, b, line], n) => {
    const from = Math.max(at, a - MARKS.test(textOf(a - 1, a)));
    const isTheNext = parts[n + 1]?.[0] <= b + 1;
    const to = Math.min(end, b + (!isTheNext && MARKS.test(textOf(b, b + 1))));
    if (at < from) pieces.push(piece("span", at, from));
    if (parts[n - 1]?.[2] !== line) pieces.push(label(line));
    pieces.push(dress(piece("mark", from, to), line));
    at = to;
  });
  blocks[index].replaceChildren(...pieces, ...(at < end ? [piece("span", at, end)] : []));
}

export function drawBook() {
  const heads = new Set(state.chapters.map(({ start }) => firstAfter(state.paragraphs, start, (span) => span[1])));
  const isHeading = ([start, end], index) => heads.has(index) && end - start < 200 && !linesOver(start, end).length;
  blocks = state.paragraphs.map((span, index) => make(isHeading(span, index) ? "h2" : "p"));
  blocks.forEach((_, index) => draw(index));
  const sections = [];
  for (let n = 0; n < blocks.length; n += PARAGRAPHS_A_SECTION) sections.push(make("section", {}, blocks.slice(n, n + PARAGRAPHS_A_SECTION)));
  book.replaceChildren(...sections);
}

export function redraw(spans) {
  const indices = new Set();
  for (const [start, end] of spans) for (let n = blockAt(start); n <= blockAt(end - 1); n++) indices.add(n);
  const span = selected();
  indices.forEach(draw);
  if (span && String(span) !== String(selected())) getSelection().setBaseAndExtent(...placeOf(span[0]), ...placeOf(span[1]));
}

/** The text stays as it is, so that a caret or a selection in it does too. */
export function highlight(lines) {
  chosen = new Set(lines.map((line) => line.span[0]));
  for (const element of book.querySelectorAll(".chosen")) element.classList.remove("chosen");
  for (const { span } of lines) {
    for (let n = blockAt(span[0]); n <= blockAt(span[1] - 1); n++) {
      for (const element of blocks[n].querySelectorAll(`[data-line="${span[0]}"]`)) element.classList.add("chosen");
    }
  }
}

export function show(offset, block = "center") {
  // Twice, since the sections around it have their true heights only once they are in view.
  pieceAt(offset).scrollIntoView({ block });
  requestAnimationFrame(() => requestAnimationFrame(() => pieceAt(offset).scrollIntoView({ block })));
  return blocks[blockAt(offset)];
}

export function isInView(line) {
  const element = blocks[blockAt(line.span[0])].querySelector(`.who[data-line="${line.span[0]}"]`);
  const [own, frame] = [element.getBoundingClientRect(), book.getBoundingClientRect()];
  return own.top > frame.top + 60 && own.bottom < frame.bottom - 120;
}

export function offsetInView() {
  const top = book.getBoundingClientRect().top + 40;
  const sections = [...book.children];
  const first = firstAfter(sections, top, (section) => section.getBoundingClientRect().bottom) * PARAGRAPHS_A_SECTION;
  const near = blocks.slice(first, first + PARAGRAPHS_A_SECTION);
  return state.paragraphs[first + firstAfter(near, top, (block) => block.getBoundingClientRect().bottom)]?.[0] ?? 0;
}

function offsetOf(node, within) {
  const element = node.nodeType === Node.TEXT_NODE ? node.parentElement : node;
  if (element.dataset.at) return Number(element.dataset.at) + [...node.textContent.slice(0, element === node ? within * 1e9 : within)].length;
  const label = element.closest(".who");
  const next = label ?? element.childNodes[within];
  const following = next?.matches(".who") ? next.nextSibling : next?.matches("[data-at]") ? next : next?.querySelector("[data-at]");
  return following ? Number(following.dataset.at) : state.paragraphs[blocks.indexOf(element.closest("p, h2"))]?.[1];
}

/** The text that is selected, or the caret as a span of no length. */
export function selected() {
  const range = getSelection().rangeCount ? getSelection().getRangeAt(0) : null;
  if (!range || !book.contains(range.commonAncestorContainer)) return null;
  const span = [offsetOf(range.startContainer, range.startOffset), offsetOf(range.endContainer, range.endOffset)];
  return span.every(Number.isInteger) ? span : null;
}
