// The cast: each person with their evidence, and what can be done to them.

import { visit } from "./choice.js";
import { ask, edit } from "./connection.js";
import { button, byId, counted, hint, make, onSubmit } from "./dom.js";
import { on, state, swatch } from "./state.js";

const people = byId("people");
const drawn = new Map(); // by name: a row is kept while it stands, with whatever is typed in it
const IS_NARRATOR = /^i( \(.*)?$/i;

const give = (name, to, done) => edit({ do: "give", name, to }, done);
const merge = (name, to) => give(name, to, `${name} is merged into ${to}`);

function field(label, verb, submit, more = {}) {
  const input = make("input", { placeholder: label, ariaLabel: label, required: true, ...more });
  if (more.names) input.setAttribute("list", "names");
  return onSubmit(make("form", {}, input, make("button", {}, verb)), submit);
}

function alias({ name, uses, at, text }, isOwn) {
  const seen = uses ? Object.assign(button(`${uses}×`, () => visit(at), "link"), { title: text }) : "";
  const changes = [
    !IS_NARRATOR.test(name) && button("Split off", () => give(name, name, `${name} is a character of their own`)),
    button("Drop", () => give(name, "", `the name ${name} is dropped`)),
  ];
  return make("div", { className: "row" }, make("span", {}, name, " ", seen), isOwn ? [] : changes);
}

async function details({ name, gender }) {
  const found = await ask({ do: "evidence", name });
  if (!found) return "";
  const genders = [["", "Gender not given"], ["F", "Female"], ["M", "Male"]].map(([value, label]) => make("option", { value, selected: value === gender }, label));
  const setGender = (event) => edit({ do: "gender", name, gender: event.target.value }, `${name}’s gender is set`);
  return make(
    "div",
    {},
    found.samples.map(({ at, text }) => button(`“${text}”`, () => visit(at), "link sample")),
    make("h3", {}, "Names in the book"),
    found.names.map((uses, n) => alias(uses, n === 0)),
    field("Another name of theirs", "Add name", (other) => give(other, name, `${other} is a name of ${name}`)),
    field("A better name", "Rename", (to) => edit({ do: "rename", name, to }, `${name} is now ${to}`)),
    field("The same person as", "Merge", (to) => to.trim() && merge(name, to), { names: true }),
    field("All chapters, or 1-3, 7", "Narrates", (chapters) => edit({ do: "narrate", name, chapters }, `${name} narrates`), { required: false }),
    make(
      "div",
      { className: "row" },
      make("select", { ariaLabel: "Gender", onchange: setGender }, genders),
      button("Not a character", () => give(name, "", `${name} is removed`)),
    ),
  );
}

function person(row, open) {
  const [count, maybe] = [hint(), make("div")];
  const summary = make("summary", {}, swatch(row.name), " ", count);
  const fold = make("details", { open }, summary);
  fold.ontoggle = async () => fold.open && fold.replaceChildren(summary, await details(row));
  return { about: JSON.stringify(row), element: make("div", { className: "person" }, fold, maybe), fold, count, maybe };
}

function about({ name, aliases }) {
  const others = aliases.filter((name) => !IS_NARRATOR.test(name));
  const also = others.length ? `also ${others.slice(0, 3).join(", ")}${others.length > 3 ? ` and ${others.length - 3} more` : ""}` : "";
  const narrates = aliases.filter((name) => IS_NARRATOR.test(name)).map((claim) => `narrates${claim.slice(1)}`);
  return [counted(state.counts.get(name) ?? 0, "line"), ...narrates, also].filter(Boolean).join(" · ");
}

async function showDuplicates() {
  const { duplicates = {} } = (await ask({ do: "duplicates" })) ?? {};
  for (const [name, { maybe }] of drawn) {
    const found = Object.hasOwn(duplicates, name) ? duplicates[name] : [];
    if (maybe.dataset.found === JSON.stringify(found)) continue;
    maybe.dataset.found = JSON.stringify(found);
    const offer = ([other, why]) => make("div", { className: "row maybe" }, make("span", {}, `The same as ${other}? `, hint(why)), button("Merge", () => merge(name, other)));
    maybe.replaceChildren(...found.map(offer));
  }
}

export function drawCast() {
  if (byId("cast").hidden) return;
  const names = new Set(state.cast.map((row) => row.name));
  for (const [name, { element }] of drawn) if (!names.has(name)) drawn.delete(name) && element.remove();
  // Rows keep their places as their counts change, so that nothing moves under the pointer.
  let above = null;
  for (const row of state.cast) {
    const old = drawn.get(row.name);
    if (old?.about !== JSON.stringify(row)) {
      const { element } = drawn.set(row.name, person(row, old?.fold.open)).get(row.name);
      if (old) old.element.replaceWith(element);
      else if (above) above.after(element);
      else people.prepend(element);
    }
    drawn.get(row.name).count.textContent = about(row);
    above = drawn.get(row.name).element;
  }
  showDuplicates();
}

onSubmit(byId("add"), (name) => give(name, name, `${name} is added`));
on("draft", drawCast);
