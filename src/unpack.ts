// Code that the build stored in the page to be run later.
// See scripts/packed-modules.mjs and scripts/deferred-libraries.mjs.

type Export = (...values: unknown[]) => unknown;
type Exports = Record<string, Export>;

const NOT_LOADED = 'A part of this page could not be loaded. Reload it.';

const storedText = (id: string): string => document.getElementById(id)?.textContent ?? '';

function inflate(id: string): Response {
  const binary = atob(storedText(id));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')));
}

function runScript(code: string): Exports {
  // The page's policy lists this script's hash, so it runs without `eval`.
  const script: HTMLScriptElement & { exports?: Exports } = document.createElement('script');
  script.textContent = code;
  document.head.append(script);
  script.remove();
  if (!script.exports) throw new Error(NOT_LOADED);
  return script.exports;
}

/** Runs a packed module in the page, and gives its exports. */
export async function unpack(id: string): Promise<Exports> {
  return runScript(await inflate(id).text());
}

const libraries = new Map<string, Exports>();

function library(name: string): Exports {
  const exports = libraries.get(name) ?? runScript(storedText(`library:${name}`));
  libraries.set(name, exports);
  return exports;
}

/** Stands in for a library's function, class or object, and runs the library on first use. */
export function deferredExport(name: string, key: string): unknown {
  const real = (): Export => library(name)[key] as Export;
  // A proxy can be called and constructed only if its target can.
  return new Proxy(Object, {
    get: (_, property) => Reflect.get(real(), property),
    apply: (_, self, values) => Reflect.apply(real(), self, values),
    construct: (_, values) => Reflect.construct(real(), values),
  });
}

/** Runs the deferred libraries ahead of their first use, one in each step. */
export function* warmUpLibraries(): Generator<void> {
  for (const { id } of document.querySelectorAll('script[id^="library:"]')) {
    library(id.slice('library:'.length));
    yield;
  }
}

/** Calls a packed module's `run` in a worker, which ends with the call. */
export async function runInWorker(id: string, input: unknown): Promise<unknown> {
  const code = new Blob([await inflate(id).text()], { type: 'text/javascript' });
  const url = URL.createObjectURL(code);
  const worker = new Worker(url);
  try {
    return await new Promise((resolve, reject) => {
      worker.onmessage = ({ data }: MessageEvent<{ result?: unknown; problem?: string }>): void =>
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
