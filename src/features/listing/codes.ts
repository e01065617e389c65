import { sumOf } from '../../common/numbers';
import { fold } from '../../text/fold';
import { foldSigns } from '../../text/patterns';

/** What pins an item down. Barcodes have passed their check digit. */
export interface Codes {
  readonly upc?: string;
  readonly ean?: string;
  readonly asin?: string;
  readonly mpn?: string;
  readonly ebayItemId?: string;
}

/** Whole, or grouped as under the bars: "0 36000 29145 2" and "4 006381 333931". */
const BARCODE = /(?<!\d)(\d{12,14}|\d[ -]\d{5}[ -]\d{5}[ -]\d|\d[ -]\d{6}[ -]\d{6})(?!\d)/g;
/** One in ten numbers passes a check digit, so a short one needs its name. */
const SHORT_EAN = /\bEAN(?:-?8)?\W{0,3}(\d{8})(?!\d)/i;
const ASIN = /\bB0[A-Z\d]{8}\b/;
const MPN = /\b(?:MPN|P\/N|part (?:number|no\b\.?))[\s:#]*((?=[\w./-]{0,30}\d)[\w./-]{2,30}\w)/i;
const EBAY_ITEM = /(?:\/itm\/(?:[\w-]{1,120}\/)?|\bitem (?:number|id|no\b\.?)[\s:#]*)(\d{12})\b/i;
const SERIAL = /\b(?:S\/?N|serial(?: number| no\b\.?)?)[\s:#]*\d+/gi;

function hasCheckDigit(code: string): boolean {
  if (!/^(\d{8}|\d{12,14})$/.test(code) || /^0+$/.test(code)) return false;
  const weighted = [...code].reverse().map((digit, index) => Number(digit) * (index % 2 ? 3 : 1));
  return sumOf(weighted, Number) % 10 === 0;
}

/** Zeros in front make a UPC into an EAN of the same product. */
const asGtin = (code: string): string => code.padStart(14, '0');

function barcodesIn(text: string): string[] {
  const rest = foldSigns(text).replace(EBAY_ITEM, ' ').replace(SERIAL, ' ');
  const codes = [...rest.matchAll(BARCODE)].map(([code]) => code.replace(/\D/g, ''));
  return [...codes, SHORT_EAN.exec(rest)?.[1] ?? ''].filter(hasCheckDigit);
}

export function findCodes(text: string): Codes {
  const barcodes = barcodesIn(text).map((code) => code.replace(/^0+(?=\d{12})/, ''));
  const found = {
    upc: barcodes.find(({ length }) => length === 12),
    ean: barcodes.find(({ length }) => length === 13 || length === 8),
    asin: ASIN.exec(text)?.[0],
    mpn: MPN.exec(text)?.[1],
    ebayItemId: EBAY_ITEM.exec(text)?.[1],
  };
  return Object.fromEntries(Object.entries(found).filter(([, code]) => code));
}

export function holdsBarcode(text: string, { upc, ean }: Codes): boolean {
  const ours = [upc, ean].flatMap((code) => (code ? [asGtin(code)] : []));
  return barcodesIn(text).some((code) => ours.includes(asGtin(code)));
}

/** Runs of letters and runs of digits. Scripts without spaces give one for each character. */
const PIECE = /\d+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{sc=Latin}]+|\p{L}+/gu;
const WORD_PART = /[a-z\d]/;

const plain = (written: string): string => fold(foldSigns(written));

/** Matches a name however it is spaced or hyphenated, and never inside a longer one. */
function patternOf(name: string): string | undefined {
  const pieces = name.match(PIECE);
  if (!pieces) return undefined;
  const spelled = pieces.join(String.raw`[^\p{L}\d]{0,3}`);
  const before = WORD_PART.test(pieces[0]) ? `(?<!${WORD_PART.source})` : '';
  const after = WORD_PART.test(pieces.at(-1) ?? '') ? `(?!${WORD_PART.source})` : '';
  return before + spelled + after;
}

/** Whether a text names this: "87-V" is "87V", but neither "187V" nor "87VX" is. */
export function holdsName(text: string, name: string | undefined): boolean {
  const pattern = patternOf(plain(name ?? ''));
  return pattern !== undefined && new RegExp(pattern, 'u').test(plain(text));
}

/** In one pass and the longest first, so that no new name is itself replaced. */
export function withNamesReplaced(
  text: string,
  names: readonly { from: string; to: string }[],
): string {
  const ordered = names
    .filter(({ from }) => patternOf(from))
    .sort((a, b) => b.from.length - a.from.length);
  if (ordered.length === 0) return text;
  const patterns = ordered.map(({ from }) => `(${patternOf(from.toLowerCase())})`);
  const replaced = text.replace(new RegExp(patterns.join('|'), 'giu'), (found, ...groups) => {
    return ordered[groups.findIndex((group) => group !== undefined)]?.to ?? found;
  });
  return replaced.replace(/ {2,}/g, ' ').trim();
}
