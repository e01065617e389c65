/** Columns count from 0, and rows from 1 as in the file. */
export interface Address {
  readonly column: number;
  readonly row: number;
}

export const SHEET_SIZE = { columns: 16_384, rows: 1_048_576 } as const;

export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

const ZERO = '0'.charCodeAt(0);
const NINE = '9'.charCodeAt(0);

/** The low five bits are a letter's place in the alphabet, in either case. */
const withLetter = (number: number, code: number): number => number * 26 + (code & 31);

export function columnIndex(letters: string): number {
  let number = 0;
  for (let at = 0; at < letters.length; at++) number = withLetter(number, letters.charCodeAt(at));
  return number - 1;
}

export function parseAddress(text: string | undefined): Address | undefined {
  if (text === undefined || !/^\$?[A-Z]{1,3}\$?\d{1,7}$/i.test(text)) return undefined;
  // Without the pattern's groups, which cost more than the rest of a cell.
  let column = 0;
  let row = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > NINE) column = withLetter(column, code);
    else if (code >= ZERO) row = row * 10 + code - ZERO;
  }
  return { column: column - 1, row };
}

/** The corners of "A1:C4", or of a single cell. */
export function parseRange(text: string | undefined): [Address, Address] | undefined {
  const [first, last = first] = (text ?? '').split(':').map(parseAddress);
  return first && last ? [first, last] : undefined;
}
