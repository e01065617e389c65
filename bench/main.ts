import { existsSync } from 'node:fs';
import { launchChromium } from '../test/support/chromium';
import { sharedPath } from '../test/support/shared-path';
import { baselines } from './baselines';
import { bulk } from './bulk';
import { canvas } from './canvas';
import { copies } from './copies';
import { duplicates } from './duplicates';
import { editor } from './editor';
import { estimate } from './estimate';
import { forecast } from './forecast';
import { intent } from './intent';
import { longCells } from './long-cells';
import { pack } from './pack';
import { page } from './page';
import { quotes, research } from './research';
import { revisions } from './revisions';
import { schedule } from './schedule';
import { sheets } from './sheets';
import { space } from './space';
import { storage } from './storage';
import type { Row, Suite } from './suite';
import { table } from './table';
import { timeline } from './timeline';
import { longTexts, views } from './views';
import { workbook } from './workbook';

const SUITES: Suite[] = [
  intent,
  editor,
  bulk,
  estimate,
  schedule,
  forecast,
  table,
  views,
  longTexts,
  timeline,
  sheets,
  longCells,
  revisions,
  baselines,
  storage,
  copies,
  pack,
  workbook,
  canvas,
  duplicates,
  research,
  quotes,
  space,
  page,
];

const round = (value: number): string =>
  value.toLocaleString('en', { maximumFractionDigits: Math.abs(value) < 10 ? 2 : 1 });

function meetsTarget({ value, atMost, atLeast }: Row): boolean {
  return value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
}

function describeTarget(row: Row): string {
  const verdict = meetsTarget(row) ? 'met' : 'MISSED';
  if (row.atMost !== undefined) return `≤ ${round(row.atMost)} ${verdict}`;
  if (row.atLeast !== undefined) return `≥ ${round(row.atLeast)} ${verdict}`;
  return '';
}

function print(row: Row): void {
  const measured = `${round(row.value)} ${row.unit}`.padStart(14);
  const target = describeTarget(row).padEnd(18);
  console.log(`  ${row.work.padEnd(58)}${measured}  ${target}${row.note ?? ''}`.trimEnd());
}

const wanted = process.argv.slice(2);
const unknown = wanted.filter((name) => !SUITES.some((suite) => suite.name === name));
if (unknown.length > 0) {
  console.error(`No suite "${unknown[0]}". Choose from: ${SUITES.map(({ name }) => name)}`);
  process.exit(2);
}

const browser = await launchChromium(['--enable-precise-memory-info', '--js-flags=--expose-gc']);
try {
  for (const suite of SUITES.filter(({ name }) => wanted.length === 0 || wanted.includes(name))) {
    console.log(`\n${suite.name}`);
    const missing = suite.needs.find((path) => !existsSync(sharedPath(path)));
    if (missing) {
      console.log(`  skipped: the outside data ../shared/${missing} is absent`);
      continue;
    }
    const rows = await suite.run(browser);
    rows.forEach(print);
    if (!rows.every(meetsTarget)) process.exitCode = 1;
  }
} finally {
  await browser.close();
}
