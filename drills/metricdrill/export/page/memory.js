// What the browser keeps. Each answer is an item of its own, so two tabs never overwrite each other.
const VERSION = 1;
const PREFIX = `metricdrill:${page}:`;
const byId = new Map(questions.map((question) => [question.id, question]));
const unsaved = new Map();
let items = new Map();
let tries = new Map(); // the answers to each question, the earliest first

function warn(text) {
  Object.assign(quiz.querySelector(".unsaved"), { textContent: text, hidden: false });
}
const cannotSave = () => warn("This browser is not saving your answers, so they will be lost when you close or reload the page.");

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

function recall() {
  items = new Map();
  try {
    for (const key of Object.keys(localStorage).filter((key) => key.startsWith(PREFIX))) {
      const item = parsed(localStorage.getItem(key));
      if (item?.version === VERSION) items.set(key.slice(PREFIX.length), item);
      else warn("Some saved answers are damaged, or come from a later version of this page. They are not counted.");
    }
  } catch {
    cannotSave();
  }
  unsaved.forEach((item, name) => items.set(name, item));
  tries = new Map();
  const answers = [...items.values()].filter((item) => byId.has(item.question) && Array.isArray(item.mistakes));
  for (const answer of answers.sort((a, b) => a.at - b.at)) {
    tries.set(answer.question, [...tries.get(answer.question) ?? [], answer]);
  }
}

function keep(name, item) {
  unsaved.set(name, { ...item, version: VERSION });
  try {
    for (const [each, waiting] of unsaved) {
      localStorage.setItem(PREFIX + each, JSON.stringify(waiting));
      unsaved.delete(each);
    }
  } catch {
    cannotSave();
  }
  recall();
}

// Later than all that is kept, even if the clock has been put back.
const now = () => Math.max(Date.now(), ...[...items.values()].map((item) => (item.at || 0) + 1));

// The function that it returns adds what is learnt later: the step that went wrong.
function record(question, how, { right, mistakes = [] }, step = question.astray?.[mistakes[0]]) {
  const answer = { at: now(), question: question.id, how, right: Boolean(right), mistakes, step };
  const name = `${answer.at}-${Math.random().toString(36).slice(2, 8)}`;
  keep(name, answer);
  return (found) => answer.step || keep(name, { ...answer, step: found });
}

function forget() {
  unsaved.clear();
  try {
    for (const name of items.keys()) localStorage.removeItem(PREFIX + name);
  } catch {
    cannotSave();
  }
  recall();
}

const firstAnswers = () => [...tries.values()].map(([first]) => first);

// Some browsers refuse only when something is written.
try {
  localStorage.setItem("metricdrill", "");
  localStorage.removeItem("metricdrill");
} catch {
  cannotSave();
}
recall();
