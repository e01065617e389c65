import { type UnzipFileInfo, type Unzipped, unzip, unzipSync, Zip, ZipDeflate } from 'fflate';
import { sumOf } from '../common/numbers';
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

/** Deflates text as it comes, one file after another, so that the caller can yield in between. */
export class ZipWriter {
  readonly #blobs: Blob[] = [];
  readonly #parts: Uint8Array<ArrayBuffer>[] = [];
  readonly #zip = new Zip((error, part) => {
    if (error) throw error;
    this.#parts.push(part as Uint8Array<ArrayBuffer>);
    if (this.#parts.length === PARTS_PER_BLOB) this.#blobs.push(new Blob(this.#parts.splice(0)));
  });
  #file: ZipDeflate | undefined;
  #pending = '';

  startFile(path: string, text: string): void {
    this.#deflate({ isLast: true });
    this.#file = Object.assign(new ZipDeflate(path, { level: 2 }), { comment: OUR_COMMENT });
    this.#zip.add(this.#file);
    this.write(text);
  }

  write(text: string): void {
    this.#pending += text;
    if (this.#pending.length >= CHARACTERS_AT_ONCE) this.#deflate({ isLast: false });
  }

  toBlob(type: string): Blob {
    this.#deflate({ isLast: true });
    this.#zip.end();
    return new Blob([...this.#blobs, ...this.#parts], { type });
  }

  #deflate({ isLast }: { isLast: boolean }): void {
    this.#file?.push(new TextEncoder().encode(this.#pending), isLast);
    this.#pending = '';
  }
}
