import { counted } from '../../common/text';
import { valueText } from '../../fields/values';
import { lettersOf } from '../../text/fold';
import { type Item, Nesting, newItem } from '../build-tree';
import { indentOf } from '../indented-text';
import { checkDepth } from '../plan-file';
import { eachInSlices } from '../slices';
import { type Layout, LEVEL_WORDS } from './layout';
import { sectionRows } from './section-rows';
import { isFilled, type Row, type Sheet, textOf } from './sheet';

export interface Entry {
  readonly row: Row;
  readonly item: Item;
}

const PATH_SEPARATORS = [' > ', '›', '»', '→', '::', '>', ' / ', '\\', '/', '|'];

export function levelOf(layout: Layout, row: Row): number | undefined {
  const text = textOf(layout.cell(row, 'level'));
  const number = /\d+/.exec(text)?.[0];
  if (number) return Number(number);
  const word = LEVEL_WORDS.indexOf(lettersOf(text));
  return word < 0 ? undefined : word;
}

/** A row without a level goes beside the one above it. */
function byLevel(
  root: Item,
  entries: readonly Entry[],
  read: (row: Row) => number | undefined,
): Promise<void> {
  const nesting = new Nesting(root);
  let level = 1;
  return eachInSlices(entries, ({ row, item }) => {
    level = read(row) ?? level;
    nesting.add(item, level);
  });
}

function indexBy(entries: readonly Entry[], keyOf: (entry: Entry) => string): Map<string, Item> {
  const index = new Map(entries.toReversed().map((entry) => [keyOf(entry), entry.item]));
  index.delete('');
  return index;
}

/** A row without a code goes below the last one that has a code. */
async function byWbs(root: Item, entries: readonly Entry[], layout: Layout): Promise<void> {
  const codeOf = ({ row }: Entry): string =>
    textOf(layout.cell(row, 'wbs'))
      .replace(/[,-]/g, '.')
      .replace(/(?:\.0+){0,9}\.?$/, '');
  const byCode = indexBy(entries, codeOf);
  let last = root;
  await eachInSlices(entries, (entry) => {
    const code = codeOf(entry);
    const parts = code.split('.');
    checkDepth(parts.length);
    let parent = code === '' ? last : undefined;
    while (!parent && parts.pop() !== undefined) parent = byCode.get(parts.join('.'));
    (parent ?? root).children.push(entry.item);
    if (code === '') return;
    byCode.set(code, entry.item);
    last = entry.item;
  });
}

/** Cuts each loop of parents once, and gives their number. */
function breakLoops(parents: Map<Item, Item>): number {
  const reachedFrom = new Map<Item, Item>();
  let loops = 0;
  for (const start of parents.keys()) {
    let item: Item | undefined = start;
    for (; item && !reachedFrom.has(item); item = parents.get(item)) reachedFrom.set(item, start);
    if (item && reachedFrom.get(item) === start && parents.delete(item)) loops++;
  }
  return loops;
}

/** A parent is named by its id, else by its name: the nearest above, or the first below. */
async function byParent(
  root: Item,
  entries: readonly Entry[],
  layout: Layout,
  warnings: string[],
): Promise<void> {
  const idRole = layout.columns.id === undefined ? 'wbs' : 'id';
  const byId = indexBy(entries, ({ row }) => textOf(layout.cell(row, idRole)));
  const byName = indexBy(entries, ({ item }) => item.content.name.toLowerCase());
  const parents = new Map<Item, Item>();
  const items: Item[] = [];
  const missing: string[] = [];
  await eachInSlices(entries, ({ row, item }) => {
    const reference = textOf(layout.cell(row, 'parent'));
    let parent = byId.get(reference) ?? byName.get(reference.toLowerCase());
    if (!parent && !/^(|0|-1?|none|null|root|n\/a)$/i.test(reference)) {
      parent = newItem(reference);
      byName.set(reference.toLowerCase(), parent);
      items.push(parent);
      missing.push(reference);
    }
    if (parent) parents.set(item, parent);
    if (item.content.name !== '') byName.set(item.content.name.toLowerCase(), item);
    items.push(item);
  });
  const loops = breakLoops(parents);
  for (const item of items) (parents.get(item) ?? root).children.push(item);
  if (missing.length > 0) {
    warnings.push(
      `Added ${counted(missing.length, 'parent')} that no row defines, such as "${missing[0]}".`,
    );
  }
  if (loops > 0) {
    warnings.push(
      `Moved ${counted(loops, 'row')} to the top level, because the parents form a loop.`,
    );
  }
}

/** `pathOf` gives the names from the top down to the row's own. */
function byPath(
  root: Item,
  entries: readonly Entry[],
  pathOf: (entry: Entry) => string[],
): Promise<void> {
  const named = new Map<Item, Map<string, Item>>();
  const implied = new Set<Item>();
  const add = (parent: Item, item: Item): Item => {
    parent.children.push(item);
    named.set(parent, (named.get(parent) ?? new Map()).set(item.content.name, item));
    return item;
  };
  return eachInSlices(entries, (entry) => {
    const path = pathOf(entry);
    checkDepth(path.length);
    entry.item.content.name = path.pop() ?? '';
    let parent = root;
    for (const name of path) {
      const known = named.get(parent)?.get(name);
      parent = known ?? add(parent, newItem(name));
      if (!known) implied.add(parent);
    }
    const placeholder = named.get(parent)?.get(entry.item.content.name);
    if (placeholder && implied.delete(placeholder)) {
      placeholder.content = entry.item.content;
      placeholder.id = entry.item.id;
    } else add(parent, entry.item);
  });
}

function pathFromColumn(entries: readonly Entry[], layout: Layout): (entry: Entry) => string[] {
  const textAt = ({ row }: Entry): string => textOf(layout.cell(row, 'path'));
  const separator = PATH_SEPARATORS.find((sign) =>
    entries.some((entry) => textAt(entry).includes(sign)),
  );
  const partsOf = (entry: Entry): string[] =>
    textAt(entry)
      .split(separator ?? ' > ')
      .map((part) => part.trim())
      .filter(Boolean);
  const withOwnName = entries.filter((entry) => textAt(entry).endsWith(entry.item.content.name));
  const includesOwnName = withOwnName.length > entries.length / 2;
  return (entry) => {
    const { name } = entry.item.content;
    const parts = partsOf(entry);
    if (name === '') return parts;
    const ownParts = name.split(separator ?? ' > ').length;
    return [
      ...(includesOwnName && textAt(entry).endsWith(name) ? parts.slice(0, -ownParts) : parts),
      name,
    ];
  };
}

/** An empty cell repeats the one above it, unless the sheet writes its groups out on every row. */
function pathFromGroups(entries: readonly Entry[], { groups }: Layout): (entry: Entry) => string[] {
  const writesOut = groups.map((column) =>
    entries.some(
      ({ row }, index) => isFilled(row[column]) && row[column] === entries[index - 1]?.row[column],
    ),
  );
  let above: string[] = [];
  return ({ row, item }) => {
    const cells = groups.map((column) => textOf(row[column]));
    const firstNew = cells.findIndex((text, index) => text !== '' && text !== above[index]);
    const repeats = (index: number): boolean =>
      !writesOut[index] && (firstNew < 0 || index < firstNew);
    const own = item.content.name === '' ? cells.findLastIndex(Boolean) : cells.length;
    above = cells.map(
      (text, index) => text || (repeats(index) && index < own ? (above[index] ?? '') : ''),
    );
    return [...above, item.content.name].filter(Boolean);
  };
}

function bySections(root: Item, entries: readonly Entry[], layout: Layout): Promise<void> {
  const tops = sectionRows(
    entries.map(({ row }) => row),
    layout,
  );
  let isInSection = false;
  return byLevel(root, entries, (row) => {
    if (!tops.has(row)) return isInSection ? 1 : 0;
    isInSection = tops.get(row) === 'heading';
    return 0;
  });
}

export function arrange(
  root: Item,
  entries: readonly Entry[],
  layout: Layout,
  depths: Sheet['depths'],
  warnings: string[],
): Promise<void> {
  const { level, wbs, parent, path } = layout.columns;
  if (parent !== undefined && (level === undefined || layout.columns.id !== undefined)) {
    return byParent(root, entries, layout, warnings);
  }
  if (level !== undefined) return byLevel(root, entries, (row) => levelOf(layout, row));
  if (wbs !== undefined) return byWbs(root, entries, layout);
  if (path !== undefined) return byPath(root, entries, pathFromColumn(entries, layout));
  if (layout.groups.length > 0) return byPath(root, entries, pathFromGroups(entries, layout));
  // One space is more often a slip than an indent.
  const spaces = (row: Row): number =>
    Math.floor(indentOf(valueText(layout.cell(row, 'name'))) / 2);
  const indent = (row: Row): number => (depths?.get(row) ?? 0) + spaces(row);
  if (entries.some(({ row }) => indent(row) > 0)) return byLevel(root, entries, indent);
  return bySections(root, entries, layout);
}
