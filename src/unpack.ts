// Runs the chunks that scripts/packed-modules.mjs has stored in the page. Only the build imports it.
import { inflateSync } from 'fflate';
import { pause } from './common/pause';

type Exports = Record<string | symbol, unknown>;
type Chunk = (unpacker: Unpacker) => Exports | undefined;

const NOT_LOADED = 'A part of this page could not be loaded. Reload it.';

/** Its exports are the chunks that are too small to be stored alone. */
const SMALL = 'small';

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

const storedCode = (id: string): string => new TextDecoder().decode(inflateSync(storedBytes(id)));

/** Leaves the page free meanwhile, which the SDKs and three.js are large enough to need. */
function storedCodeSoon(id: string): Promise<string> {
  const inflating = new DecompressionStream('deflate-raw');
  return new Response(new Blob([storedBytes(id)]).stream().pipeThrough(inflating)).text();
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
  readonly #inflating = new Map<string, Promise<string>>();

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
    for (const id of [SMALL, ...ids]) {
      const code = this.#loaded.has(id) || !blockOf(id) ? '' : await this.#codeSoon(id);
      this.#inflating.delete(id);
      const chunk = code && !this.#loaded.has(id) ? compile(code) : undefined;
      if (code.length > LONG_CODE) await pause();
      exports = chunk && !this.#loaded.has(id) ? this.define(id, chunk) : this.load(id);
    }
    return exports;
  }

  /** Callers that come together share the work. */
  #codeSoon(id: string): Promise<string> {
    const code = this.#inflating.get(id) ?? storedCodeSoon(id);
    this.#inflating.set(id, code);
    return code;
  }

  #chunkOf(id: string): Chunk {
    return id === SMALL || blockOf(id) ? compile(storedCode(id)) : (this.load(SMALL)[id] as Chunk);
  }
}
