// Loads everything the page will ever need, shuts the network off, and starts
// the Go program. wasm/page takes over from there.

/** What this script hands to the Go program. */
var binlens = {
  onPick: watchPicks(),
  /** @type {WebAssembly.Module | undefined} */
  module: undefined,
  workerURL: "",
  /** @type {Map<string, File>} */
  samples: new Map(),
};

boot().catch((error) => fail(`Binlens could not start: ${error instanceof Error ? error.message : error}`));

async function boot() {
  if (typeof WebAssembly === "undefined") throw new Error("this browser has WebAssembly turned off.");
  const program = WebAssembly.compileStreaming(load("binlens.wasm", "application/wasm"));
  const [module] = await Promise.all([program, loadSamples()]);
  forbidConnections();

  // A worker loaded by URL would escape the policy; one made from a blob inherits it.
  const scripts = ["go-runtime", "worker-source"].map((id) => element(`#${id}`).textContent ?? "");
  binlens.workerURL = URL.createObjectURL(new Blob(scripts, { type: "text/javascript" }));
  binlens.module = module;

  // Vugu evals its renderer once, which the policy forbids. The build has put
  // that script on the page already.
  const realEval = window.eval;
  window.eval = () => void (window.eval = realEval);
  runProgram(module, () => {}, (cause) => fail(`Binlens stopped unexpectedly (${cause}). Reload the page to start again.`));
}

/** Policies add up, and no script can take one back. */
function forbidConnections() {
  const policy = document.createElement("meta");
  policy.httpEquiv = "Content-Security-Policy";
  policy.content = "default-src 'none'; script-src 'wasm-unsafe-eval'; worker-src blob:; img-src data:";
  document.head.append(policy);
}

async function loadSamples() {
  const folder = "samples/";
  const loads = [...document.querySelectorAll(`link[data-asset^="${folder}"]`)].map(async (link) => {
    const path = link.getAttribute("data-asset") ?? "";
    const name = path.slice(folder.length);
    const response = await load(path, "application/octet-stream");
    binlens.samples.set(name, new File([await response.arrayBuffer()], name));
  });
  await Promise.all(loads);
}

/**
 * Fetches an asset: a file beside the page, or a data: URL in the single-file build.
 *
 * @param {string} name
 * @param {string} type replaces whatever type the host gave it
 */
async function load(name, type) {
  const link = element(`link[data-asset="${name}"]`);
  const response = await fetch(link.getAttribute("href") ?? "").catch(() => {
    const advice = location.protocol === "file:" ? " Serve this folder over HTTP, or open binlens.html instead." : "";
    throw new Error(`${name} did not load.${advice}`);
  });
  if (!response.ok) throw new Error(`${name} did not load (HTTP ${response.status}).`);
  const gzipped = link.hasAttribute("data-gzipped");
  const body = gzipped ? response.body?.pipeThrough(new DecompressionStream("gzip")) : response.body;
  return new Response(body, { headers: { "Content-Type": type } });
}

/** @param {string} message */
function fail(message) {
  const failure = element("#failure");
  failure.textContent = message;
  failure.hidden = false;
  document.body.dataset.state = "error";
}

/** @param {string} selector */
function element(selector) {
  const found = document.querySelector(selector);
  if (!(found instanceof HTMLElement)) throw new Error(`the page has no ${selector}.`);
  return found;
}
