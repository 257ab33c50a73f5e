// Run as the load handler of a style element inside the tutor's panel or the projector.
const root = this.closest(".drill");
const find = (selector) => root.querySelector(selector);
const all = (selector) => [...root.querySelectorAll(selector)];
// Buttons come and go, so the frame holds the focus. Leaving a text box also sends its value.
const focus = () => root.focus({ preventScroll: true });
const goTo = (control) => {
  control?.focus({ preventScroll: true });
  control?.select?.(); // so that typing replaces an answer that was refused
};
if (root.hasAttribute("tabindex")) return; // the style loads again whenever its cell is moved
root.tabIndex = -1;
const quiz = root.matches(".quiz");

// After a button is pressed, the controls and the start of the reply are kept in view while the
// reply is drawn and typeset. That stops when the reader scrolls or clicks.
let following = false;
const follow = () => {
  if (!following || !root.contains(document.activeElement)) return;
  const question = find(".quiz-page p");
  const reply = find(".quiz-refusal p") ?? find(".quiz-feedback p") ?? question;
  // Where they do not all fit, the later ones win.
  for (const part of [question, find(".quiz-keys"), reply]) {
    part?.scrollIntoView({ block: "nearest" });
  }
};
if (quiz) {
  new ResizeObserver(follow).observe(root);
  for (const name of ["wheel", "pointerdown"]) {
    root.closest(".jp-Notebook")?.addEventListener(name, () => (following = false), true);
  }
  // Each reply ends with new buttons.
  new MutationObserver((changes) => {
    if (!changes.some(({ target }) => target.matches(".quiz-line .drill-buttons"))) return;
    if (document.activeElement === root) goTo(find("input:enabled"));
    follow();
  }).observe(root, { childList: true, subtree: true });
}

root.onclick = ({ target }) => {
  if (!target.closest("button")) target.closest(".quiz-option")?.querySelector("button").click();
  if (!target.closest(".drill-buttons, .quiz-enter")) return;
  following = true;
  focus();
};

const move = (from, by) => {
  const controls = all(".quiz-option button:enabled, .quiz-part input:enabled, .room-option input");
  const here = controls.includes(from) ? from : find(".quiz-option .mod-active");
  const next = controls[here ? controls.indexOf(here) + by : 0];
  goTo(next);
  next?.scrollIntoView({ block: "nearest" });
  return next;
};

const enter = (target) => {
  if (target.matches(".drill-buttons button, .quiz-option button:not(.mod-active)")) {
    return target.click();
  }
  if (!quiz) return target.matches("input") && (move(target, 1) ?? goTo(find(".mod-primary")));
  const empty = all(".quiz-part input:enabled").find((box) => !box.value);
  const number = target.matches(".quiz-part input") && /^[^?a-z]/i.test(target.value);
  if (number && empty) return goTo(empty);
  focus();
  const usual = find(".mod-primary");
  const typed = find(".quiz-entry input").value.trim() || usual?.textContent === "Check";
  if (typed) find(".quiz-enter").click();
  else if (usual && getComputedStyle(usual).pointerEvents !== "none") usual.click();
};

const type = (event) => {
  const { key, target } = event;
  const option = all(".quiz-option button:enabled").find(
    (letter) => letter.textContent.trim() === key.toUpperCase(),
  );
  if (option && !find(".quiz-entry input").value) {
    event.preventDefault();
    goTo(option);
    option.click();
  } else if (!target.matches("input") && key !== " ") {
    goTo(find("input:enabled"));
  }
};

const pressed = (event) => {
  const { key, target } = event;
  const shortcut = event.ctrlKey || event.metaKey || event.altKey;
  if (key !== "Enter" && (shortcut || key === "Escape" || key === "Tab")) return;
  // To JupyterLab, A inserts a cell, a digit makes this one a heading, an arrow leaves it, and
  // Shift+Enter runs it again.
  event.stopPropagation();
  if (key === "Enter") {
    event.preventDefault();
    if (!event.repeat) enter(target);
  } else if (key === "ArrowDown" || key === "ArrowUp") {
    if (move(target, key === "ArrowDown" ? 1 : -1)) event.preventDefault();
  } else if (quiz && key.length === 1 && !event.repeat) {
    type(event);
  }
};
// Notebook 7 can take a key on its way down to the target, so it is caught at the very top.
window.addEventListener("keydown", (event) => root.contains(event.target) && pressed(event), true);
