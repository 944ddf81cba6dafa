// Making elements. Strings are only ever appended as text, so no book or name becomes markup.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export const button = (label, onclick, className = "") =>
  make("button", { type: "button", className, onclick }, label);

export const hint = (...text) => make("span", { className: "hint" }, ...text);

export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** The input is emptied only once `submit` has succeeded. */
export function onSubmit(form, submit) {
  form.onsubmit = async (event) => {
    event.preventDefault();
    const input = form.querySelector("input");
    if (await submit(input.value)) input.value = "";
  };
  return form;
}

export function notice(text, isError = false) {
  Object.assign(byId("notice"), { textContent: text, className: isError ? "error" : "" });
}
