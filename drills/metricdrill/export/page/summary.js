// The score on first answers, and the file that hands it in.
const FEW = 10; // answers, below which a topic's score is mostly luck

const countRight = (answers) => answers.filter((answer) => answer.right).length;
const onTopic = (topic) => firstAnswers().filter((answer) => byId.get(answer.question).topic === topic);

function tally(names) {
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]);
}

function summarise() {
  recall();
  const answers = firstAnswers();
  const left = questions.length - answers.length;
  const byTopic = Object.keys(topics).map((topic) => [topics[topic], onTopic(topic)]);
  const rows = byTopic.map(([name, some]) =>
    `<tr><th scope=row>${name}<td>${some.length ? `${countRight(some)} of ${some.length}` : "not tried"}`);
  const picked = answers.filter((answer) => answer.how === "options");
  const luck = picked.reduce((sum, answer) => sum + 1 / Object.keys(byId.get(answer.question).options?.verdicts ?? [0]).length, 0);
  const helped = countRight(answers.filter((answer) => answer.how === "steps"));
  const mended = [...tries.values()].filter((some) => !some[0].right && some.at(-1).right).length;
  const cautions = [
    [...tries.values()].some((some) => some[1]) && "Only your first answer to each question counts.",
    mended && `You have since put right ${mended} that you missed.`,
    helped && `You got ${helped} right with the help of the steps.`,
    left && `You have not yet answered ${left} of the ${questions.length} questions here.`,
    luck && `Guessing would get ${luck.toFixed(1)} right on average.`,
    byTopic.some(([, some]) => some.length < FEW) && `A score on fewer than ${FEW} questions says little about a topic.`,
  ];
  show(
    `You got ${countRight(answers)} of ${answers.length} right${left ? " so far" : ""}.`,
    `<p>${cautions.filter(Boolean).join(" ")}</p>
    <div class="figures scores"><table><thead><tr><th scope=col>Topic<th scope=col>Right<tbody>${rows.join("")}</table></div>
    ${mistakesMade(answers)}<p><small>Your answers stay in this browser, and are not sent to anyone.</small></p>`,
  );
  offer({ ...waysOn(), "Hand in": answers.length && turnTo(handIn), "Forget my answers": answers.length && turnTo(askToForget) });
}

function mistakesMade(answers) {
  const advice = answers.flatMap((answer) => answer.mistakes.map((id) => byId.get(answer.question).advice[id]));
  const list = tally(advice.filter((piece) => piece !== undefined))
    .map(([piece, count]) => `<li>${pieces[piece]}${count > 1 ? ` (${count} times)` : ""}`);
  return list.length ? `<p class=title>Your mistakes</p><ul>${list.join("")}</ul>` : "";
}

function askToForget() {
  show("Forget your answers?", "<p>This deletes your score and your mistakes for this quiz. It cannot be undone.</p>");
  offer({ "Keep them": turnTo(summarise), "Forget them": turnTo(() => { forget(); choose(START); }) });
}

// As `metricdrill progress --hand-in` writes it.
function handInText(name) {
  const answers = firstAnswers();
  const stumbles = answers.filter((answer) => answer.step).map(({ question, step }) => [byId.get(question).skill, step]);
  const stepsOf = (skill) => Object.fromEntries(tally(stumbles.filter(([own]) => own === skill).map(([, step]) => step)));
  const scores = Object.keys(topics).map((topic) => [topic, { right: countRight(onTopic(topic)), answered: onTopic(topic).length }]);
  return JSON.stringify({
    metricdrill_hand_in: 1,
    name,
    record: `page ${page} ${(answers[0].at % 36 ** 5).toString(36)}`,
    topics: Object.fromEntries(scores.filter(([, score]) => score.answered)),
    mistakes: Object.fromEntries(tally(answers.flatMap((answer) => answer.mistakes))),
    steps: Object.fromEntries(stumbles.map(([skill]) => [skill, stepsOf(skill)])),
  }, null, 2) + "\n";
}

function handIn() {
  show("Hand in your practice", `<p>This saves a small file, which you then send to your instructor yourself.</p>
    <fieldset class="boxes name"><label><span>Your name or id, as on the class list</span><input type=text maxlength=100 autocomplete=name></label></fieldset>
    <p>The file holds only what is below. If your browser will not save it, copy the text into a file.</p><pre tabindex=0></pre><p role=status></p>`);
  const [name, preview, status] = view.querySelectorAll("input, pre, [role=status]");
  name.oninput = () => { preview.textContent = handInText(name.value.trim()); };
  name.oninput();
  offer({ "Save the file": save, Back: turnTo(summarise) });

  function save() {
    const words = name.value.match(/[\p{L}\p{M}\p{N}]+/gu);
    notice.textContent = words ? "" : "Type your name first.";
    if (!words) return name.focus();
    const download = `hand-in-${words.join("-")}-${page.slice(0, 4)}.json`;
    const href = URL.createObjectURL(new Blob([preview.textContent], { type: "application/json" }));
    Object.assign(document.createElement("a"), { href, download }).click();
    status.textContent = `Look for ${download} among your downloads.`;
  }
}
