// Modules that the build packed into the page. See scripts/packed-modules.mjs.

const NOT_LOADED = 'A part of this page could not be loaded. Reload it.';

function inflate(id: string): Response {
  const binary = atob(document.getElementById(id)?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate')));
}

/** Runs a packed module in the page, and gives its exports. */
export async function unpack(id: string): Promise<unknown> {
  // The page's policy lists this script's hash, so it runs without `eval`.
  const script: HTMLScriptElement & { exports?: unknown } = document.createElement('script');
  script.textContent = await inflate(id).text();
  document.head.append(script);
  script.remove();
  if (!script.exports) throw new Error(NOT_LOADED);
  return script.exports;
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
