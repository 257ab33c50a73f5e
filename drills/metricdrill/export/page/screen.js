// Putting things on the screen. All the HTML in the data is already escaped.
const [heading, view, notice, buttons] = [".heading", ".view", ".notice", ".buttons"]
  .map((name) => quiz.querySelector(name));
const DOUBLE_TAP = { milliseconds: 450, pixels: 24 };

const said = (numbers) => numbers.map((number) => pieces[number]).join("");
const escaped = (text) => Object.assign(document.createElement("p"), { textContent: text }).innerHTML;

function show(title, html) {
  heading.textContent = title;
  view.innerHTML = html;
  delete view.dataset.question;
}

function add(html) {
  view.insertAdjacentHTML("beforeend", `<div class=added>${html}</div>`);
  return view.lastElementChild;
}

// Enter in a box presses the first button.
function offer(actions) {
  notice.textContent = "";
  buttons.replaceChildren(...Object.entries(actions).filter(([, action]) => action).map(([textContent, action]) =>
    Object.assign(document.createElement("button"), { type: "button", textContent, onclick: () => action() })));
  view.querySelectorAll(".figures, .words").forEach((box) => widths.observe(box));
}

// A table that is too wide for the screen says so, and can be scrolled from the keyboard.
const widths = new ResizeObserver((changes) => changes.forEach(({ target }) => {
  target.tabIndex = target.toggleAttribute("data-wide", target.scrollWidth > target.clientWidth + 1) ? 0 : -1;
}));

// Moving the focus makes a screen reader read what is new, and a second Enter do nothing.
function goTo(element) {
  if (!element.matches("input")) element.tabIndex = -1;
  element.focus({ preventScroll: true });
  const { top } = element.getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) element.scrollIntoView();
}
const turnTo = (page) => () => { page(); goTo(heading); };

// The second half of a double tap would press whatever has just moved under the finger.
let lastTap, isSecondTap;
document.addEventListener("pointerdown", (tap) => {
  isSecondTap = lastTap && tap.timeStamp - lastTap.timeStamp < DOUBLE_TAP.milliseconds
    && Math.hypot(tap.clientX - lastTap.clientX, tap.clientY - lastTap.clientY) < DOUBLE_TAP.pixels;
  lastTap = tap.target.closest(".quiz :is(button, label)") && tap;
});
document.addEventListener("click", (click) => {
  if (isSecondTap && click.detail) {
    click.preventDefault();
    click.stopPropagation();
  }
}, { capture: true });
document.addEventListener("mousedown", (press) => isSecondTap && press.preventDefault()); // keeps the focus
quiz.addEventListener("keydown", (key) => {
  isSecondTap = false;
  if (key.key === "Enter" && key.target.matches(".view input")) buttons.firstChild.click();
});
