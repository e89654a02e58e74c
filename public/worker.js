// An engine worker: boots the engine, then passes requests from its port to the
// handler that github.com/syumai/workers installs, and the answers back.
// wasm/link is the other end of the port.

/**
 * @typedef {object} Call
 * @property {"call"} type
 * @property {number} id
 * @property {string} method
 * @property {string} path
 * @property {Uint8Array} body
 * @property {number} credit how many chunks may be sent before a "more"
 */
/** @typedef {{type: "more", id: number, used: ArrayBuffer[]} | {type: "cancel", id: number}} Control */
/** @typedef {{type: "files", files: [handle: string, file: File][]}} Files */
/** @typedef {{type: "input"}} Input */
/** @typedef {{credit: number, wake: () => void}} Flow */

const chunkSize = 1 << 20; // as in wasm/link
const maxUsedChunks = 16;

/** @type {Map<number, Flow>} */
const flows = new Map();

/** @param {MessageEvent<{module: WebAssembly.Module, port: MessagePort, pool: MessagePort[]}>} event */
self.onmessage = ({ data: { module, port, pool } }) => {
  context.pool = pool;
  const ready = () => {
    port.onmessage = ({ data }) => receive(port, data);
    self.postMessage({ type: "ready" });
  };
  runProgram(module, ready, (cause) => self.postMessage({ type: "crashed", cause }));
};

/**
 * @param {MessagePort} port
 * @param {Call | Control | Files | Input} message
 */
function receive(port, message) {
  switch (message.type) {
    case "call":
      answer(port, message);
      break;
    case "more":
      message.used.forEach(keep);
      grant(message.id, 1);
      break;
    case "cancel":
      context.binding.cancel(String(message.id));
      grant(message.id, Infinity);
      break;
    case "input":
      context.lastInput = performance.now();
      break;
    case "files":
      for (const [handle, file] of message.files) context.files.set(handle, file);
      break;
  }
}

/** @param {ArrayBufferLike} buffer to be filled again, if it is a chunk's */
function keep(buffer) {
  if (buffer.byteLength === chunkSize && context.usedChunks.length < maxUsedChunks) context.usedChunks.push(buffer);
}

/**
 * @param {number} id
 * @param {number} credit
 */
function grant(id, credit) {
  const flow = flows.get(id);
  if (!flow) return;
  flow.credit += credit;
  flow.wake();
}

/**
 * Sends the answer to a call as chunks, then a last message that says how it ended.
 *
 * @param {MessagePort} port
 * @param {Call} call
 */
async function answer(port, call) {
  const { id } = call;
  /** @type {Flow} */
  const flow = { credit: call.credit, wake() {} };
  flows.set(id, flow);
  try {
    const { status, body } = await context.binding.handleRequest(toRequest(call));
    const reader = body?.getReader();
    for (let chunk; (chunk = (await reader?.read())?.value); flow.credit--) {
      if (flow.credit === 0) await new Promise((resolve) => (flow.wake = () => resolve(undefined)));
      port.postMessage({ id, status, chunk }, [chunk.buffer]);
    }
    port.postMessage({ id, status });
  } catch (error) {
    port.postMessage({ id, error: error instanceof Error ? error.message : String(error) });
  } finally {
    flows.delete(id);
    keep(call.body.buffer);
  }
}

/**
 * A real Request will not do: in Firefox it has no body stream.
 *
 * @param {Call} call
 * @returns {EngineRequest}
 */
function toRequest({ id, method, path, body }) {
  /** @param {ReadableStreamDefaultController<Uint8Array>} controller */
  const start = (controller) => {
    controller.enqueue(body);
    controller.close();
  };
  return {
    method,
    url: path,
    headers: new Headers({ "Call-Id": String(id), "Content-Length": String(body.length) }),
    body: body.length > 0 ? new ReadableStream({ start }) : null,
  };
}
