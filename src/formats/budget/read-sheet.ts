import { clamp } from '../../common/numbers';
import type { Steps } from '../../common/steps';
import type { Decimal } from '../../text/numbers';
import { currencyIn } from '../table/column-reader';
import { findHeader } from '../table/header';
import { isFilled, type Sheet, textOf } from '../table/sheet';
import { standingOf } from './attempts';
import { currencySaid } from './currency-said';
import { decimalsOf, Figures, isEitherWay } from './figures';
import { ledgerOf } from './ledger';
import { addsUp, type KnownSheet, type SheetChoices, type SheetReading } from './reading';
import { scaleIn, scaleInTitle } from './scale';
import { type Finding, findRows, search } from './search';
import { sectionsIn } from './sections';
import { sourceOf } from './source-roles';
import { currencyOfColumn } from './sources';
import { Effort } from './sums';
import { panelsOf, type Table, tableIn } from './table';
import { columnNamed } from './verdict';
import { hintsIn, sideOf } from './words';

export interface SheetContext {
  /** The file's name. A paste has none, and has a header less often. */
  readonly title: string | undefined;
  /** Of amounts that name none. */
  readonly currency: string;
}

const MOST_PANELS = 6;

const tableOf = ({ attempt }: Finding): Table => attempt.facts.table;

function headerOf(finding: Finding): string | undefined {
  const { costs, price = 0 } = sourceOf(finding.roles);
  return tableOf(finding).headers[costs[0] ?? price];
}

function isIncome(finding: Finding): boolean {
  const { sheet, columns, header, start } = tableOf(finding);
  const rows = [header - 1, header, start, finding.attempt.stated?.row ?? -1];
  const sides = rows.flatMap((row) =>
    columns.map((column) => sideOf(textOf(sheet.rows[row]?.[column]))),
  );
  return sides.find(Boolean) === 'income';
}

/** Whether most of a short table's amounts are sums in a longer one. */
function summarises({ attempt: short }: Finding, { attempt: long }: Finding): boolean {
  const { rows, values } = short.amounts;
  if (short.lineCount * 2 > long.lineCount || rows.length > 100) return false;
  return (
    rows.filter((row) => long.amounts.values.includes(values[row] ?? 0)).length > rows.length * 0.7
  );
}

/** Of tables side by side, the one with the costs. */
function bestPanel(findings: readonly Finding[]): Finding {
  const worth = (one: Finding): number =>
    one.score +
    Math.log2(one.attempt.lineCount + 1) * 3 -
    (isIncome(one) || findings.some((other) => summarises(one, other)) ? 15 : 0);
  const [best, ...others] = findings.toSorted((a, b) => worth(b) - worth(a)) as [
    Finding,
    ...Finding[],
  ];
  const isRival = (other: Finding): boolean =>
    other.attempt.lineCount > 1 &&
    !isIncome(other) &&
    !addsUp({ stated: other.attempt.stated, total: best.attempt.total }) &&
    Math.abs(other.attempt.total - best.attempt.total) > 0.01 &&
    !best.attempt.amounts.values.includes(other.attempt.total) &&
    (addsUp(best.attempt)
      ? Boolean(headerOf(best)) && headerOf(other) === headerOf(best)
      : Math.abs(other.attempt.total) > Math.abs(best.attempt.total) / 4);
  const rival = others.find(isRival);
  if (!rival) return best;
  const { costs, price = 0 } = sourceOf(rival.roles);
  const doubt = `the table beside this one, with ${columnNamed(tableOf(rival), costs[0] ?? price)}, is not counted`;
  return { ...best, doubts: [...best.doubts, doubt] };
}

function* findIn(
  sheet: KnownSheet,
  decimal: Decimal,
  context: SheetContext,
  choices: SheetChoices,
  effort: Effort,
): Steps<Finding> {
  const figures = yield* Figures.of(sheet.rows, decimal);
  const all = [...Array(figures.width).keys()];
  const header =
    choices.header ??
    sheet.header ??
    (context.title === undefined ? findHeader(sheet.rows, true) : undefined);
  const given = choices.roles ?? sheet.roles;
  if (given) {
    const roles = all.map((column) => given[column] ?? 'field');
    const columns = all.filter((column) => roles[column] !== 'ignored');
    return yield* findRows(yield* tableIn(sheet, figures, columns, header), roles, choices, effort);
  }
  const whole = yield* tableIn(sheet, figures, all, header);
  const panels = panelsOf(whole).slice(0, MOST_PANELS);
  const titles = sheet.rows
    .slice(0, clamp(whole.header, 0, 3))
    .flat()
    .map(textOf);
  const title = [context.title, sheet.name, ...titles].join(' ');
  const findings: Finding[] = [];
  for (const columns of panels) {
    const table = panels.length === 1 ? whole : yield* tableIn(sheet, figures, columns, header);
    findings.push(yield* search(table, title, choices, effort));
  }
  return bestPanel(findings);
}

/** The words above the table, cell by cell. */
function letterheadOf({ sheet, start, headerRows }: Table): string[] {
  return sheet.rows
    .slice(0, Math.min(start, 40))
    .filter((_, row) => !headerRows.has(row))
    .flatMap((cells) => cells.filter(isFilled).map(textOf));
}

function ambiguousCell(finding: Finding): string | undefined {
  const { sheet } = tableOf(finding);
  const { costs, price, quantities } = sourceOf(finding.roles);
  const columns = [...costs, price ?? -1, ...quantities];
  const cells = finding.attempt.amounts.rows
    .slice(0, 2_000)
    .flatMap((row) => columns.map((column) => sheet.rows[row]?.[column]));
  return cells.find(isEitherWay);
}

/** Where "1.250" can be read in two ways, the total may tell which is meant. */
function* withDecimal(
  sheet: Sheet,
  context: SheetContext,
  choices: SheetChoices,
  effort: Effort,
): Steps<Finding> {
  const [likely = '.', other] = choices.decimal ? [choices.decimal] : decimalsOf(sheet);
  const first = yield* findIn(sheet, likely, context, choices, effort);
  const cell = other && ambiguousCell(first);
  if (!other || !cell) return first;
  const second = yield* findIn(sheet, other, context, choices, effort);
  const [one, two] = [standingOf(first.attempt), standingOf(second.attempt)];
  // That another column adds up, whose figures read the same either way, says nothing of this one.
  if (one > 2 && !ambiguousCell(second)) return first;
  if (Math.max(one, two) > 2 && one !== two) return one > two ? first : second;
  const isThousands = !cell.includes(likely);
  const isContinental = sheet.delimiter === ';' || /\p{Sc}/u.test(cell);
  const isPlainly = /\d{3}\.\d|\.000/.test(cell) || (one > 2 && isContinental);
  if (isThousands && (likely === '.' || isPlainly)) return first;
  const doubt = `“${cell.trim()}” is ambiguous, and was read ${isThousands ? 'as over a thousand' : 'with three decimals'}`;
  return { ...first, doubts: [...first.doubts, doubt] };
}

/** What a sheet holds, by its own arithmetic and by what the user chose. */
export function* readSheet(
  sheet: Sheet,
  context: SheetContext,
  choices: SheetChoices = {},
): Steps<SheetReading> {
  const effort = new Effort();
  const finding = yield* withDecimal(sheet, context, choices, effort);
  const { attempt, roles, times } = finding;
  const table = tableOf(finding);
  const { figures, header, headerRows, start, headers } = table;
  const ledger = yield* ledgerOf(attempt, choices.kinds ?? {});
  const { kinds, sections } = yield* sectionsIn(attempt.facts, ledger, roles, choices.kinds ?? {});
  const { costs, price, fallbacks } = sourceOf(roles);
  const money = [...costs, ...(price === undefined ? [] : [price]), ...fallbacks];
  const letterhead = money.length > 0 ? letterheadOf(table) : [];
  const said = money.length > 0 ? currencySaid(attempt, letterhead, context.currency) : undefined;
  const rates = table.columns.filter((column) => {
    const header = headers[column] ?? '';
    return hintsIn(header).has('each') ? roles[column] === 'money' : /^\p{Sc} ?\//u.test(header);
  });
  const market = said?.currency ?? context.currency;
  const named =
    choices.currency ??
    [...money, ...rates].map((column) => currencyOfColumn(table, column, market)).find(Boolean) ??
    said?.currency;
  const isByFootnote = said?.isFootnote && named === market && !choices.currency;
  const ofHeader = scaleIn(headers[money[0] ?? -1] ?? '');
  const scaledTitle = ofHeader ? undefined : letterhead.find(scaleInTitle);
  const scale = choices.scale ?? ofHeader ?? scaleInTitle(scaledTitle ?? '') ?? 1;
  const isGuessedScale = scaledTitle !== undefined && choices.scale === undefined;
  // Beside income, costs are often written with a minus.
  const sign = ledger.total < 0 && attempt.closing.income.length > 0 ? -1 : 1;
  const isOver = effort.isSpent && !addsUp(ledger);
  return {
    ...ledger,
    doubts: [
      ...finding.doubts,
      ...ledger.doubts,
      ...(isOver ? ['the sheet has too many possible sums to try them all'] : []),
    ],
    remarks: [
      ...ledger.remarks,
      ...(isByFootnote ? [`Read the amounts as ${market}, as “${said.text}” says.`] : []),
      ...(isGuessedScale
        ? [`Multiplied the amounts by ${scale.toLocaleString('en-US')}, as “${scaledTitle}” says.`]
        : []),
    ],
    kinds,
    sections,
    sheet,
    figures,
    header,
    headerRows,
    start,
    headers,
    roles,
    labels: attempt.facts.labels,
    times,
    currency: named ?? market,
    statedCurrency: currencyIn(headers[money[0] ?? -1] ?? '', market) ?? said?.currency,
    isCurrencyAssumed: named === undefined && !roles.includes('currency'),
    scale,
    sign,
    choices,
  };
}
