// Reads the clipboard's text as a block of cells, with each cell in its place.

import { setRefusal } from '../../app/fields/field-edit';
import { type Property, type Reading, readText } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import type { Steps } from '../../common/steps';
import { clip, counted } from '../../common/text';
import { type ReadingOptions, refusal } from '../../fields/kind';
import { kindOf } from '../../fields/values';
import { withUnixLineEnds } from '../../formats/decode';
import { checkSize } from '../../formats/plan-file';
import { csvInSteps } from '../../formats/table/csv';
import { isFigure, type Row, sampleOf, textOf } from '../../formats/table/sheet';
import { guessDayFirst } from '../../text/dates';
import { guessDecimal } from '../../text/numbers';
import type { NodeId, ProjectInfo } from '../../tree/node';
import { projectOf } from '../../tree/tree';

export interface PastedCell {
  readonly property: Property;
  readonly text: string;
  readonly reading: Reading;
}

export interface PlacedCell extends PastedCell {
  readonly id: NodeId;
}

const ROWS_A_STEP = 32;
const MOST_REFUSALS_KEPT = 500;
/** With fewer, "Chairs, 12" would be a name and a cost. */
const LEAST_BETWEEN_COMMAS = 3;

/**
 * Commas are as often part of a name or an amount. They divide cells only if every line has as
 * many, and a figure then lands in a column that takes it. On a field, every cell must fit.
 */
function splitAtCommas(project: Project, text: string, properties: readonly Property[]): Row[] {
  const comma = ['; ', ';', ', ', ','].find((sign) => text.includes(sign)) ?? ',';
  const rows = text.split('\n').map((line) => line.split(comma));
  const [first = []] = rows;
  const isEven = rows.every((row) => row.length === first.length || row.join('') === '');
  if (!isEven || first.length < LEAST_BETWEEN_COMMAS || text.includes('"')) return [];
  const info = projectOf(project.tree);
  const cells = properties.slice(0, first.length).map((property, at) => {
    const cell = textOf(first[at]);
    const fits = 'value' in readText(cell, property, info);
    return { fits, isTelling: fits && !kindOf(property).isProse && isFigure(cell) };
  });
  const isPlausible = properties[0]?.part === 'name' || cells.every(({ fits }) => fits);
  const cutsNumber = comma === ',' && /(?:^|[\s\p{Sc}])\d{1,3},\d{3}\b/u.test(text);
  return isPlausible && !cutsNumber && cells.some(({ isTelling }) => isTelling) ? rows : [];
}

/** A cell that a spreadsheet has quoted, or else one that only starts with a mark, such as a ditto. */
const OPENS_WITH_QUOTE = /(?<![^\t\n])(?:"(?![\t\n])[^"]*(?:""[^"]*)*"(?![^\t\n])|("[^\t\n]*))/g;

const withQuotesPaired = (text: string): string =>
  text.replace(OPENS_WITH_QUOTE, (cell, literal) =>
    literal ? `"${cell.replaceAll('"', '""')}"` : cell,
  );

/** Blank lines are rows too. Only the line end that a spreadsheet puts after the last is none. */
export function* parseBlock(
  project: Project,
  pasted: string,
  properties: readonly Property[],
): Steps<readonly Row[]> {
  checkSize(pasted.length);
  const text = withUnixLineEnds(pasted).replace(/\n$/, '');
  const byCommas = text.includes('\t') ? [] : splitAtCommas(project, text, properties);
  if (byCommas.length > 0) return byCommas;
  const { rows } = yield* csvInSteps(withQuotesPaired(text), '\t', { keepBlankRows: true });
  return rows.length > 0 ? rows : [['']];
}

/** 13/04/2027 tells how to read 03/04/2027 in the same column, and 3,5 how to read 1.250. */
function conventionsOf(block: readonly Row[], at: number, of: Property): Partial<ReadingOptions> {
  const { stored } = kindOf(of);
  const texts = sampleOf(block, at).map(textOf);
  if (stored === 'numerals') return { decimal: guessDecimal(texts) };
  const dayFirst = stored === 'date' ? guessDayFirst(texts) : 'ambiguous';
  return dayFirst === 'ambiguous' ? {} : { dayFirst };
}

/** A total such as "$1,200 + €300" must not pass for its first part. */
function readCell(
  text: string,
  property: Property,
  options: ReadingOptions & ProjectInfo,
): Reading {
  const isSum =
    kindOf(property).rollsUp === 'amounts' && /\d.* \+ \D{0,5}\d/.test(text.slice(0, 200));
  if (isSum) return refusal(text, 'is several amounts. Give one.');
  return readText(text, property, options);
}

/** Reads each cell as a value of its column. */
export function* readBlock(
  project: Project,
  block: readonly Row[],
  properties: readonly Property[],
): Steps<PastedCell[][]> {
  const info = projectOf(project.tree);
  const columns = properties.map((property, at) => ({
    property,
    options: { ...info, ...conventionsOf(block, at, property) },
  }));
  const lines: PastedCell[][] = [];
  for (const row of block) {
    const cells = columns.slice(0, row.length).map(({ property, options }, at) => {
      const text = textOf(row[at]);
      return { property, text, reading: readCell(text, property, options) };
    });
    if (lines.push(cells) % ROWS_A_STEP === 0) yield;
  }
  return lines;
}

/** Leaves text that is no value waiting in its cell, and gives the sentence that says so. */
export function holdRefused(project: Project, cells: readonly PlacedCell[]): string | undefined {
  const refused = cells.flatMap((cell) =>
    'problem' in cell.reading ? { ...cell, problem: cell.reading.problem } : [],
  );
  for (const { id, property, text, problem } of refused.slice(0, MOST_REFUSALS_KEPT)) {
    setRefusal(project, id, property, { text, problem });
  }
  return refused[0] && `${counted(refused.length, 'cell')} not taken: ${refused[0].problem}`;
}

export function guessesIn(cells: readonly PastedCell[]): string | undefined {
  const guesses = cells.flatMap(({ reading }) => ('value' in reading && reading.guess) || []);
  const [first, ...others] = new Set(guesses);
  return others.length > 0 ? `${first} Check the ${others.length} more like it.` : first;
}

export function pastLastColumn(block: readonly Row[], columns: number): string | undefined {
  const [first, ...others] = block.flatMap((row) => row.slice(columns).map(textOf).filter(Boolean));
  if (first === undefined) return undefined;
  return `Left out past the last column: ${counted(others.length + 1, 'cell')}, from “${clip(first, 40)}”.`;
}

/** As spreadsheets expect a cell. */
export function quoted(text: string): string {
  return /^"|[\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
