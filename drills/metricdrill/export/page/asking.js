// One question: its options or a box for the number, the verdict, and the walk through its steps.
const outcome = (right, sentence = "") => right
  ? `<p class="outcome right"><b><span aria-hidden=true>✓ </span>Right.</b> ${sentence}</p>`
  : `<p class="outcome wrong"><b><span aria-hidden=true>✗ </span>Not quite.</b> ${sentence}</p>`;

function boxes(labels) {
  const box = (label) =>
    `<label><span>${escaped(label)}</span><input type=text maxlength=60 autocomplete=off autocapitalize=off spellcheck=false></label>`;
  return `<fieldset class=boxes>${labels.map(box).join("")}</fieldset>`;
}

// `onward` gives the buttons that lead away from the question.
function ask(question, title, typing, onward) {
  const how = question.typed && (typing || !question.options) ? "typed" : "options";
  const { form, verdicts, again, why } = question[how];
  show(title, said(question.stem));
  view.dataset.question = question.id;
  const answerBox = add(how === "typed" ? said(form) + boxes(["Your answer"]) : pieces[form]);
  const inputs = [...answerBox.querySelectorAll("input")];
  inputs.forEach((input) => { input.name = page; }); // a chapter of the book may have two quizzes
  offer({ Check: check, "Work in steps": question.steps && inSteps, Summary: tries.size && turnTo(summarise) });

  function check() {
    const verdict = how === "typed"
      ? verdictOnNumber(question, inputs[0].value)
      : verdicts[inputs.filter((input) => input.checked).map((input) => input.value).join("")] ?? { again };
    if (verdict.again) {
      notice.textContent = verdict.again;
      return;
    }
    const wentWrong = record(question, how, verdict);
    answerBox.querySelector("fieldset").disabled = true;
    const reveal = () => explain(said([...verdict.says.filter((n) => !question.solution.includes(n)), ...question.solution]), !verdict.right);
    const walkAfter = () => walk(question, ({ step }) => wentWrong(step), () => explain(said(question.solution)));
    if (how === "typed" && !verdict.right && !verdict.mistakes.length) {
      const told = add(outcome(false, "No known mistake gives that number. The steps can show where it went wrong."));
      const then = (action) => () => { told.remove(); action(); };
      offer({ "Work in steps": then(walkAfter), "Show the answer": then(reveal) });
      goTo(told.firstChild);
    } else {
      reveal();
    }

    function explain(html, mayWalk) {
      const shown = add(html);
      finish(shown, mayWalk && question.steps && (() => { shown.remove(); walkAfter(); }));
    }
  }

  // A wrong step is recorded at once, so that a reload does not give a second first try.
  function inSteps() {
    answerBox.remove();
    walk(question, (found) => record(question, "steps", found, found.step), (allRight) => {
      if (allRight) record(question, "steps", { right: true });
      const kept = allRight ? "Every step was right." : "A step went wrong, so this question counts as missed.";
      finish(add(`<p class=title>${kept}</p>`));
    });
  }

  function finish(shown, walkInstead) {
    const label = how === "typed" ? "Common mistakes" : "Why, for every option";
    const reasons = () => {
      const list = add(`<p class=title>${label}</p><div class=why>${said(why)}</div>`);
      offer(onward());
      goTo(list.firstChild);
    };
    const listed = how === "typed" || answerBox.isConnected;
    offer({ ...onward(), [label]: listed && reasons, "Work in steps": walkInstead });
    goTo(shown.firstChild);
  }
}

// A wrong step is asked once more, and then shown.
function walk(question, onFirstWrong, onEnd) {
  let allRight = true;
  goTo(askStep(0));

  function askStep(number) {
    const step = question.steps[number];
    const asked = add(`<p class=title>Step ${number + 1} of ${question.steps.length}</p>${said(step.ask)}`
      + boxes(step.labels.length ? step.labels : ["Your answer"]));
    const inputs = [...asked.querySelectorAll("input")];
    const row = asked.querySelector("fieldset");
    let retry; // what was said of the first try
    offer({ Check: check, "Show this step": () => { wentWrong([]); row.hidden = true; goOn("<p>Here is this step.</p>"); } });
    return asked.firstChild;

    function check() {
      const empty = inputs.find((input) => !input.value.trim());
      const verdict = verdictOnStep(question, step, inputs.map((input) => input.value));
      if (verdict.again) {
        const isMovingOn = empty && inputs.includes(document.activeElement) && empty !== document.activeElement;
        notice.textContent = isMovingOn ? "" : verdict.again;
        return empty?.focus();
      }
      inputs.forEach((input, n) => input.setAttribute("aria-invalid", verdict.wrong[n]));
      if (verdict.right) return goOn(outcome(true));
      wentWrong(verdict.mistakes);
      const which = escaped(step.labels.filter((_, n) => verdict.wrong[n]).join("; "));
      const [mistake] = verdict.mistakes;
      const told = mistake
        ? (number + 1 < question.steps.length ? said(question.leads) : outcome(false)) + said(question.named[mistake])
        : outcome(false, `Check the arithmetic${which && ` for ${which}`}.`);
      if (retry) return goOn(`${told}<p>Here is this step.</p>`);
      retry = add(`${told}<p>Try this step once more.</p>`);
      retry.append(row);
      notice.textContent = "";
      goTo(retry.firstChild);
    }

    function wentWrong(mistakes) {
      if (allRight) onFirstWrong({ mistakes, step: step.name });
      allRight = false;
    }

    function goOn(told) {
      row.disabled = true;
      retry?.replaceChildren(row);
      const done = add(told + said(step.shown));
      if (number + 1 < question.steps.length) askStep(number + 1);
      else onEnd(allRight);
      goTo(done.firstChild);
    }
  }
}
