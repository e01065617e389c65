// Runs the chunks that scripts/packed-modules.mjs has stored in the page. Only the build imports it.
import { inflateSync } from 'fflate';

type Exports = Record<string | symbol, unknown>;
type Chunk = (unpacker: Unpacker) => Exports | undefined;

const NOT_LOADED = 'A part of this page could not be loaded. Reload it.';

function storedCode(id: string): string {
  const binary = atob(document.getElementById(`packed:${id}`)?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new TextDecoder().decode(inflateSync(bytes));
}

function compile(code: string): Chunk {
  // The page's policy lists this script's hash, so it runs without `eval`.
  const script: HTMLScriptElement & { chunk?: Chunk } = document.createElement('script');
  script.textContent = code;
  document.head.append(script);
  script.remove();
  if (!script.chunk) throw new Error(NOT_LOADED);
  return script.chunk;
}

export class Unpacker {
  readonly #loaded = new Map<string, Exports>();

  define(id: string, chunk: Chunk): Exports {
    const exports = chunk(this) ?? {};
    this.#loaded.set(id, exports);
    return exports;
  }

  load(id: string): Exports {
    return this.#loaded.get(id) ?? this.define(id, compile(storedCode(id)));
  }

  /** For `import defer`. */
  deferred(id: string): Exports {
    return new Proxy({}, { get: (_, name) => this.load(id)[name] });
  }

  /** For `import()`. */
  later(id: string): Promise<Exports> {
    return Promise.resolve().then(() => this.load(id));
  }

  /** Calls a stored module's `run` in a worker, which ends with the call. */
  async runInWorker(id: string, input: unknown): Promise<unknown> {
    const url = URL.createObjectURL(new Blob([storedCode(id)], { type: 'text/javascript' }));
    const worker = new Worker(url);
    try {
      return await new Promise((resolve, reject) => {
        worker.onmessage = ({
          data,
        }: MessageEvent<{ result?: unknown; problem?: string }>): void =>
          'result' in data ? resolve(data.result) : reject(new Error(data.problem));
        worker.onerror = (event: ErrorEvent): void => {
          event.preventDefault();
          reject(new Error(event.message || NOT_LOADED));
        };
        worker.postMessage(input);
      });
    } finally {
      worker.terminate();
      URL.revokeObjectURL(url);
    }
  }
}
