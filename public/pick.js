// Collects the files that are dropped or chosen, from the first paint on.

/** @typedef {{files: File[], unreadable: string[]}} Batch */

/**
 * Starts listening, and keeps each batch until there is someone to take it.
 *
 * @returns {(receive: (batch: Batch) => void) => void} sets the receiver
 */
function watchPicks() {
  /** @type {Batch[]} */
  const waiting = [];
  /** @type {(batch: Batch) => void} */
  let deliver = (batch) => void waiting.push(batch);

  for (const input of document.querySelectorAll("input")) {
    const take = () => {
      const files = [...(input.files ?? [])];
      input.value = ""; // or choosing the same file again would not be a change
      if (files.length > 0) deliver({ files, unreadable: [] });
    };
    input.addEventListener("change", take);
    take();
  }
  watchDrops((batch) => deliver(batch));

  return (receive) => {
    deliver = receive;
    for (const batch of waiting.splice(0)) receive(batch);
  };
}

/** @param {(batch: Batch) => void} deliver */
function watchDrops(deliver) {
  // dragenter and dragleave fire for every element on the way.
  let depth = 0;
  /**
   * @param {"dragenter" | "dragover" | "dragleave" | "drop"} type
   * @param {(transfer: DataTransfer) => void} handle
   */
  const on = (type, handle) =>
    window.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      handle(event.dataTransfer);
      document.body.toggleAttribute("data-dragging", depth > 0);
    });

  on("dragenter", () => depth++);
  on("dragover", (transfer) => (transfer.dropEffect = "copy"));
  on("dragleave", () => (depth = Math.max(0, depth - 1)));
  on("drop", (transfer) => {
    depth = 0;
    readDrop(transfer).then(deliver);
  });
}

/**
 * @param {DataTransfer} transfer
 * @returns {Promise<Batch>}
 */
async function readDrop(transfer) {
  /** @type {Batch} */
  const batch = { files: [], unreadable: [] };
  const folders = [];
  // The items are gone after the first await.
  for (const item of transfer.items) {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    if (entry?.isDirectory) folders.push(entry);
    else if (file) batch.files.push(file);
  }
  for (const folder of folders) await readEntry(folder, batch);
  return batch;
}

/**
 * Adds a file, or everything under a folder, to batch.
 *
 * @param {FileSystemEntry} entry
 * @param {Batch} batch
 */
async function readEntry(entry, batch) {
  try {
    if (entry.isFile) {
      const fileEntry = /** @type {FileSystemFileEntry} */ (entry);
      batch.files.push(await new Promise((resolve, reject) => fileEntry.file(resolve, reject)));
      return;
    }
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    for (;;) {
      /** @type {FileSystemEntry[]} */
      const some = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
      if (some.length === 0) return;
      for (const child of some) await readEntry(child, batch);
    }
  } catch {
    batch.unreadable.push(entry.fullPath.slice(1));
  }
}
