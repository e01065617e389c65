import type { Steps } from '../../common/steps';
import { PATHS } from '../table/xlsx-parts';
import { ZipEntry, type ZipWriter } from '../zip';
import { escapeText, MAIN_NAMESPACE, XML_START } from './xml';

/** Units, currencies and the like recur. A longer list would cost more than it saves. */
const MOST_REMEMBERED = 20_000;
const KEY_BITS = 2 ** 30 - 1;

/** Chromium enters every text that a map is asked for in a table, which each collection then walks. */
function keyOf(text: string): number {
  let key = 0;
  for (let at = 0; at < text.length; at++) {
    key = (Math.imul(key, 131) + text.charCodeAt(at)) & KEY_BITS;
  }
  return key;
}

/** Numbers the texts of a workbook's cells, and deflates them as they come, so that few are held. */
export class SharedTexts {
  readonly #file = new ZipEntry(PATHS.texts, `${XML_START}<sst xmlns="${MAIN_NAMESPACE}">`);
  readonly #remembered = new Map<number, { readonly text: string; readonly number: number }>();
  #count = 0;

  numberOf(text: string): number {
    const key = keyOf(text);
    const known = this.#remembered.get(key);
    if (known?.text === text) return known.number;
    const number = this.#count++;
    if (this.#remembered.size < MOST_REMEMBERED) this.#remembered.set(key, { text, number });
    this.#file.write(`<si><t xml:space="preserve">${escapeText(text)}</t></si>`);
    return number;
  }

  *addTo(zip: ZipWriter): Steps {
    yield* zip.continueFile(this.#file);
    zip.write('</sst>');
  }
}
