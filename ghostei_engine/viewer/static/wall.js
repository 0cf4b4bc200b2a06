// The live wall. Words are renewed once a second. Pictures are fetched one at a time, only for tiles in sight and
// the longest-waiting first, so the cost of the wall does not grow with the farm.

const POLL_MS = 1000;
const BETWEEN_PICTURES_MS = 30;
const IDLE_MS = 200;

const wall = document.getElementById("wall");
const banner = document.getElementById("state");
const template = document.getElementById("tile").content.firstElementChild;
const tiles = new Map();
const inSight = new Set();
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) isIntersecting ? inSight.add(target) : inSight.delete(target);
});

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function write(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

function newTile(key) {
  const tile = { element: wall.appendChild(template.cloneNode(true)), wanted: null, shown: null, shownAt: 0 };
  tiles.set(key, tile);
  watcher.observe(tile.element);
  return tile;
}

function describe(tile, { serial, backend, state, task, arm, repeat, step, screenshot, episode }) {
  const part = (name) => tile.element.querySelector(`.${name}`);
  write(part("serial").firstChild, serial);
  write(part("state"), state);
  write(part("task"), task ?? "");
  write(part("arm"), arm ?? "");
  write(part("progress"), task ? `step ${step ?? "–"} · repeat ${repeat} · ${backend}` : backend);
  tile.element.dataset.state = state;
  tile.element.title = [serial, task, arm].filter(Boolean).join("\n");
  tile.element.href = episode ? `/episodes/${episode}` : `/episodes?${new URLSearchParams({ device: serial })}`;
  tile.wanted = screenshot;
  tile.episode = JSON.stringify([task, arm, repeat]);
  fade(tile);
}

// A picture of an earlier episode must not pass for one of the episode that is named below it.
function fade(tile) {
  tile.element.classList.toggle("behind", tile.wanted !== tile.shown && tile.episode !== tile.shownEpisode);
}

function showDevices(devices) {
  // Two hosts can each have a device of one serial.
  const gone = new Map(tiles);
  for (const [position, device] of devices.entries()) {
    const key = `${position} ${device.serial}`;
    describe(tiles.get(key) ?? newTile(key), device);
    gone.delete(key);
  }
  for (const [key, { element }] of gone) {
    watcher.unobserve(element);
    inSight.delete(element);
    element.remove();
    tiles.delete(key);
  }
  wall.classList.toggle("crowded", devices.length > 48);
}

function announce(text, isWarning) {
  write(banner, text);
  banner.classList.toggle("warning", isWarning);
  wall.classList.toggle("stopped", isWarning);
}

function ending({ scored = 0, pending = 0, error = 0, unsupported = 0 }) {
  const counts = `${scored} of ${scored + pending + error + unsupported} episodes are scored`;
  if (pending) return `The run has stopped: ${counts}, and ${pending} pending. ghostei-engine resume takes it up.`;
  return `The run has finished: ${counts}${error ? `, and ${error} ended in an error` : ""}.`;
}

function showRun({ state, updated_at, devices, statuses }) {
  document.querySelector(".running-dot").hidden = state !== "running";
  showDevices(devices);
  if (state === "running") {
    const counts = new Map();
    for (const device of devices) counts.set(device.state, (counts.get(device.state) ?? 0) + 1);
    const states = [...counts].sort().map(([name, count]) => `${count} ${name}`);
    announce(`The run is going on. Devices: ${states.join(", ") || "none yet"}.`, false);
  } else if (state === "stale") {
    const since = updated_at ? ` since ${new Date(updated_at * 1000).toLocaleString()}` : "";
    announce(`No word from the run${since}: it was killed, or is suspended. ghostei-engine resume takes it up.`, true);
  } else {
    announce(ending(statuses), Boolean(statuses.pending));
  }
}

async function followRun() {
  for (; ; await pause(POLL_MS)) {
    if (document.hidden) continue;
    try {
      showRun(await (await fetch("/live.json")).json());
    } catch {
      announce("The viewer does not answer. This is what it last said.", true);
    }
  }
}

async function showPicture(tile) {
  const { wanted, episode } = tile;
  const image = new Image();
  image.alt = "";
  image.src = `/thumbnails/${wanted.replace(/^blobs\//, "")}`;
  const isWhole = await image.decode().then(() => true, () => false);
  tile.element.querySelector(".screen").replaceChildren(...(isWhole ? [image] : []));
  Object.assign(tile, { shown: wanted, shownEpisode: episode, shownAt: performance.now() });
  fade(tile);
}

async function followScreens() {
  for (;;) {
    const due = [...tiles.values()].filter((tile) => tile.wanted && tile.wanted !== tile.shown && inSight.has(tile.element));
    const next = document.hidden ? undefined : due.sort((one, other) => one.shownAt - other.shownAt)[0];
    if (next) await showPicture(next);
    await pause(next ? BETWEEN_PICTURES_MS : IDLE_MS);
  }
}

followRun();
followScreens();
