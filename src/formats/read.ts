import type { ProjectInfo } from '../tree/node';
import { DEFAULT_PROJECT, projectOf } from '../tree/tree';
import { admit } from './admit';
import type { ImportChoices } from './budget/reading';
import { newItem, planFromItems } from './build-tree';
import { decode, decodeText, withUnixLineEnds } from './decode';
import { readIndentedText } from './indented-text';
import { readJson, readParsed } from './json/read-json';
import defer * as jsonLines from './json/read-lines';
import { readMarkdown } from './markdown/read-markdown';
import { checkSize, FileError, type PlanFile } from './plan-file';
import defer * as xer from './schedule/read-xer';
import { firstRows, guessDelimiter, parseCsv } from './table/csv';
import { headerScore } from './table/header';
import { isFilled, type Sheet } from './table/sheet';
import { readXml } from './xml/read-xml';

export type LineFormat = 'markdown' | 'table' | 'indented';

export interface ReadOptions {
  /** The project that the file's rows will join. Plain numbers take its currency. */
  readonly base?: ProjectInfo;
  /** What the user said in the import preview. */
  readonly choices?: ImportChoices;
  /** The file becomes a project. JSON and budgets then mark each row, which spares a copy of it. */
  readonly marksRows?: boolean;
}

type Options = ReadOptions & { readonly base: ProjectInfo };

const SAMPLE_LENGTH = 20_000;
const LIST_LINE = /^(?:[-*+]|\d+[.)])(?: |$)/;

function hasKnownHeaders(text: string): boolean {
  const rows = firstRows(text, guessDelimiter(text)).slice(0, 10);
  return rows.some((row) => headerScore(row) >= Math.max(2, row.filter(isFilled).length / 2));
}

/** For text whose file name says nothing, and for pastes. */
export function detectLineFormat(text: string): LineFormat {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const lines = sample.split('\n').filter((line) => line.trim() !== '');
  const withCells = lines.filter((line) =>
    line
      .trim()
      .replace(/^(?:[-*+•]|\d+[.)])\t/, '')
      .includes('\t'),
  );
  if (withCells.length > 0 && withCells.length >= lines.length / 3) return 'table';
  const unindented = lines.filter((line) => !/^\s|^\[\^/.test(line)).slice(0, 100);
  const isList = unindented.length > 0 && unindented.every((line) => LIST_LINE.test(line));
  if (isList || /^#{1,6} |^={3,}$/m.test(sample)) return 'markdown';
  return hasKnownHeaders(sample) ? 'table' : 'indented';
}

const looksLikeJson = (start: string): boolean =>
  /^(?:\{\s*["}]|\[\s*(?:[{"]|\[\s*[[{"\d]|\]\s*$|-?[\d.]+\s*,))/.test(start);

const looksLikeXml = (start: string): boolean =>
  /^<(?:\?xml|!doctype|(?:opml|map|html|svg|rss)[\s>])/i.test(
    start.replace(/^<!--[\s\S]*?-->\s*/, ''),
  );

/** For a file picker. */
export const READABLE_EXTENSIONS =
  '.json,.treelisty,.opml,.xml,.mm,.md,.markdown,.txt,.csv,.tsv,.xlsx,.xer,.mpp';

const WHAT_OPENS =
  'Open TreeListy JSON, OPML, FreeMind, Markdown, indented text, CSV, xlsx, MS Project XML or XER.';
const SAVE_MPP_AS_XML =
  'The file is in MS Project’s own format, which cannot be read here. In Project, choose File › Save As, pick “XML Format (*.xml)”, and open that file.';
const LINE_FORMATS = new Map<string, LineFormat>([
  ['md', 'markdown'],
  ['markdown', 'markdown'],
  ['csv', 'table'],
  ['tsv', 'table'],
]);
/** Files that must have the form their name promises. */
const PROMISED = new Map(
  Object.entries({ opml: 'OPML', mm: 'a FreeMind map', xml: 'XML', xlsx: 'an Excel workbook' }),
);
const OTHER_KINDS = /^(pdf|docx?|pptx?|png|jpe?g|gif|webp|zip|exe|[cm]?js|tsx?|css|py|html?)$/;

async function readSheets(
  sheets: readonly Sheet[],
  title: string | undefined,
  options: Options,
): Promise<PlanFile> {
  const { readTables } = await import('./budget/read-tables');
  return readTables(sheets, { ...options, title });
}

async function readLines(
  text: string,
  format: LineFormat,
  fileTitle: string | undefined,
  options: Options,
): Promise<PlanFile> {
  const project = options.base;
  if (format === 'markdown') return readMarkdown(text, fileTitle, project);
  if (format === 'indented') return readIndentedText(text, fileTitle ?? '', project);
  const isCopiedCells = fileTitle === undefined && text.includes('\t');
  return readSheets([await parseCsv(text, isCopiedCells ? '\t' : undefined)], fileTitle, options);
}

function readText(
  whole: string,
  title: string,
  extension: string,
  options: Options,
): Promise<PlanFile> {
  const trimmed = whole.trimStart();
  const start = trimmed.slice(0, 2_000);
  if (start === '') throw new FileError('The file is empty.');
  if (looksLikeXml(start)) return readXml(withUnixLineEnds(trimmed), title, options.base.currency);
  if (looksLikeJson(start) || extension === 'json' || extension === 'treelisty')
    return readJson(trimmed, options.marksRows);
  const promised = PROMISED.get(extension);
  if (promised && promised !== PROMISED.get('xlsx') && start.startsWith('<')) {
    return readXml(withUnixLineEnds(trimmed), title, options.base.currency);
  }
  if (OTHER_KINDS.test(extension))
    throw new FileError(`A .${extension} file is not a plan. ${WHAT_OPENS}`);
  const text = withUnixLineEnds(whole);
  const format = LINE_FORMATS.get(extension) ?? detectLineFormat(text);
  if (promised && format !== 'table') {
    throw new FileError(`The file is damaged or misnamed: it is not ${promised}.`);
  }
  // A Markdown file of bare lines is a list, not one paragraph.
  const isBare =
    format === 'markdown' && !/^\s*(?:#{1,6}|[-*+•]|\d+[.)])(?:\s|$)|^[=-]{2,}$/m.test(text);
  return readLines(text, isBare ? 'indented' : format, title, options);
}

async function readArchive(
  bytes: Uint8Array<ArrayBuffer>,
  title: string,
  warnings: string[],
  options: Options,
): Promise<PlanFile> {
  const { listEntries, unpack } = await import('./zip');
  const names = listEntries(bytes);
  if (names.includes('xl/workbook.xml')) {
    const workbook = await import('./table/xlsx');
    const readIn = async (market: string): Promise<PlanFile> =>
      readSheets(await workbook.readSheets(bytes, market), title, options);
    const read = await readIn(options.base.currency);
    // Only now is it known whose dollar a format's bare "$" is.
    const stated = read.report?.readings[0]?.statedCurrency;
    const isSettled = stated === options.base.currency || stated === projectOf(read.tree).currency;
    return stated && !isSettled ? readIn(stated) : read;
  }
  const plan = names.find((name) => /(^|\/)tree\.json$/.test(name));
  const packed = plan && (await unpack(bytes, (name) => name === plan))[plan];
  if (packed) return readJson(decodeText(packed, warnings));
  throw new FileError(
    `The file is not a plan: it is an archive with neither a tree.json nor an Excel workbook. ${WHAT_OPENS}`,
  );
}

const startOf = (bytes: Uint8Array, length: number): string =>
  decode(bytes.subarray(0, length), 'windows-1252');

function isXer(bytes: Uint8Array, extension: string): boolean {
  return extension === 'xer' || /^(?:ï»¿)?ERMHDR\t/.test(startOf(bytes, 10));
}

/** Unless it is XML under the wrong name. */
function isMpp(bytes: Uint8Array, extension: string): boolean {
  return /^mp[ptx]$/.test(extension) && !startOf(bytes, 4).includes('<');
}

async function bytesOf(file: File): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new FileError('The file cannot be read. It may be a folder, or have been moved.');
  }
}

/** Frees the bytes at once. Left to the collector, they would set it going while the plan is read. */
function takeText(bytes: Uint8Array<ArrayBuffer>, warnings: string[], encoding?: string): string {
  const text = decodeText(bytes, warnings, encoding);
  // Node 20 lacks it.
  (bytes.buffer as { transfer?(length: number): unknown }).transfer?.(0);
  return text;
}

/** Goes by the content first and the extension second. Rejects with a message for the user. */
export async function readPlanFile(file: File, given: ReadOptions = {}): Promise<PlanFile> {
  const options = { ...given, base: given.base ?? DEFAULT_PROJECT };
  if ((await admit(file)) === 'by lines') return readParsed(await jsonLines.parseLines(file));
  const bytes = await bytesOf(file);
  const [suffix = '', extension = ''] = /\.(\w+)$/.exec(file.name.toLowerCase()) ?? [];
  const title = file.name.slice(0, file.name.length - suffix.length) || 'Untitled';
  const warnings: string[] = [];
  if (isXer(bytes, extension)) return xer.readXer(bytes, title, given.choices?.encoding);
  if (isMpp(bytes, extension)) throw new FileError(SAVE_MPP_AS_XML);
  const isArchive = bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 0) < 8;
  const plan = isArchive
    ? await readArchive(bytes, title, warnings, options)
    : await readText(takeText(bytes, warnings, given.choices?.encoding), title, extension, options);
  return { ...plan, warnings: [...warnings, ...plan.warnings] };
}

/** Reads indented text, Markdown or spreadsheet rows. The root's children are what was pasted. */
export async function readPastedText(pasted: string, project: ProjectInfo): Promise<PlanFile> {
  checkSize(pasted.length);
  const text = withUnixLineEnds(pasted);
  if (text.trim() === '') return planFromItems(newItem(), project, []);
  return readLines(text, detectLineFormat(text), undefined, { base: project });
}
