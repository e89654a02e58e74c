// Runs a Go program, on the page or in a worker.

const go = new Go();

/**
 * Runs the program until it crashes: neither of ours ever returns.
 *
 * What Go prints as it crashes could quote a log, so only the source locations
 * reach the console. The first line goes to onCrash, for the screen.
 *
 * @param {WebAssembly.Module} module
 * @param {WebAssembly.Imports} imports what the program needs besides Go's runtime
 * @param {(cause: string) => void} onCrash
 */
function runProgram(module, imports, onCrash) {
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

  WebAssembly.instantiate(module, { ...go.importObject, ...imports })
    .then((instance) => go.run(instance))
    .catch(crash);
}
