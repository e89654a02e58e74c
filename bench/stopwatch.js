// Timings taken inside the page. All are in milliseconds.

/** @returns {HTMLElement} */
function eventGrid() {
  return /** @type {HTMLElement} */ (document.querySelector('[role=grid][aria-label="Events"]'));
}

/** @returns {string} the number of the first row once all rows on screen are loaded, else "" */
function topRow() {
  const grid = eventGrid();
  if (!grid || grid.querySelector("[role=row].waiting")) return "";
  return grid.querySelector("[role=row]")?.getAttribute("aria-rowindex") ?? "";
}

/**
 * @param {() => unknown} condition checked after each change to the document
 * @returns {Promise<number>} the time at which it first held
 */
function when(condition) {
  return new Promise((resolve, reject) => {
    const observer = new MutationObserver(() => {
      if (document.body.dataset.state === "error") reject(new Error(document.body.innerText));
      else if (condition()) resolve(performance.now());
      else return;
      observer.disconnect();
    });
    observer.observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  });
}

/**
 * @param {string} type
 * @returns {Promise<number>} the time of the next event of that type
 */
function next(type) {
  return new Promise((resolve) => addEventListener(type, (event) => resolve(event.timeStamp), true));
}

/** @returns {Promise<{firstRows: number, ready: number, events: number}>} times from the next pick */
async function timeOpening() {
  const start = await next("change");
  const [firstRows, ready] = await Promise.all([when(topRow), when(() => document.body.dataset.state === "ready")]);
  await pause(); // for the final count to be drawn
  return { firstRows: firstRows - start, ready: ready - start, events: Number(eventGrid().ariaRowCount) };
}

/**
 * @param {number} jumps how many places to drag the scrollbar to
 * @returns {Promise<number>} the longest wait for rows
 */
async function slowestJump(jumps) {
  const goldenRatio = 0.618034; // spreads the places evenly
  const grid = eventGrid();
  let slowest = 0;
  for (let i = 1; i <= jumps; i++) {
    const from = topRow();
    const start = performance.now();
    grid.scrollTop = ((i * goldenRatio) % 1) * (grid.scrollHeight - grid.clientHeight);
    slowest = Math.max(slowest, (await when(() => topRow() && topRow() !== from)) - start);
  }
  return slowest;
}

/**
 * @param {number} size of the first file, in bytes
 * @returns {Promise<number>} the longest time from Enter in the Go to dialog until the event is on screen
 */
async function slowestGoTo(size) {
  const field = () => /** @type {HTMLInputElement} */ (document.querySelector("dialog input"));
  const chosen = () => topRow() && eventGrid().querySelector("[aria-selected=true]")?.getAttribute("aria-rowindex");
  let slowest = 0;
  for (const share of [0.6, 0.2, 0.9, 0.4, 0.7]) {
    button("Go to")?.click();
    await when(field);
    field().value = String(Math.floor(share * size));
    field().dispatchEvent(new Event("input", { bubbles: true }));
    await pause();
    const from = chosen();
    const start = performance.now();
    field().form?.requestSubmit();
    slowest = Math.max(slowest, (await when(() => chosen() && chosen() !== from)) - start);
    await pause();
  }
  return slowest;
}

/** A person's pause between two actions. */
function pause() {
  return new Promise((resolve) => setTimeout(resolve, 300));
}

/**
 * Turns the wheel in every frame.
 *
 * @param {(frames: number) => boolean} more whether to go on
 * @returns {Promise<{frame: number, task: number}>} the 95th percentile of the time between
 *   frames, where 16.7 means that none is dropped, and the longest task of over 50 ms
 */
async function timeScrolling(more) {
  const deltaY = 60;
  const nextFrame = () => /** @type {Promise<number>} */ (new Promise(requestAnimationFrame));
  const intervals = [];
  let task = 0;
  new PerformanceObserver((list) => (task = Math.max(task, ...list.getEntries().map((entry) => entry.duration)))).observe({ type: "longtask" });
  for (let last = await nextFrame(); more(intervals.length); ) {
    // The browser does not scroll for an event that a script made.
    if (eventGrid().dispatchEvent(new WheelEvent("wheel", { deltaY, bubbles: true, cancelable: true }))) eventGrid().scrollTop += deltaY;
    const now = await nextFrame();
    intervals.push(now - last);
    last = now;
  }
  return { frame: intervals.sort((a, b) => a - b)[Math.floor(0.95 * intervals.length)] ?? 0, task };
}

/** Scrolls from the first rows of the next pick until it is indexed. */
async function timeScrollingWhileIndexing() {
  await when(topRow);
  return timeScrolling(() => document.body.dataset.state === "loading");
}

/** @returns {Promise<number>} how long a worker takes to read the picked files */
function timeReading() {
  // Streams into one buffer are the quickest way for long files. The reader is global because Chromium would collect it.
  const source = `onmessage = async ({ data: files }) => {
    const start = performance.now();
    let buffer = new ArrayBuffer(1 << 20);
    for (const file of files) {
      globalThis.reader = file.stream().getReader({ mode: "byob" });
      for (let left = file.size; left > 0; ) {
        const { value } = await reader.read(new Uint8Array(buffer), { min: Math.min(left, buffer.byteLength) });
        [left, buffer] = [left - value.length, value.buffer];
      }
    }
    postMessage(performance.now() - start);
  };`;
  const worker = new Worker(URL.createObjectURL(new Blob([source])));
  worker.postMessage([...(document.querySelector("input")?.files ?? [])]);
  return new Promise((resolve, reject) => {
    worker.onmessage = (event) => resolve(event.data);
    worker.onerror = (event) => reject(new Error(event.message));
  });
}

/**
 * @param {string} text a filter to type and enter
 * @param {() => unknown} done
 * @returns {Promise<number>} the time from Enter until done holds
 */
async function timeFilter(text, done) {
  const input = /** @type {HTMLInputElement} */ (document.querySelector("#filter"));
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
  await pause();
  const start = performance.now();
  input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  return (await when(done)) - start;
}

/** @returns {string} what the filter bar says that it has found */
function tally() {
  return document.querySelector(".filter-tally span")?.textContent ?? "";
}

/**
 * @param {string} text a filter
 * @returns {Promise<number>} the time until the whole log is searched
 */
function timeSearch(text) {
  return timeFilter(text, () => tally() && !tally().endsWith("so far"));
}

/**
 * @param {string} text a filter that has matches
 * @returns {Promise<number>} the time until the table shows them
 */
function timeFirstMatches(text) {
  const all = eventGrid().ariaRowCount;
  return timeFilter(text, () => eventGrid().ariaRowCount !== all && topRow());
}

/** @param {string} label how the text of a usable button starts */
function button(label) {
  return [...document.querySelectorAll("button")].find((b) => !b.disabled && b.checkVisibility() && b.textContent?.trim().startsWith(label));
}

/**
 * Times a dialog from its opening to the end of the file that it saves, which is thrown away.
 * @param {() => Promise<void>} open
 */
async function timeSaving(open) {
  const saved = Promise.withResolvers();
  const sink = { write: async () => {}, close: async () => saved.resolve(performance.now()), abort: async () => saved.reject(new Error("not saved")) };
  Object.defineProperty(navigator, "webdriver", { value: false });
  Object.assign(globalThis, { showSaveFilePicker: async () => ({ createWritable: async () => sink }) });
  const start = performance.now();
  await open();
  await when(() => document.querySelector("dialog .undo-foot:not([hidden]), dialog [role=alert]"));
  const save = button("Save ");
  if (!save) throw new Error("these logs give nothing to save");
  save.click();
  return (await saved.promise) - start;
}

function timeUndo() {
  return timeSaving(async () => button("Undo")?.click());
}

/** @param {string} format the name of a tab */
function timeExport(format) {
  return timeSaving(async () => {
    button("Export")?.click();
    await when(() => button(format));
    button(format)?.click();
    await when(() => button(format)?.ariaSelected === "true");
  });
}

/** @returns {Promise<number>} from choosing the last change of the logs to the history of its row */
async function timeHistory() {
  const latest = () => document.querySelector('[aria-label="Latest changes"] .row.opens');
  button("History")?.click();
  await when(latest);
  const start = performance.now();
  latest()?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return (await when(() => document.querySelector(".verdict"))) - start;
}

/** @returns {Promise<number>} from opening the Size view to its figures */
async function timeSize() {
  const start = performance.now();
  button("Size")?.click();
  return (await when(() => document.querySelector(".size .stats"))) - start;
}
