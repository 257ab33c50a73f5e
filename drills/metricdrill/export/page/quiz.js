// Shows what was stored for the ticked letters. All the HTML in the data is already escaped.
(() => {
  const quiz = document.currentScript.parentElement;
  const [heading, view, notice, buttons] = [".heading", ".view", ".notice", ".buttons"]
    .map((name) => quiz.querySelector(name));
  const { round, topics, questions, pieces } = JSON.parse(quiz.querySelector("script").text);
  const FEW = 10; // answers, below which a topic's score is mostly luck
  const DOUBLE_TAP = { milliseconds: 450, pixels: 24 };

  // Each visit begins at a random round, so that a learner who returns meets other questions.
  const skipped = round * Math.floor(Math.random() * Math.floor(questions.length / round));
  questions.push(...questions.splice(0, skipped));
  let verdicts = [];
  let seenBefore = false;

  function show(title, html) {
    heading.textContent = title;
    view.innerHTML = html;
  }

  function offer(actions) {
    notice.textContent = "";
    buttons.replaceChildren(...Object.entries(actions).map(([textContent, onclick]) =>
      Object.assign(document.createElement("button"), { type: "button", textContent, onclick })));
    view.querySelectorAll(".figures, .words").forEach((box) => widths.observe(box));
  }

  // A table that is too wide for the screen says so, and can be scrolled from the keyboard.
  const widths = new ResizeObserver((changes) => changes.forEach(({ target }) => {
    target.tabIndex = target.toggleAttribute("data-wide", target.scrollWidth > target.clientWidth + 1) ? 0 : -1;
  }));

  // Moving the focus makes a screen reader read what is new, and a second Enter do nothing.
  function goTo(element) {
    element.focus({ preventScroll: true });
    const { top } = element.getBoundingClientRect();
    if (top < 0 || top > innerHeight / 2) element.scrollIntoView();
  }
  const turnTo = (page) => () => { page(); goTo(heading); };

  function ask() {
    const place = verdicts.length % round;
    const length = Math.min(round, questions.length - verdicts.length + place);
    const question = questions[verdicts.length];
    show(`Question ${place + 1} of ${length}`, question.asks);
    view.dataset.question = question.id;
    offer({ Check: check });
  }

  function check() {
    const question = questions[verdicts.length];
    const letters = [...view.querySelectorAll(":checked")].map((input) => input.value).join("");
    const verdict = question.verdicts[letters];
    if (!verdict) {
      notice.textContent = question.again;
      return;
    }
    verdicts.push(verdict);
    view.querySelector("fieldset").disabled = true;
    const said = verdict.says.map((number) => pieces[number]).join("");
    view.insertAdjacentHTML("beforeend", `<div class="${verdict.right ? "right" : "wrong"}">${said}</div>`);
    const more = verdicts.length % round && verdicts.length < questions.length;
    const summary = { "See the summary": turnTo(summarise) };
    offer(more ? { Next: turnTo(ask), ...summary } : summary);
    goTo(view.querySelector(".outcome"));
  }

  const countRight = (some) => some.filter((verdict) => verdict.right).length;

  function summarise() {
    const left = questions.length - verdicts.length;
    const byTopic = Object.keys(topics).map((topic) => [topics[topic], verdicts.filter((_, n) => questions[n].topic === topic)]);
    const rows = byTopic.map(([name, some]) =>
      `<tr><th scope=row>${name}<td>${some.length ? `${countRight(some)} of ${some.length}` : "not tried"}`);
    const luck = verdicts.reduce((sum, _, n) => sum + 1 / Object.keys(questions[n].verdicts).length, 0);
    const cautions = [
      seenBefore && "You had seen these questions and their answers before, so this score is likely to be too high.",
      left && `You have not yet answered ${left} of the ${questions.length} questions here.`,
      `Guessing would get ${luck.toFixed(1)} right on average.`,
      byTopic.some(([, some]) => some.length < FEW) && `A score on fewer than ${FEW} questions says little about a topic.`,
    ];
    show(
      `You got ${countRight(verdicts)} of ${verdicts.length} right${left ? " so far" : ""}.`,
      `<p>${cautions.filter(Boolean).join(" ")}</p>
      <div class="figures scores"><table><thead><tr><th scope=col>Topic<th scope=col>Right<tbody>${rows.join("")}</table></div>
      ${mistakes()}<p><small>Your answers are not saved, and are not sent to anyone.</small></p>`,
    );
    const onward = verdicts.length % round ? "Carry on" : "More questions";
    offer(left ? { [onward]: turnTo(ask) } : { "Start again": turnTo(restart) });
  }

  function mistakes() {
    const counts = new Map();
    for (const made of verdicts.flatMap((verdict) => verdict.mistakes)) counts.set(made, (counts.get(made) ?? 0) + 1);
    const items = [...counts].sort((a, b) => b[1] - a[1])
      .map(([made, count]) => `<li>${pieces[made]}${count > 1 ? ` (${count} times)` : ""}`);
    return items.length ? `<p class=title>Your mistakes</p><ul>${items.join("")}</ul>` : "";
  }

  function restart() {
    [verdicts, seenBefore] = [[], true];
    ask();
  }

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
    if (key.key === "Enter" && key.target.matches("input")) check();
  });

  ask();
})();
