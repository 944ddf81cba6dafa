// Joins the parts of the page, and draws what is around the book and the panels.

import { drawCast } from "./cast_panel.js";
import { choose, visit } from "./choice.js";
import { ask, connect, history, redo, undo } from "./connection.js";
import { byId, counted, make, notice } from "./dom.js";
import "./keys.js";
import { chapterAt, emit, lineAt, on, state, takeBook, takeDraft } from "./state.js";
import { drawBook, offsetInView, redraw, show } from "./text.js";

const STATUS = {
  loading: "The model is starting. You can correct meanwhile.",
  reading: "The model is taking in your edits.",
  ready: "The model and the tables are up to date.",
};

function openTab(name) {
  for (const tab of ["cast", "lines"]) {
    byId(tab).hidden = tab !== name;
    byId(`${tab}-tab`).ariaSelected = tab === name;
  }
  drawCast();
}

function followLink() {
  const [, offset] = location.hash.match(/^#at(\d+)$/) ?? [];
  if (offset) choose(visit(Number(offset)), { scroll: false });
  return offset;
}

function openBook({ title, chapters }) {
  document.title = byId("title").textContent = title;
  byId("chapters").replaceChildren(...chapters.map(({ heading }, n) => make("option", { value: n }, `${n + 1}. ${heading}`)));
  byId("chapters").hidden = chapters.length < 2;
  drawBook();
  openTab(state.lines.some((line) => line.confirmed) ? "lines" : "cast");
  if (!followLink() && sessionStorage.place) show(Number(sessionStorage.place), "start");
  emit("history");
}

function drawProgress() {
  const [checked, all] = [state.lines.filter((line) => line.confirmed).length, state.lines.length];
  const left = checked < all ? ` · about ${counted(state.errors, "error")} left` : "";
  byId("progress").replaceChildren(make("progress", { value: checked, max: all }), `${checked.toLocaleString("en")} of ${counted(all, "line")} checked${left}`);
  const names = state.cast.map((row) => row.name);
  if (names.join() !== [...byId("names").options].map((option) => option.value).join()) {
    byId("names").replaceChildren(...names.map((value) => make("option", { value })));
  }
}

function drawTrouble(text) {
  Object.assign(byId("trouble"), { textContent: text, hidden: !text });
}

on("message", ({ book, draft, status, trouble }) => {
  if (book) takeBook(book);
  const changes = takeDraft(draft);
  if (book) openBook(book);
  else redraw(changes.changed);
  drawProgress();
  document.body.classList.remove("gone");
  drawTrouble(trouble && `The tables and the model are behind: ${trouble}.`);
  byId("status").textContent = trouble ? "" : STATUS[status];
  emit("draft", changes);
});
on("gone", () => {
  document.body.classList.add("gone");
  byId("status").textContent = "";
  drawTrouble("The server is gone, so nothing more can be saved. What this page shows is saved. Run “voices review” again to go on.");
});
on("chosen", () => openTab("lines"));
on("history", () => {
  for (const name of ["undo", "redo"]) byId(name).disabled = !history[name].length;
});

byId("undo").onclick = undo;
byId("redo").onclick = redo;
byId("cast-tab").onclick = () => openTab("cast");
byId("lines-tab").onclick = () => openTab("lines");
byId("chapters").onchange = ({ target }) => {
  show(state.chapters[target.value].start, "start");
  byId("book").focus({ preventScroll: true });
};
byId("forms").onclick = async ({ target }) => {
  if (!target.value) return;
  byId("forms").hidePopover();
  notice("Exporting…");
  const reply = await ask({ do: "export", form: target.value });
  if (reply) notice(reply.told.join(" "));
};
byId("book").onclick = ({ target, shiftKey }) => {
  const start = target.closest("[data-line]")?.dataset.line;
  if (start) choose(lineAt(Number(start)), { extend: shiftKey, scroll: false, keepCaret: target.matches("mark") && !shiftKey });
};
byId("book").onmouseup = () => getSelection().isCollapsed || openTab("lines");
byId("book").onscroll = () => {
  sessionStorage.place = offsetInView();
  byId("chapters").value = Math.max(chapterAt(Number(sessionStorage.place)).number - 1, 0);
};
// After a click the keys go to the book again, and Enter does not press the same button.
document.addEventListener("click", (event) => event.detail && event.target.closest("button, a") && byId("book").focus({ preventScroll: true }));
addEventListener("hashchange", followLink);
connect();
