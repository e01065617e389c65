// Turns a sheet's reading into rows of a plan.

import { pause } from '../../common/pause';
import { eachOf, runSliced, type Steps } from '../../common/steps';
import { clip, counted } from '../../common/text';
import { isMoney } from '../../fields/money';
import type { FieldType } from '../../fields/values';
import type { SheetDays } from '../../schedule/sheet-days';
import { type NodeId, nameOf, type ProjectInfo } from '../../tree/node';
import { NOT_COUNTED_LABEL, PERCENT, QUANTITY, UNIT_PRICE } from '../../tree/patterns';
import {
  append,
  blankContent,
  type Content,
  type Item,
  idSource,
  newItem,
  setField,
} from '../build-tree';
import { sourceAt } from '../citations';
import { checkDepth } from '../plan-file';
import type { Role } from '../table/header';
import { arrange, type Entry, wbsCodes } from '../table/hierarchy';
import { Layout } from '../table/layout';
import { linkSteps } from '../table/links';
import { RowReader } from '../table/row-reader';
import { isFigure, isFilled, type Row, textOf } from '../table/sheet';
import { lineOfText, titledRoot, withSheetCurrency } from '../table/sheet-project';
import { taskSteps } from '../table/task-timing';
import { Form } from './figures';
import { LineWriter, placeShares, scaled, takeField } from './lines';
import { addsUp, columnsWith, SHARED_ROLES, type SheetReading } from './reading';
import { clearRolledUpAmounts } from './rolled-up';
import { rowsNamed } from './row-names';
import { scaleIn } from './scale';
import { withoutTotalWord } from './words';

export interface SheetBranch {
  readonly root: Item;
  /** With the columns that the sheet adds. */
  readonly project: ProjectInfo;
  readonly columns: ReadonlySet<string>;
  /** The Start and Finish that were taken out of its tasks. */
  readonly days: ReadonlyMap<NodeId, SheetDays>;
  readonly doubts: readonly string[];
  readonly warnings: readonly string[];
}

const MOST_LINES_KEPT = 300;
const HALF_A_CENT = 0.005;

function layoutOf(
  { sheet, roles, headers, times }: SheetReading,
  shown: readonly number[],
): Layout {
  const columns: Partial<Record<Role, number>> = {};
  for (const [column, role] of roles.entries())
    if (!SHARED_ROLES.has(role) && role !== 'unit' && role !== 'per')
      columns[role as Role] = column;
  const [costs, quantities] = [columnsWith(roles, 'cost'), columnsWith(roles, 'quantity')];
  if (costs.length === 1) columns.cost = costs[0];
  const isReferred = (columns.parent ?? columns.dependencies) !== undefined;
  const isField = {
    field: true,
    money: true,
    wbs: true,
    id: !isReferred,
    cost: costs.length > 1,
    quantity: quantities.length > 1 || times > 1,
  };
  const others = [...roles.keys()].filter(
    (column) => isField[roles[column] as keyof typeof isField],
  );
  const rows = shown.map((row) => sheet.rows[row] ?? []);
  return new Layout({
    headers,
    rows,
    isOurs: false,
    columns,
    groups: columnsWith(roles, 'group'),
    others,
  });
}

class BranchBuilder {
  readonly warnings: string[] = [];
  readonly doubts: string[] = [];
  readonly entries: Entry[] = [];
  readonly layout: Layout;
  readonly reader: RowReader;
  readonly extraKeys = new Set<string>();
  readonly #reading: SheetReading;
  readonly #shown: number[];
  readonly #lines: LineWriter;
  readonly #rows = new Map<Content, number>();
  readonly #freshId = idSource();
  readonly #otherAmounts: [key: string, scale: number][];

  constructor(reading: SheetReading, base: ProjectInfo) {
    const { kinds, roles, headers, figures, currency, choices, lineCount, headerRows, scale } =
      reading;
    this.#reading = reading;
    this.#shown = [...kinds.keys()].filter(
      (row) => kinds[row] !== 'skipped' && kinds[row] !== 'subtotal',
    );
    this.layout = layoutOf(
      reading,
      this.#shown.filter((row) => !headerRows.has(row)),
    );
    const money = [...columnsWith(roles, 'money'), ...columnsWith(roles, 'cost')];
    const types = new Map<number, FieldType>([
      ...money.map((column) => [column, 'money'] as const),
      [roles.indexOf('wbs'), 'text'],
    ]);
    const decimal = lineCount > 0 ? figures.decimal : choices.decimal;
    const options = {
      usualDecimal: figures.decimal,
      decimal,
      types,
      dayFirst: choices.dayFirst,
      currency: choices.currency,
    };
    this.reader = new RowReader(this.layout, { ...base, currency }, options);
    this.#lines = new LineWriter(reading, this.reader.costKey);
    const isSheetWide = scaleIn(headers[roles.indexOf('cost')] ?? '') === undefined;
    this.#otherAmounts = money
      .filter((column) => column !== this.layout.columns.cost)
      .map((column): [string, number] => [
        this.reader.keyOf(column) ?? '',
        scaleIn(headers[column] ?? '') ?? (isSheetWide ? scale : 1),
      ])
      .filter(([, times]) => times !== 1);
  }

  *readRows(): Steps {
    const { sheet, headerRows } = this.#reading;
    let count = 0;
    for (const row of this.#shown) {
      // The words of a total's row name no section for the percentage that it implies.
      const cells = (!this.#reading.shares.get(row)?.isImplied && sheet.rows[row]) || [];
      const content = headerRows.has(row)
        ? blankContent(textOf(this.layout.cell(cells, 'name')))
        : this.#content(row);
      const type = textOf(this.layout.cell(cells, 'rowType')).toLowerCase();
      const above = this.entries.at(-1)?.item.content;
      if (type === 'note' && above) append(above, 'notes', content.name);
      else if (type !== 'meta') {
        this.#rows.set(content, row);
        this.entries.push({ row: cells, item: { id: this.#freshId(), content, children: [] } });
      }
      if (++count % 16 === 0) yield;
    }
  }

  #content(row: number): Content {
    const { sheet, kinds, shares, labels } = this.#reading;
    const cells = sheet.rows[row] ?? [];
    const share = shares.get(row);
    const content = this.reader.read(share ? this.#withoutPercentage(row) : cells);
    this.#lines.addPer(content, row);
    const cost = this.#lines.takeCost(content, row);
    const { name, path } = this.layout.columns;
    if (share?.isImplied) content.name = `${share.percent}% in “${labels[row]}”`;
    const isNamedElsewhere =
      path !== undefined || this.layout.groups.some((column) => isFilled(cells[column]));
    if (content.name === '' && !isNamedElsewhere) {
      // A name that is written once holds for the amounts below it.
      const amount = this.#reading.roles.findLastIndex(
        (role) => role === 'cost' || role === 'unitPrice',
      );
      const isBefore = cells
        .slice(0, Math.max(name ?? 0, amount))
        .some((cell) => textOf(cell) === labels[row]);
      const above = cost !== undefined && !isBefore ? this.entries.at(-1)?.item.content.name : '';
      content.name = above || labels[row] || '';
    }
    if (kinds[row] === 'line' && cost !== undefined) setField(content, this.reader.costKey, cost);
    const isAside =
      kinds[row] === 'uncounted' ||
      (kinds[row] === 'section' &&
        !this.#reading.sums.has(row) &&
        this.#reading.choices.kinds?.[row]);
    if (isAside && cost !== undefined) {
      const { key } = this.reader.addField(NOT_COUNTED_LABEL, 'money');
      this.extraKeys.add(key);
      setField(content, key, cost);
    }
    for (const [key, scale] of this.#otherAmounts) {
      const value = content.fields[key];
      if (isMoney(value)) setField(content, key, scaled(value, scale));
    }
    for (const { comment = '', link = '' } of sheet.remarks?.get(cells) ?? []) {
      append(content, 'notes', comment);
      const source = sourceAt(link);
      if (source && !content.sources.some(({ url }) => url === source.url))
        content.sources = [...content.sources, source];
    }
    return content;
  }

  /** A percentage in a column of amounts is no amount that failed to be read. */
  #withoutPercentage(row: number): Row {
    const { sheet, figures, roles } = this.#reading;
    const cells = sheet.rows[row] ?? [];
    const at = roles.findIndex(
      (role, column) =>
        (role === 'cost' || role === 'unitPrice') && figures.formAt(row, column) === Form.percent,
    );
    return at < 0 ? cells : cells.with(at, '');
  }

  /** Marks each row with its id or WBS code, by which a revision finds it again. */
  async mark(): Promise<void> {
    const { id, wbs } = this.layout.columns;
    const codes = wbs === undefined ? undefined : await wbsCodes(this.entries, this.layout);
    const wbsKey = this.reader.keyOf(wbs ?? -1);
    await runSliced(
      eachOf(this.entries, (entry) => {
        const { content } = entry.item;
        const code = codes?.get(entry);
        const own = id === undefined ? '' : textOf(entry.row[id]);
        if (code && wbsKey) setField(content, wbsKey, code);
        if (own || code) content.fileKey = own ? `id:${own}` : `wbs:${code}`;
      }),
    );
  }

  /** By the spans of the sections. */
  *nest(root: Item): Steps {
    const { sections, kinds, labels } = this.#reading;
    const implied = [...sections]
      .filter(([row]) => kinds[row] === 'subtotal')
      .sort(([, a], [, b]) => b.first - a.first || a.last - b.last);
    const open = [{ item: root, last: Infinity }];
    const add = (item: Item, row: number, last = row): void => {
      while ((open.at(-1)?.last ?? row) < row) open.pop();
      open.at(-1)?.item.children.push(item);
      checkDepth(open.length);
      if (last > row) open.push({ item, last });
    };
    yield* eachOf(this.entries, ({ item }) => {
      const row = this.#rows.get(item.content) ?? 0;
      for (let next = implied.at(-1); next && next[1].first <= row; next = implied.at(-1)) {
        implied.pop();
        add(newItem(withoutTotalWord(labels[next[0]] ?? '')), row, next[1].last);
      }
      add(item, row, sections.get(row)?.last);
    });
  }

  /** Figures below the total belong to no section above it. */
  #liftAfterthoughts(root: Item): void {
    const { stated, kinds } = this.#reading;
    const rowOf = ({ content }: Item): number => this.#rows.get(content) ?? -1;
    const isAfter = (item: Item): boolean =>
      kinds[rowOf(item)] === 'uncounted' && rowOf(item) > (stated?.row ?? Infinity);
    const total = stated?.row ?? -1;
    for (
      let branch = root.children.at(-1);
      branch && rowOf(branch) < total;
      branch = branch.children.at(-1)
    ) {
      const first = branch.children.findIndex(isAfter);
      if (first > 0) root.children.push(...branch.children.splice(first, MOST_LINES_KEPT));
    }
  }

  /** Without a column of names, a row is called by its first cell. */
  #isUnnamed({ name }: Content): boolean {
    const { columns, groups } = this.layout;
    const hasNames = (columns.name ?? columns.path ?? groups[0]) !== undefined;
    return name === '' || (!hasNames && isFigure(name));
  }

  #doubtLines(unnamed: number): void {
    const { lineCount, headers, labels, sheet } = this.#reading;
    if (lineCount > 0 && unnamed > lineCount / 2) {
      const header = headers[this.layout.columns.name ?? -1];
      const cause = header ? `“${header}” is empty there` : 'no column holds names';
      this.doubts.push(`${counted(unnamed, 'line has', 'lines have')} no name, since ${cause}`);
    }
    const { misfits, bareRates } = this.#lines;
    const named = (rows: readonly number[]): string =>
      rowsNamed({ labels, table: { sheet } }, rows);
    if (misfits.length > 0)
      this.doubts.push(
        `the quantity in ${named(misfits)} is not in the unit of its price, and is not counted`,
      );
    if (bareRates.length > 0)
      this.doubts.push(`the rate in ${named(bareRates)} has no quantity, and is not counted`);
  }

  *compute(root: Item): Steps {
    const { costKey } = this.reader;
    const { kinds, choices, lineCount, shares } = this.#reading;
    if (lineCount > 0 && !addsUp(this.#reading) && !choices.kinds) {
      const { cleared, added } = yield* clearRolledUpAmounts(root, costKey);
      if (cleared.length > 0) {
        this.warnings.push(
          `Read the amount of ${counted(cleared.length, 'parent row')} as the sum of the rows below, so that nothing counts twice.`,
        );
      }
      const [first] = added;
      if (first)
        this.doubts.push(
          `the amount of “${clip(nameOf(first.content), 40)}” is not the sum of its rows, and counts on top of them`,
        );
    }
    let unnamed = 0;
    yield* eachOf(this.entries, ({ item: { content } }) => {
      const row = this.#rows.get(content) ?? 0;
      if (content.fields[costKey] !== undefined && this.#isUnnamed(content)) unnamed++;
      if (kinds[row] === 'section') takeField(content, UNIT_PRICE.key);
      else this.#lines.writeProduct(content, row);
    });
    this.#doubtLines(unnamed);
    this.#liftAfterthoughts(root);
    yield* placeShares(root, this.#rows, this.#reading, costKey, this.#freshId);
    if (this.#reading.roles.includes('quantity')) this.extraKeys.add(QUANTITY.key);
    if (lineCount > 0) this.extraKeys.add(costKey);
    if (lineCount > 0 || shares.size > 0) this.extraKeys.add(PERCENT.key);
  }
}

/** Footnotes, and the tables beside the one that was read. */
function* leftOver({
  sheet,
  kinds,
  roles,
  start,
  headerRows,
  choices,
}: SheetReading): Steps<string[]> {
  const lines: string[] = [];
  const beside = choices.roles ? [] : columnsWith(roles, 'ignored');
  yield* eachOf(kinds.entries(), ([row, kind]) => {
    const cells = sheet.rows[row] ?? [];
    const isSkipped =
      kind === 'skipped' && row >= start && !headerRows.has(row) && !choices.kinds?.[row];
    if (row < start && !headerRows.has(row)) return;
    const text = lineOfText(isSkipped ? cells : beside.map((column) => cells[column] ?? ''));
    if (/\p{L}/u.test(text)) lines.push(text);
  });
  return lines;
}

function statesTotal(row: Row, { stated }: SheetReading): boolean {
  const amounts = row.map((cell) => (isMoney(cell) ? cell.amount : cell));
  if (!stated?.amount) return false;
  return amounts.some(
    (amount) => typeof amount === 'number' && Math.abs(amount - stated.amount) < HALF_A_CENT,
  );
}

export async function sheetBranch(
  reading: SheetReading,
  title: string,
  base: ProjectInfo,
): Promise<SheetBranch> {
  const { sheet, start, headerRows } = reading;
  // Settling the columns takes a task of its own.
  await pause();
  const builder = new BranchBuilder(reading, base);
  await pause();
  const { entries, layout, reader, warnings, doubts } = builder;
  await runSliced(builder.readRows());
  warnings.push(...reader.warnings);
  await builder.mark();
  const above = sheet.rows.slice(0, start).filter((_, row) => !headerRows.has(row));
  // As the project's description, a total would head the pack long after it had changed.
  const totalRows = above.filter((row) => statesTotal(row, reading));
  const root = titledRoot(
    above.filter((row) => !totalRows.includes(row)),
    title,
  );
  const project = withSheetCurrency(reader.project, entries, reader.costKey);
  if (!(await arrange(root, entries, layout, warnings))) await runSliced(builder.nest(root));
  await runSliced(linkSteps(entries, layout, { root, sheet, warnings, schedule: base.schedule }));
  const days = await runSliced(taskSteps(entries, layout, { root, reader, warnings }));
  await runSliced(builder.compute(root));
  const rest = [...totalRows.map(lineOfText), ...(await runSliced(leftOver(reading)))];
  root.content.notes = rest.slice(0, MOST_LINES_KEPT).join('\n');
  if (rest.length > MOST_LINES_KEPT) {
    warnings.push(
      `Left out ${counted(rest.length - MOST_LINES_KEPT, 'row')} that stand outside the table. The first ${MOST_LINES_KEPT} are in the project’s notes.`,
    );
  }
  return {
    root,
    project,
    days,
    columns: new Set([...reader.columns, ...builder.extraKeys]),
    doubts,
    warnings,
  };
}
