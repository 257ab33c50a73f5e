// Show one slide at a time, and on it one step at a time.

const stage = document.getElementById("stage");
const notes = document.getElementById("notes");
const sources = [...document.querySelectorAll("#source > section")];
let sections = []; // for each section of the source, the slides that it became
let slides = [];
let place = 0;
let step = 0;
let width = 0;

const stepsOf = (slide) => slide.querySelectorAll("[data-step]").length;

function show(toPlace, toStep) {
  slides[place]?.classList.remove("current");
  place = Math.max(0, Math.min(toPlace, slides.length - 1));
  step = Math.min(toStep, stepsOf(slides[place]));
  let reached = 0;
  for (const block of slides[place].children) {
    if ("step" in block.dataset) reached += 1;
    block.classList.toggle("waiting", reached > step);
  }
  slides[place].classList.add("current");
  document.getElementById("count").textContent = `${place + 1} / ${slides.length}`;
  const source = sources[sections.findIndex((made) => made.includes(slides[place]))];
  notes.innerHTML = source.querySelector("aside")?.innerHTML ?? "";
  history.replaceState(null, "", `#${place + 1}`);
}

function forward() {
  if (step < stepsOf(slides[place])) show(place, step + 1);
  else if (place < slides.length - 1) show(place + 1, 0);
}

function back() {
  if (step > 0) show(place, step - 1);
  else if (place > 0) show(place - 1, Infinity);
}

function speaker() {
  notes.hidden = !notes.hidden;
}

function resize() {
  const wanted = Math.round(Math.max(960, Math.min(1280, (720 * innerWidth) / innerHeight)));
  stage.style.setProperty("--stage", `${wanted}px`);
  stage.style.setProperty("--scale", Math.min(innerWidth / wanted, innerHeight / 720));
  if (wanted === width) return;
  width = wanted;
  const section = sections.findIndex((made) => made.includes(slides[place]));
  const within = sections[section]?.indexOf(slides[place]);
  const main = stage.querySelector("main");
  main.replaceChildren();
  sections = sources.map((each) => paginate(each, main));
  slides = sections.flat();
  if (section >= 0) show(slides.indexOf(sections[section][within] ?? sections[section].at(-1)), step);
}

function followAddress() {
  show((parseInt(location.hash.slice(1), 10) || 1) - 1, 0);
}

const KEYS = {
  ArrowRight: forward,
  PageDown: forward,
  " ": (event) => (event.shiftKey ? back() : forward()),
  ArrowLeft: back,
  PageUp: back,
  ArrowDown: () => place < slides.length - 1 && show(place + 1, 0),
  ArrowUp: () => show(place - 1, 0),
  Home: () => show(0, 0),
  End: () => show(Infinity, Infinity),
  n: speaker,
  f: () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen()),
};

async function start() {
  await Promise.allSettled([document.fonts.load('1em "Workbook Math"')]);
  // A copy of a picture may load late, so give it its shape before anything is measured.
  for (const picture of document.images) {
    picture.style.aspectRatio = `${picture.naturalWidth} / ${picture.naturalHeight}`;
  }
  resize();
  followAddress();
  addEventListener("resize", resize);
  addEventListener("hashchange", followAddress);
  addEventListener("keydown", (event) => {
    const action = KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    action(event);
  });
  for (const [id, move] of Object.entries({ back, forward, speaker })) {
    document.getElementById(id)?.addEventListener("click", (event) => {
      event.currentTarget.blur(); // or the space bar would press it again
      move();
    });
  }
}

addEventListener("load", start);
