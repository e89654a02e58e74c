// Types for what Go's wasm_exec.js and the engine program define.

declare class Go {
  importObject: WebAssembly.Imports;
  exit: (code: number) => void;
  _resume: () => void;
  run(instance: WebAssembly.Instance): Promise<void>;
}

declare const fs: { writeSync(descriptor: number, bytes: Uint8Array): number };

/** The parts of a Request that github.com/syumai/workers reads. */
interface EngineRequest {
  method: string;
  url: string;
  headers: Headers;
  body: ReadableStream<Uint8Array> | null;
}

interface Binding {
  handleRequest(request: EngineRequest): Promise<Response>;
  cancel(id: string): void;
}
