// Step through an episode, or two side by side. The page holds every step; this only chooses which one shows.

const frames = [...document.querySelectorAll("[data-step]")];
const stops = [...document.querySelectorAll("ol [data-go]")];
let current = stops.findIndex((stop) => stop.hasAttribute("aria-current"));

function loadNeighbours() {
  for (const frame of frames) {
    if (Math.abs(frame.dataset.step - current) > 2) continue;
    for (const image of frame.querySelectorAll(".phone img")) image.loading = "eager";
  }
}

function show(step) {
  if (!stops.length) return;
  current = Math.max(0, Math.min(step, stops.length - 1));
  for (const frame of frames) frame.hidden = Number(frame.dataset.step) !== current;
  for (const stop of stops) stop.removeAttribute("aria-current");
  stops[current].setAttribute("aria-current", "step");
  const list = stops[current].closest("ol");
  list.scrollTop = stops[current].offsetTop - list.clientHeight / 2;
  history.replaceState(null, "", stops[current].href);
  for (const link of document.querySelectorAll("a[data-keeps-step]")) {
    const url = new URL(link.href);
    url.searchParams.set("step", current);
    link.href = url;
  }
  loadNeighbours();
}

// A part that was opened stays open from step to step.
function togglePart(part, open) {
  for (const details of document.querySelectorAll("details[data-part]")) {
    if (details.dataset.part === part) details.open = open;
  }
}

const keys = {
  ArrowLeft: () => show(current - 1),
  ArrowRight: () => show(current + 1),
  Home: () => show(0),
  End: () => show(stops.length - 1),
  p: () => togglePart("prompt-0", !document.querySelector("[data-part=prompt-0]")?.open),
  j: () => document.querySelector("[data-key=j]")?.click(),
  k: () => document.querySelector("[data-key=k]")?.click(),
};

const isModified = (event) => event.altKey || event.ctrlKey || event.metaKey || event.shiftKey;

document.addEventListener("keydown", (event) => {
  if (isModified(event) || !Object.hasOwn(keys, event.key)) return;
  event.preventDefault();
  keys[event.key]();
});

document.addEventListener("click", (event) => {
  const target = event.target.closest("[data-go], [data-move], [data-part] > summary");
  if (!target || isModified(event)) return;
  event.preventDefault();
  if (target.dataset.go) show(Number(target.dataset.go));
  else if (target.dataset.move) show(current + Number(target.dataset.move));
  else togglePart(target.parentElement.dataset.part, !target.parentElement.open);
});

loadNeighbours();
