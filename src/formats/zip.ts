import { type UnzipFileInfo, type Unzipped, unzip, unzipSync, Zip, ZipDeflate } from 'fflate';
import { sumOf } from '../common/numbers';
import { runAtOnce, type Steps } from '../common/steps';
import { checkSize, FileError, LIMITS, OWN_LIMITS } from './plan-file';

const damaged = (): FileError =>
  new FileError('The file is damaged or cut short: its ZIP archive cannot be unpacked.');

/** The comment on each entry that we write. The last one stands just before the archive's end. */
const OUR_COMMENT = 'Treebeard';
const END_RECORD_BYTES = 22;

function isOurs(bytes: Uint8Array): boolean {
  const comment = bytes.subarray(-END_RECORD_BYTES - OUR_COMMENT.length, -END_RECORD_BYTES);
  return new TextDecoder().decode(comment) === OUR_COMMENT;
}

/** Inflates nothing. The sizes are binding, since fflate fills no more than an entry declares. */
export function listEntries(bytes: Uint8Array): string[] {
  const entries: UnzipFileInfo[] = [];
  try {
    unzipSync(bytes, { filter: (entry) => entries.push(entry) < 0 });
  } catch {
    throw damaged();
  }
  const unpacked = sumOf(entries, ({ originalSize }) => originalSize);
  checkSize(unpacked, 'unpacked', (isOurs(bytes) ? OWN_LIMITS : LIMITS).bytes);
  return entries.map(({ name }) => name);
}

export function unpack(bytes: Uint8Array, isWanted: (name: string) => boolean): Promise<Unzipped> {
  return new Promise<Unzipped>((resolve, reject) => {
    unzip(bytes, { filter: ({ name }) => isWanted(name) }, (error, files) =>
      error ? reject(error) : resolve(files),
    );
  }).catch(() => Promise.reject(damaged()));
}

/** Few enough to deflate within a frame. */
const CHARACTERS_AT_ONCE = 2 ** 15;
/** Making a blob copies its bytes, so that too is done a little at a time. */
const PARTS_PER_BLOB = 64;
/** A table of 2 ** (12 + mem) places. The usual 2 ** 20 outgrows the processor's cache. */
const DEFLATING = { level: 2, mem: 4 } as const;

const encoder = new TextEncoder();

/** A file whose text is deflated as it comes, also while it waits for its turn in the archive. */
export class ZipEntry {
  readonly #file: ZipDeflate;
  readonly #waiting: Uint8Array<ArrayBuffer>[] = [];
  #pending: string;

  constructor(path: string, text: string) {
    this.#file = Object.assign(new ZipDeflate(path, DEFLATING), { comment: OUR_COMMENT });
    this.#file.ondata = (_, part): void => void this.#waiting.push(part);
    this.#pending = text;
  }

  write(text: string): void {
    this.#pending += text;
    if (this.#pending.length < CHARACTERS_AT_ONCE) return;
    this.#file.push(encoder.encode(this.#pending));
    this.#pending = '';
  }

  *join(zip: Zip): Steps {
    zip.add(this.#file);
    for (const part of this.#waiting.splice(0)) {
      this.#file.ondata(null, part, false);
      yield;
    }
  }

  end(): void {
    this.#file.push(encoder.encode(this.#pending), true);
  }
}

/** Takes one file after another, a little at a time, so that the caller can yield in between. */
export class ZipWriter {
  readonly #blobs: Blob[] = [];
  readonly #parts: Uint8Array<ArrayBuffer>[] = [];
  readonly #zip = new Zip((error, part) => {
    if (error) throw error;
    this.#parts.push(part as Uint8Array<ArrayBuffer>);
    if (this.#parts.length === PARTS_PER_BLOB) this.#blobs.push(new Blob(this.#parts.splice(0)));
  });
  #entry: ZipEntry | undefined;

  startFile(path: string, text: string): void {
    runAtOnce(this.continueFile(new ZipEntry(path, text)));
  }

  /** For a file that was begun beside the others. */
  *continueFile(entry: ZipEntry): Steps {
    this.#entry?.end();
    this.#entry = entry;
    yield* entry.join(this.#zip);
  }

  write(text: string): void {
    this.#entry?.write(text);
  }

  toBlob(type: string): Blob {
    this.#entry?.end();
    this.#zip.end();
    return new Blob([...this.#blobs, ...this.#parts], { type });
  }
}
