// Runs the chunks that scripts/packed-modules.mjs has stored in the page. Only the build imports it.
import { pause } from './common/pause';

type Exports = Record<string | symbol, unknown>;
type Inflate = (bytes: Uint8Array) => Uint8Array;
type Chunk = (unpacker: Unpacker) => Exports | undefined;

const NOT_LOADED = 'A part of this page could not be loaded. Reload it.';

/** A small chunk, such as "7.2", is among the exports of its bundle, "7". */
const storedAs = (id: string): string => id.split('.')[0] as string;

/** Compiling so much and running it take a task each. */
const LONG_CODE = 300_000;

const blockOf = (id: string): HTMLTemplateElement | null =>
  document.getElementById(`packed:${id}`) as HTMLTemplateElement | null;

function storedBytes(id: string): Uint8Array<ArrayBuffer> {
  const binary = atob(blockOf(id)?.content.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/** Leaves the page free meanwhile, which the SDKs and three.js are large enough to need. */
function storedCodeSoon(id: string): Promise<string> {
  const inflating = new DecompressionStream('deflate-raw');
  return new Response(new Response(storedBytes(id)).body?.pipeThrough(inflating)).text();
}

/** The page starts with the first screen's styles alone. Any stored chunk may need the others. */
function completeStyles(): void {
  const all = blockOf('styles');
  if (all) document.getElementById('styles')?.replaceWith(all.content);
}

function compile(code: string): Chunk {
  completeStyles();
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
  readonly #loading = new Map<string, Promise<void>>();
  readonly #makeInflate: () => Inflate;
  #inflate: Inflate | undefined;

  /** The inflater builds tables as it loads, which the first screen does without. */
  constructor(makeInflate: () => Inflate) {
    this.#makeInflate = makeInflate;
  }

  define(id: string, chunk: Chunk): Exports {
    const exports = chunk(this) ?? {};
    this.#loaded.set(id, exports);
    return exports;
  }

  load(id: string): Exports {
    return this.#loaded.get(id) ?? this.define(id, this.#chunkOf(id));
  }

  /** For `import defer`. */
  deferred(id: string): Exports {
    return new Proxy({}, { get: (_, name) => this.load(id)[name] });
  }

  /** For `import()`: a chunk after those that it needs, each stored one in a task of its own. */
  async later(ids: readonly string[]): Promise<Exports | undefined> {
    let exports: Exports | undefined;
    for (const id of ids) {
      if (!this.#loaded.has(storedAs(id))) await this.#loadSoon(storedAs(id));
      exports = this.load(id);
    }
    return exports;
  }

  /** Callers that come together share the work. */
  #loadSoon(id: string): Promise<void> {
    const loading =
      this.#loading.get(id) ?? this.#unpack(id).finally(() => this.#loading.delete(id));
    this.#loading.set(id, loading);
    return loading;
  }

  async #unpack(id: string): Promise<void> {
    const code = await storedCodeSoon(id);
    // A deferred import may have needed it meanwhile.
    if (this.#loaded.has(id)) return;
    const chunk = compile(code);
    if (code.length > LONG_CODE) await pause();
    if (!this.#loaded.has(id)) this.define(id, chunk);
  }

  #chunkOf(id: string): Chunk {
    if (id !== storedAs(id)) return this.load(storedAs(id))[id] as Chunk;
    this.#inflate ??= this.#makeInflate();
    return compile(new TextDecoder().decode(this.#inflate(storedBytes(id))));
  }
}
