// Which question comes next. A run asks each chosen question that has no answer `since` it began.
const START = { topic: "", core: false, typed: false, missed: false, since: 0 };
const menu = quiz.querySelector(".choice");
const [topicBox, coreBox, typedBox] = menu.querySelectorAll("select, input");
let run = { ...START, ...items.get("run") };

const triesAt = (question) => tries.get(question.id) ?? [];
const isChosen = (question) => (!run.topic || question.topic === run.topic) && (!run.core || question.core);
const isDone = (question) => triesAt(question).some((answer) => answer.at >= run.since);
const wasMissed = (question, before) => triesAt(question).findLast((answer) => answer.at < before)?.right === false;
const inRun = () => questions.filter((question) => isChosen(question) && (!run.missed || wasMissed(question, run.since)));

function next() {
  recall();
  const all = inRun();
  const question = all.find((each) => !isDone(each));
  if (!all.length && !run.missed) {
    show("No question fits your choice.", "<p>This topic has no core question here. Choose another, or untick the core.</p>");
    return offer({});
  }
  if (!question) return summarise();
  const done = all.filter(isDone).length;
  const place = done % round;
  const length = Math.min(round, all.length - done + place);
  const onward = () => place + 1 < length ? { Next: turnTo(next) } : { "See the summary": turnTo(summarise) };
  const title = `${run.missed ? "Retry" : "Question"} ${place + 1} of ${length}`;
  const rounds = all.length > round ? ` · round ${(done - place) / round + 1} of ${Math.ceil(all.length / round)}` : "";
  ask(question, title + rounds, run.typed, onward);
}

function waysOn() {
  const chosen = questions.filter(isChosen);
  const missed = chosen.filter((question) => wasMissed(question, Infinity)).length;
  const going = !inRun().every(isDone);
  const unseen = chosen.some((question) => !triesAt(question).length);
  const begin = (changes) => turnTo(() => choose(changes));
  return {
    "Carry on": going && turnTo(next),
    "New questions": unseen && run.since && begin({ missed: false, since: 0 }),
    [`Retry the ${missed} that I missed`]: missed && !(going && run.missed) && begin({ missed: true, since: now() }),
    "Start again": !going && !unseen && begin({ missed: false, since: now() }),
  };
}

function choose(changes) {
  keep("run", run = { ...run, ...changes });
  showChoice();
  next();
}

function showChoice() {
  [topicBox.value, coreBox.checked, typedBox.checked] = [run.topic, run.core, run.typed];
  const words = [topics[run.topic], run.core && "the core", run.typed && "typed"].filter(Boolean);
  menu.firstElementChild.innerHTML = words.length ? `Practising: ${words.join(", ")}` : "Choose what to practise";
}

topicBox.insertAdjacentHTML("beforeend", Object.entries(topics).map(([topic, name]) => `<option value=${topic}>${name}`).join(""));
topicBox.parentElement.hidden = Object.keys(topics).length < 2;
coreBox.parentElement.hidden = new Set(questions.map((question) => question.core)).size < 2;
typedBox.parentElement.hidden = !questions.some((question) => question.typed && question.options);
menu.hidden = !menu.querySelector("label:not([hidden])");
typedBox.onchange = () => choose({ typed: typedBox.checked });
topicBox.onchange = coreBox.onchange = () => choose({ topic: topicBox.value, core: coreBox.checked, missed: false, since: 0 });
addEventListener("pageshow", showChoice); // a browser may have put back what the boxes last held

showChoice();
next();
