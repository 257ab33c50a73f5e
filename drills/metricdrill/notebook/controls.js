// Run as the load handler of a style element inside the quiz or the projector.
const root = this.closest(".drill");
const find = (selector) => root.querySelector(selector);
// Buttons come and go, so the frame holds the focus. Leaving a text box also sends its value.
const focus = () => root.focus({ preventScroll: true });
if (root.hasAttribute("tabindex")) return; // the style loads again whenever its cell is moved
root.tabIndex = -1;

root.onclick = ({ target }) => {
  if (!target.closest("button")) target.closest(".quiz-option")?.querySelector("button").click();
  if (!target.closest(".drill-buttons")) return;
  focus();
  // After long feedback, the next question would begin above the top of the window.
  if (target.textContent !== "Check") {
    setTimeout(() => find(".quiz-page")?.scrollIntoView({ block: "nearest" }), 500);
  }
};

const pressed = (event) => {
  const { key, target } = event;
  const plain = !(event.ctrlKey || event.metaKey || event.altKey);
  const enter = key === "Enter" && !event.shiftKey;
  if (!plain || !(enter || key.length === 1)) return;
  // To JupyterLab, A and B insert a cell, X cuts this one, and a digit makes it a heading.
  event.stopPropagation();
  if (!root.matches(".quiz") || event.repeat) return;

  if (enter) {
    event.preventDefault();
    const empty = [...root.querySelectorAll(".quiz-part input")].find((box) => !box.value);
    if (empty && empty !== target) return empty.focus();
    focus();
    const button = find(".mod-primary");
    if (button && getComputedStyle(button).pointerEvents !== "none") button.click();
  } else if (!target.matches("input")) {
    find("input:enabled")?.focus();
    const letters = [...root.querySelectorAll(".quiz-option button")];
    letters.find((letter) => letter.textContent.trim() === key.toUpperCase())?.click();
  }
};
root.addEventListener("keydown", pressed, { capture: true }); // a text box lets no key bubble up
