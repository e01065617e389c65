// Which rows of a workbook are those that were exported, and which are copies of them.
import { eachOf, type Steps } from '../../common/steps';
import { hashOf } from '../../common/text';
import { createNode, type NodeId, nameOf } from '../../tree/node';
import { type Exported, likeness, namePrintOf, printIn } from '../../tree/prints';
import { HEADERS } from '../table/header';
import type { Entry } from '../table/hierarchy';
import type { Layout } from '../table/layout';
import { listed } from '../table/lines';
import { type Row, rowsUnder, type Sheet, textOf } from '../table/sheet';
import { RECORD_HEADERS } from './names';

type ExportRecord = Omit<Exported, 'ids'>;

function* recordIn(sheets: readonly Sheet[]): Steps<ExportRecord | undefined> {
  const rows = rowsUnder(RECORD_HEADERS, sheets);
  if (!rows) return undefined;
  const prints = new Map<NodeId, string>();
  let tag = '';
  yield* eachOf(rows, ([id, text]) => {
    prints.set(textOf(id), textOf(text));
    tag = hashOf(tag + textOf(text));
  });
  return { prints, tag };
}

/** A row with the name that another has lost was sorted or moved without its hidden key. */
function* haveSlipped(
  bearers: ReadonlyMap<NodeId, Entry>,
  { prints }: ExportRecord,
): Steps<boolean> {
  const lost = new Set<string>();
  const gained = new Set<string>();
  yield* eachOf(bearers, ([id, { item }]) => {
    const [then, now] = [printIn(prints.get(id) ?? '', 'name'), namePrintOf(item.content)];
    if (then === now) return;
    lost.add(then);
    if (now) gained.add(now);
  });
  return [...gained].some((name) => lost.has(name));
}

/** Of the rows with one key, the original has its name, or else is most like it, or the first. */
export function* exportedRows(
  entries: readonly Entry[],
  layout: Layout,
  sheets: readonly Sheet[],
  warnings: string[],
): Steps<Exported | undefined> {
  const record = layout.columns.rowKey === undefined ? undefined : yield* recordIn(sheets);
  if (!record) return undefined;
  const bearers = new Map<NodeId, Entry>();
  yield* eachOf(entries, (entry) => {
    const id = textOf(layout.cell(entry.row, 'rowKey'));
    const prints = record.prints.get(id);
    if (prints === undefined) return;
    const hasName = ({ item }: Entry): number =>
      Number(namePrintOf(item.content) === printIn(prints, 'name'));
    const shared = ({ item }: Entry): number =>
      likeness(prints, createNode({ ...item.content, id }), () => undefined);
    const rival = bearers.get(id);
    const lead = rival ? hasName(entry) - hasName(rival) || shared(entry) - shared(rival) : 1;
    if (lead > 0) bearers.set(id, entry);
  });
  if (yield* haveSlipped(bearers, record)) {
    warnings.push(
      `Some rows have parted from the hidden column "${HEADERS.rowKey}", so an update knows rows only by their names.`,
    );
    return undefined;
  }
  const ids = new Map<NodeId, NodeId>();
  yield* eachOf(bearers, ([id, { item }]) => ids.set(item.id as NodeId, id));
  return { ...record, ids };
}

/** The rows that repeat another's ID. Links to that ID mean the exported row, or else the first. */
export function* copiedRows(
  entries: readonly Entry[],
  layout: Layout,
  exported: Exported | undefined,
  warnings: string[],
): Steps<Set<Row>> {
  const copies = new Set<Row>();
  if (layout.columns.id === undefined) return copies;
  const codeOf = ({ row }: Entry): string => textOf(layout.cell(row, 'id'));
  const isExported = ({ item }: Entry): boolean => exported?.ids.has(item.id ?? '') ?? false;
  const owners = new Map<string, Entry>();
  yield* eachOf(entries, (entry) => {
    const rival = owners.get(codeOf(entry));
    if (!rival || (isExported(entry) && !isExported(rival))) owners.set(codeOf(entry), entry);
  });
  const repeats: string[] = [];
  yield* eachOf(entries, (entry) => {
    const owner = owners.get(codeOf(entry)) ?? entry;
    if (owner === entry || codeOf(entry) === '') return;
    copies.add(entry.row);
    const [copy, original] = [entry, owner].map(({ item }) => nameOf(item.content));
    repeats.push(`“${copy}” repeats ${codeOf(entry)}, which stays with “${original}”`);
  });
  if (repeats.length > 0) warnings.push(`Check the column "${HEADERS.id}": ${listed(repeats)}.`);
  return copies;
}
