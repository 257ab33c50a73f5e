// Reading a typed number, and looking it up in a table that was worked out during the export.
const [RIGHT, COARSE] = [1, 2];

// A lone point is always a decimal point. A lone comma may be that, or mark thousands.
function digits(text) {
  const plain = /^(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d\d?)?$/.test(text) ? [Number(text.replace(",", "."))] : [];
  const grouped = /^([1-9]\d{0,2}([ ,.'’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/.exec(text);
  if (!grouped || (plain.length && text.includes("."))) return plain;
  return [Number(`${grouped[1].replaceAll(grouped[2], "")}.${grouped[3] ?? 0}`), ...plain];
}

// Every value that a decimal, a fraction, a percentage or a price can mean. None for anything else.
function readings(typed, inPercent) {
  let text = typed.normalize("NFKC").toLowerCase().replace(/[−–—‐]/g, "-").replace(/\s+/g, " ").trim();
  text = text.replace(/^[€$£] ?| ?([€$£]|euros?)$/, "");
  if (inPercent) text = text.replace(/(\d) ?(%|pp|per ?cent|(percentage |% ?)?points?)$/, "$1");
  const found = /^[=≈~]? ?([+-]?) ?([^/%]+?)(?: ?\/ ?([^/%]+?))? ?(%?)$/.exec(text);
  if (!found || /\p{No}/u.test(typed)) return [];
  const [, sign, top, bottom = "1", percent] = found;
  const factor = (sign === "-" ? -1 : 1) / (percent ? 100 : 1);
  return digits(top).flatMap((a) => digits(bottom).map((b) => factor * a / b)).filter(Number.isFinite);
}

// The first line that holds the number decides, but of two mistakes the nearer does.
function lookUp(table, values) {
  const off = ([centre]) => Math.min(...values.map((value) => Math.abs(value - centre)));
  const nearer = (best, line) => best[2].mistakes && line[2].mistakes && off(line) < off(best) - 1e-9 ? line : best;
  const holding = table.filter((line) => off(line) <= line[1] + 1e-9);
  return holding.length ? holding.reduce(nearer)[2] : undefined;
}

// A share of 2 or more may be a percentage without its sign.
function asPercentage(question, text) {
  const values = readings(text);
  return question.share && values[0] >= 2 && !/[%/]/.test(text) ? values.map((value) => value / 100) : [];
}

const UNREADABLE = { again: "Type a number, such as 0.667, 2/3 or 66.7%." };

function verdictOnNumber(question, text) {
  const { table, otherwise } = question;
  const values = readings(text, question.percent);
  if (!values.length) return UNREADABLE;
  return lookUp(table, values)
    ?? lookUp(table.filter((line) => !line[2].again), asPercentage(question, text))
    ?? { says: otherwise, mistakes: [] };
}

function verdictOnStep(question, step, texts) {
  const isLast = step === question.steps.at(-1);
  const marked = isLast ? verdictOnNumber(question, texts[0]) : {};
  if (marked.right) return { right: 1, wrong: [false] };
  const typed = texts.map((text) => readings(text, isLast && question.percent));
  if (typed.some((values) => !values.length)) return UNREADABLE;
  const results = (cells) => cells.map((table, n) => lookUp(table, typed[n]));
  const found = results(step.cells);
  const wrong = found.map((result) => result !== RIGHT);
  if (!wrong.includes(true)) return { right: 1, wrong };
  const mistake = marked.mistakes?.[0] ?? step.slips.find(([, cells]) => results(cells).every(Boolean))?.[0];
  if (mistake) return { wrong, mistakes: [mistake] };
  if (found.every(Boolean) && found.includes(COARSE)) return { again: "That is close, but too coarse. Give three decimal places." };
  return { wrong, mistakes: [] };
}
