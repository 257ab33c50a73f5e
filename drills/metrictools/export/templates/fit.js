// Turn one section of the source into as many slides as it needs. Only a browser can measure that.

// From the most comfortable to the most compact. Type never gets smaller: the slide is continued.
const LAYOUTS = [[30, ""], [26, ""], [26, "beside"], [23, "smallest"], [23, "smallest beside"]];
// A class's slides say less, so they start larger. A tall picture has the words at its side.
const CLASS_LAYOUTS = [
  [40, "words"], [34, ""], [30, ""], [30, "snug"], [30, "side"], [30, "beside"], [27, "side"], [27, "beside"],
  ...LAYOUTS,
];

function fits(slide) {
  return slide.scrollHeight <= slide.clientHeight && slide.scrollWidth <= slide.clientWidth;
}

// Put the blocks on the slide in the first layout that holds them. Says whether one did.
function fill(slide, heading, blocks) {
  const reminder = Object.assign(document.createElement("p"), { className: "continued" });
  reminder.textContent = heading;
  slide.replaceChildren(...(heading ? [reminder] : []), ...blocks);
  return ("minutes" in slide.dataset ? CLASS_LAYOUTS : LAYOUTS).some(([size, classes]) => {
    if (classes === "words" && slide.querySelector("img, table")) return false;
    if (classes === "side" && !slide.querySelector("img")) return false;
    slide.style.fontSize = `${size}px`;
    slide.className = `slide ${classes}`;
    return fits(slide);
  });
}

// Move the second half of a table, list, quotation or listing into a copy, if it can be divided.
function halve(block) {
  const rest = block.cloneNode(true);
  const holder = (of) => (of.matches("ul, ol, blockquote, pre") ? of : of.querySelector("tbody, pre"));
  const [first, second] = [holder(block), holder(rest)];
  if (!first) return null;
  const isText = first.matches("pre");
  const items = isText ? first.innerHTML.trimEnd().split("\n") : [...first.children].map((item) => item.outerHTML);
  if (items.length < 2) return null;
  const half = Math.ceil(items.length / 2);
  first.innerHTML = items.slice(0, half).join("\n");
  second.innerHTML = items.slice(half).join("\n");
  if (rest.matches("ol")) rest.start = block.start + half;
  delete rest.dataset.start;
  return rest;
}

// How many of the blocks go on this slide. A break falls between cells where it can.
function breakPoint(slide, heading, blocks) {
  const least = blocks[0].matches("h1, h2, h3") && blocks.length > 1 ? 2 : 1;
  let count = blocks.length;
  while (!fill(slide, heading, blocks.slice(0, count))) {
    if (count > least) {
      count -= 1;
      continue;
    }
    const rest = halve(blocks[count - 1]);
    if (!rest) return fill(slide, heading, blocks.slice(0, 1)) ? 1 : count;
    blocks.splice(count, 0, rest);
  }
  const startsCell = (block) => "start" in block.dataset;
  if (count === blocks.length || startsCell(blocks[count])) return count;
  const start = blocks.slice(0, count).findLastIndex(startsCell);
  const end = blocks.findIndex((block, place) => place > count && startsCell(block));
  const cell = blocks.slice(start, end < 0 ? undefined : end);
  if (start >= least && fill(slide, heading || "…", cell)) return start;
  // Keep a working's closing sentence with its last line, and a table with what defines it.
  const stranded = blocks[count] === cell.at(-1) && blocks[count - 1].matches(".equation");
  const defined = blocks[count].matches(".table") && blocks[count - 1].matches(".equation");
  return count > least && (stranded || defined) ? count - 1 : count;
}

function paginate(section, into) {
  const blocks = [...section.querySelectorAll(":scope > :not(aside)")].map((block) => block.cloneNode(true));
  let heading = section.dataset.heading ?? "";
  const slides = [];
  while (blocks.length) {
    const slide = into.appendChild(document.createElement("section"));
    if (section.dataset.minutes) slide.dataset.minutes = section.dataset.minutes;
    const taken = blocks.splice(0, breakPoint(slide, heading, blocks));
    delete taken[0].dataset.step;
    fill(slide, heading, taken);
    heading = taken.findLast((block) => block.matches("h1, h2, h3"))?.textContent ?? heading;
    if (section.dataset.exercise) heading = `Exercise: ${section.dataset.exercise}`;
    slides.push(slide);
  }
  return slides;
}
