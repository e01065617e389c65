import Papa from 'papaparse';
import { runSliced, type Steps } from '../../common/steps';
import { checkNodeCount, FileError } from '../plan-file';
import { eachInSlices, TextFile } from '../slices';
import { headerScore } from './header';
import { isFilled, type Sheet } from './sheet';

export type TableCell = string | number | boolean | null | undefined;

const DELIMITERS = ['\t', ';', ',', '|'];
const CHUNK_LENGTH = 2 ** 17;
/** Text that a spreadsheet would run, with any apostrophes that already guard it. */
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@])/;
const FEW_ROWS = 40;

const guard = (text: string): string => (FORMULA.test(text) ? `'${text}` : text);
const unguard = (text: string): string =>
  text.startsWith("'") && FORMULA.test(text) ? text.slice(1) : text;

export function firstRows(text: string, delimiter: string): string[][] {
  const config = { delimiter, newline: '\n', preview: FEW_ROWS, skipEmptyLines: 'greedy' } as const;
  return Papa.parse<string[]>(text.slice(0, CHUNK_LENGTH), config).data;
}

/** By known headers first, since a title or decimal commas mislead a count of separators. */
export function guessDelimiter(text: string): string {
  const scores = DELIMITERS.map((delimiter) => {
    const rows = firstRows(text, delimiter).filter((row) => row.length > 1);
    const alike = rows.map(({ length }) => rows.filter((row) => row.length === length).length);
    return Math.max(0, ...rows.map(headerScore)) * FEW_ROWS + Math.max(0, ...alike);
  });
  const best = Math.max(...scores);
  const firstLine = text.trimStart().split('\n', 1)[0] ?? '';
  const isOneColumn = headerScore([firstLine]) > 0 && best <= FEW_ROWS;
  const delimiter = DELIMITERS[scores.indexOf(best)] ?? ',';
  return best === 0 || (isOneColumn && !firstLine.includes(delimiter)) ? '\t' : delimiter;
}

/** Gives the number of the first row whose quotation marks do not pair up, if there is one. */
function* parseRows(
  text: string,
  config: Papa.ParseConfig,
  keepBlankRows: boolean,
): Steps<Pick<Sheet, 'rows' | 'rowNumbers'> | number> {
  const rows: string[][] = [];
  const rowNumbers: number[] = [];
  let start = 0;
  let length = CHUNK_LENGTH;
  let rowsSeen = 0;
  while (start < text.length) {
    const isLast = start + length >= text.length;
    const end = isLast ? text.length : text.lastIndexOf('\n', start + length) + 1;
    const parser = new Papa.Parser({ ...config, newline: '\n' });
    const result: Papa.ParseResult<string[]> = parser.parse(text.slice(start, end), 0, !isLast);
    const [error] = result.errors;
    if (error) return rowsSeen + (error.row ?? 0) + 1;
    for (const row of result.data) {
      rowsSeen++;
      if (!keepBlankRows && !row.some(isFilled)) continue;
      rows.push(row.map(unguard));
      rowNumbers.push(rowsSeen);
    }
    checkNodeCount(rows.length - FEW_ROWS);
    if (isLast) break;
    length = result.meta.cursor === 0 ? length * 2 : CHUNK_LENGTH;
    start += result.meta.cursor;
    yield;
  }
  return { rows, rowNumbers };
}

export const parseCsv = (...given: Parameters<typeof csvInSteps>): Promise<Sheet> =>
  runSliced(csvInSteps(...given));

export function* csvInSteps(
  whole: string,
  knownDelimiter?: string,
  { keepBlankRows = false }: { keepBlankRows?: boolean } = {},
): Steps<Sheet> {
  const [hint = '', stated] = /^"?sep=(.)"?\n/i.exec(whole) ?? [];
  // A table copied from a chat comes inside a code fence.
  const text = whole.slice(hint.length).replace(/^\s*```\w*\n([\s\S]*\n)```\s*$/, '$1');
  const delimiter = stated ?? knownDelimiter ?? guessDelimiter(text);
  let rows = yield* parseRows(text, { delimiter }, keepBlankRows);
  // Tab-separated text often has no quoting at all.
  if (typeof rows === 'number' && delimiter === '\t') {
    rows = yield* parseRows(text, { delimiter, fastMode: true }, keepBlankRows);
  }
  if (typeof rows !== 'number') return { ...rows, delimiter };
  throw new FileError(
    `The file is damaged or cut short: a quotation mark in row ${rows} is not closed where its cell ends.`,
  );
}

/** The byte order mark makes Excel read it as UTF-8. */
export async function writeCsv(rows: readonly (readonly TableCell[])[]): Promise<Blob> {
  const file = new TextFile();
  file.write('\ufeff');
  await eachInSlices(rows, (row) => {
    const cells = row.map((cell) => (typeof cell === 'string' ? guard(cell) : cell));
    const quotes = (cell: unknown): boolean => typeof cell === 'string' && /[;\t]/.test(cell);
    file.write(`${Papa.unparse([cells], { quotes })}\r\n`);
  });
  return file.toBlob('text/csv');
}
