// Runs the Go program, on the page or in a worker.

const go = new Go();

/** What a worker shares with Go. github.com/syumai/workers looks for it even on the page. */
var context = {
  binding: /** @type {Binding} */ ({}),
  /** @type {Map<string, File>} */
  files: new Map(),
  /** @type {MessagePort[]} */
  pool: [],
  /** @type {ArrayBufferLike[]} */
  usedChunks: [],
  lastInput: -Infinity,
};

/**
 * Runs the program until it crashes: it never returns.
 *
 * What Go prints as it crashes could quote a log, so only the source locations
 * reach the console. The first line goes to onCrash, for the screen.
 *
 * @param {WebAssembly.Module} module
 * @param {() => void} ready called in a worker, once the engine takes requests
 * @param {(cause: string) => void} onCrash
 */
function runProgram(module, ready, onCrash) {
  const maxOutput = 16384;
  const decoder = new TextDecoder();
  let output = "";
  let crashed = false;

  fs.writeSync = (_descriptor, bytes) => {
    if (output.length < maxOutput) output += decoder.decode(bytes);
    return bytes.length;
  };

  /** @param {unknown} reason */
  const crash = (reason) => {
    if (crashed) return;
    crashed = true;
    const locations = output.match(/^\t\S+\.go:\d+/gm) ?? [];
    console.error(["Binlens crashed", ...locations].join("\n"));
    onCrash(output.split("\n", 1)[0] || String(reason));
  };

  // Go is entered from timers and callbacks too, and a trap may come from any.
  const resume = go._resume.bind(go);
  go._resume = () => {
    if (crashed) return;
    try {
      resume();
    } catch (error) {
      crash(error);
    }
  };
  go.exit = (code) => crash(`exit status ${code}`);

  WebAssembly.instantiate(module, { ...go.importObject, workers: { ready } })
    .then((instance) => go.run(instance))
    .catch(crash);
}
