// Cells on which a careless pattern takes time by the square of their length.
import { periodsOf } from '../src/formats/budget/periods';
import { scaleInTitle } from '../src/formats/budget/scale';
import { readPlanFile } from '../src/formats/read';
import { readDuration } from '../src/text/durations';
import type { Row, Suite } from './suite';

const LENGTH = 100_000;
/** Each takes over 10 seconds where its pattern is quadratic. */
const MOST_MS = 500;

const long = (piece: string): string => piece.repeat(LENGTH / piece.length);

const sheetHeaded = (header: string): Promise<unknown> =>
  readPlanFile(
    new File(
      [
        `Task,Duration,Start,${header}\nDig,2 days,2027-01-04,2027-01-05\nFill,1 day,2027-01-06,2027-01-06`,
      ],
      'tasks.csv',
    ),
  );

const CASES: Readonly<Record<string, () => unknown>> = {
  'a period’s header of open brackets': () => periodsOf([long('(')]),
  'a title of open brackets': () => scaleInTitle(long('[')),
  'a header of currency signs': () => sheetHeaded(`${long('$')}!`),
  'a header of spaces': () => sheetHeaded(`a${long(' ')}b`),
  'a duration of digits': () => readDuration(`${long('1')}x`),
};

export const longCells: Suite = {
  name: 'cells',
  needs: [],
  async run(): Promise<Row[]> {
    // The readers' code is unpacked and compiled on first use.
    await sheetHeaded('Finish');
    const rows: Row[] = [];
    for (const [cell, read] of Object.entries(CASES)) {
      const start = performance.now();
      await read();
      const value = performance.now() - start;
      rows.push({ work: `100,000 characters: ${cell}`, value, unit: 'ms', atMost: MOST_MS });
    }
    return rows;
  },
};
