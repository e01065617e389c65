// The ways in which a file's row is found to be one of the plan's. `match.ts` puts them in order.
import { addOne, addTo } from '../../common/records';
import { oncePer } from '../../common/remembered';
import { eachOf, type Steps } from '../../common/steps';
import { TextMap } from '../../common/text-map';
import { plainValue } from '../../fields/values';
import type { NodeId, TreeNode } from '../../tree/node';
import { QUANTITY } from '../../tree/patterns';
import { nodeAt, rootOf } from '../../tree/tree';
import { type Listing, nameKeyOf, picked } from './listing';
import { codeOf, isFromFile, type Origin, originOf } from './origin';

/** For each row of the file, the plan's row with its id or WBS code. */
export type Twins = ReadonlyMap<TreeNode, TreeNode>;

/** The user's word on renamed rows: the id in the plan, by the id in the file. */
export type SameRows = ReadonlyMap<NodeId, NodeId>;

type Figured = Pick<TreeNode, 'fields'>;

/** Names are compared each with each, so only among this many pairs under one parent. */
const MOST_NAME_PAIRS = 900;

/** A revision may drop many rows, so those only tell apart files that have as many of its names. */
const LACKING_WEIGHT = 0.001;

const isText = (value: unknown): boolean => typeof value === 'string';

/** A row's numbers as one text, which is empty if it has none. */
export function figuresOf({ fields }: Figured): string {
  const figures = Object.values(fields).filter((value) => !isText(value));
  return figures.map(plainValue).sort().join(' ');
}

/** Its figures with its quantity, which is text where it has a unit. Empty if it has no figures. */
export function workingOf(row: Figured): string {
  const figures = figuresOf(row);
  return figures && `${figures}\n${row.fields[QUANTITY.key] ?? ''}`;
}

export const haveSameFigures = (a: TreeNode, b: TreeNode): boolean =>
  figuresOf(a) !== '' && figuresOf(a) === figuresOf(b);

const wordsOf = (row: TreeNode): string =>
  ` ${
    nameKeyOf(row)
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join(' ') ?? ''
  } `;

const OUTLINE_NUMBER = /^\d+(?:[.)]|(?:\.\d+)+\.?) +(?=\p{Lu})/u;
const PERCENTAGE = /\d{1,3}(?:[.,]\d{1,4})? ?%/g;

/** Without what a revision counts afresh: the 1.2 of "1.2 Field officer", and the 7 of "Overhead 7%". */
const bareNameOf = ({ name }: TreeNode): string =>
  nameKeyOf({ name: name.replace(OUTLINE_NUMBER, '').replace(PERCENTAGE, '%') });

const holds = (words: string, part: string): boolean => part.trim() !== '' && words.includes(part);

/** In whole words: "Excavation (bulk dig)" holds "Excavation", and "Part 12" does not hold "Part 1". */
export const holdsName = (row: TreeNode, other: TreeNode): boolean =>
  holds(wordsOf(row), wordsOf(other));

/** Sees a row as these rows of a file would have it, without what the user has added in other fields. */
function* viewLike(rows: readonly TreeNode[]): Steps<(row: TreeNode) => TreeNode> {
  const keys = new Set<string>();
  let hasDescription = false;
  yield* eachOf(rows, ({ fields, description }) => {
    for (const key in fields) keys.add(key);
    hasDescription ||= description !== '';
  });
  return (row) => ({
    ...row,
    description: hasDescription ? row.description : '',
    fields: Object.fromEntries(Object.entries(row.fields).filter(([key]) => keys.has(key))),
  });
}

function* groupsOf(
  rows: readonly TreeNode[],
  keyOf: (row: TreeNode) => string,
): Steps<TextMap<TreeNode[]>> {
  const groups = new TextMap<TreeNode[]>();
  yield* eachOf(rows, (row) => addTo(groups, keyOf(row), row));
  return groups;
}

interface Scope {
  readonly plan: Listing;
  readonly file: Listing;
  readonly anchor: TreeNode;
  /** Whether a row of the plan came from an earlier version of this file. */
  readonly isOwn: (row: TreeNode) => boolean;
  readonly twins: Twins;
}

export class Pairing {
  /** By the file's row. */
  readonly inPlan = new Map<TreeNode, TreeNode>();
  /** By the plan's row. */
  readonly inFile = new Map<TreeNode, TreeNode>();
  /** The plan's rows that were paired under another name, by a likeness alone. */
  readonly renamed = new Set<TreeNode>();
  readonly #scope: Scope;
  readonly #opened = new Set<TreeNode>();
  /** Rows that the user put into groups of their own, by the branch that holds those groups. */
  readonly #grouped = new Map<NodeId, TreeNode[]>();

  constructor(scope: Scope) {
    this.#scope = scope;
    this.pair(rootOf(scope.file), scope.anchor);
  }

  pair(row: TreeNode, match: TreeNode): void {
    if (this.inPlan.has(row) || this.inFile.has(match)) return;
    this.inPlan.set(row, match);
    this.inFile.set(match, row);
  }

  /** Pairs the namesakes under paired rows, all the way down. */
  *byPath(): Steps {
    yield* this.#findGrouped();
    yield* this.#downwards(() => {});
  }

  /** A name counts where no other row has it, in the file or among the plan's rows from it. */
  *byUniqueName(): Steps {
    const { plan, file, isOwn } = this.#scope;
    const unpaired = yield* picked(file.rows, (row) => (this.inPlan.has(row) ? undefined : row));
    const namesakesInFile = yield* file.namesakesOf(unpaired);
    const namesakesInPlan = yield* plan.namesakesOf(unpaired);
    yield* this.#downwards((row) => {
      if (nameKeyOf(row) === '' || namesakesInFile(row).length > 1) return;
      const [match, another] = namesakesInPlan(row).filter(isOwn);
      if (match && !another) this.pair(row, match);
    });
  }

  /** The rows that the user has paired, and the namesakes under them. */
  *byChoice(sameRows: SameRows | undefined): Steps {
    if (!sameRows?.size) return;
    yield* this.#downwards((row) => {
      const match = this.#scope.plan.get(sameRows.get(row.id) ?? '');
      if (match) this.pair(row, match);
    });
  }

  /** Where codes have shifted, one counts only if something else bears it out. */
  *byConfirmedCode(): Steps {
    const { file, twins } = this.#scope;
    const steady = new Set<TreeNode>();
    const keepsCode = (id: NodeId): boolean => {
      const row = nodeAt(file, id);
      return twins.has(row) && twins.get(row) === this.inPlan.get(row);
    };
    for (const { children } of file.nodes()) {
      if (children.length === 0) continue;
      yield* eachOf(children.entries(), ([at, id]) => {
        const neighbours = [children[at - 1], children[at + 1]].filter((one) => one !== undefined);
        if (neighbours.length > 0 && neighbours.every(keepsCode)) steady.add(nodeAt(file, id));
      });
      yield;
    }
    yield* this.#downwards((row) => {
      const twin = twins.get(row);
      if (!twin) return;
      const isInPlace = twin.parent === this.inPlan.get(file.parentOf(row) ?? row)?.id;
      const isRenamed = isInPlace && (steady.has(row) || haveSameFigures(row, twin));
      const isMoved = nameKeyOf(row) === nameKeyOf(twin) && haveSameFigures(row, twin);
      if (isRenamed || isMoved) this.pair(row, twin);
    });
  }

  /** A section under a new name still has most of its rows, with their figures. */
  *byContents(): Steps {
    const { plan, file, isOwn } = this.#scope;
    const printOf = (row: TreeNode, place: TreeNode | undefined): string =>
      `${place?.id}\n${nameKeyOf(row)}\n${figuresOf(row)}`;
    const holders = new Map<string, TreeNode[]>();
    yield* eachOf(plan.rows, (row) => {
      const section = plan.parentOf(row);
      if (!section || !isOwn(section) || this.inFile.has(section)) return;
      addTo(holders, printOf(row, plan.parentOf(section)), section);
    });
    if (holders.size === 0) return;
    yield* this.#downwards((row) => {
      const place = this.inPlan.get(file.parentOf(row) ?? row);
      if (!place || row.children.length < 2) return;
      const shared = new Map<TreeNode, number>();
      for (const id of row.children) {
        const [section, another] = holders.get(printOf(nodeAt(file, id), place)) ?? [];
        if (section && !another) addOne(shared, section);
      }
      for (const [section, count] of shared) {
        const most = Math.max(row.children.length, section.children.length);
        if (count * 2 > most) this.pair(row, section);
      }
    });
  }

  /** What is left under one parent, where a name holds another or the figures are the same. */
  *byLikeness(): Steps {
    const { plan, file, isOwn } = this.#scope;
    for (const branch of [rootOf(file)].concat(file.rows)) {
      const match = branch.children.length > 0 && this.inPlan.get(branch);
      if (!match) continue;
      if (!this.#opened.has(branch)) yield* this.#pairChildren(branch, match);
      const rows = yield* this.#unpaired(yield* picked(branch.children, (id) => file.get(id)));
      yield;
      if (rows.length === 0) continue;
      const children = yield* picked(match.children, (id) => plan.get(id));
      const present = yield* this.#unpaired(children.concat(this.#grouped.get(match.id) ?? []));
      const own = yield* picked(present, (row) => (isOwn(row) ? row : undefined));
      yield* this.#pairUnique(rows, own, bareNameOf, bareNameOf, (row, twin) => {
        if (row.name !== '') this.#pairRenamed(row, twin);
      });
      if (rows.length * own.length <= MOST_NAME_PAIRS) this.#pairByWords(rows, own);
      const view = yield* viewLike(rows);
      const working = (row: TreeNode): string => workingOf(view(row));
      yield* this.#pairUnique(rows, own, working, working, (row, twin) => {
        if (figuresOf(row) !== '') this.#pairRenamed(row, twin);
      });
    }
  }

  #pairByWords(rows: readonly TreeNode[], present: readonly TreeNode[]): void {
    const words = oncePer(wordsOf);
    const alike = (row: TreeNode, others: readonly TreeNode[]): TreeNode[] =>
      others.filter((other) => holds(words(row), words(other)) || holds(words(other), words(row)));
    for (const row of rows) {
      const [match, another] = alike(row, present);
      if (match && !another && alike(match, rows).length === 1) this.#pairRenamed(row, match);
    }
  }

  /** Rows that both have codes have been judged by them. */
  #pairRenamed(row: TreeNode, match: TreeNode): void {
    if (codeOf(row) !== '' && codeOf(match) !== '') return;
    if (this.inPlan.has(row) || this.inFile.has(match)) return;
    this.pair(row, match);
    this.renamed.add(match);
  }

  /** Finds the unpaired rows that are alone with their mark on both sides. */
  *#pairUnique(
    rows: readonly TreeNode[],
    matches: readonly TreeNode[],
    ofRow: (row: TreeNode) => string,
    ofMatch: (row: TreeNode) => string,
    pair: (row: TreeNode, match: TreeNode) => void,
  ): Steps {
    const candidates = yield* groupsOf(yield* this.#unpaired(matches), ofMatch);
    const groups = yield* groupsOf(yield* this.#unpaired(rows), ofRow);
    yield* eachOf(groups, ([mark, [row, other]]) => {
      const [match, another] = candidates.get(mark) ?? [];
      if (row && match && !other && !another) pair(row, match);
    });
  }

  /** Offers each unpaired row to `find`, and pairs by path under each row that has a match. */
  *#downwards(find: (row: TreeNode) => void): Steps {
    const { file } = this.#scope;
    for (const row of [rootOf(file)].concat(file.rows)) {
      if (!this.inPlan.has(row)) find(row);
      const match = this.inPlan.get(row);
      if (match && row.children.length > 0 && !this.#opened.has(row)) {
        this.#opened.add(row);
        yield* this.#pairChildren(row, match);
      }
      if (!match || row.children.length > 0) yield;
    }
  }

  *#findGrouped(): Steps {
    const { plan, anchor } = this.#scope;
    const homes = new Map<NodeId | null, NodeId>();
    yield* eachOf(plan.rows, (row) => {
      const home = homes.get(row.parent);
      if (!isFromFile(row) && row !== anchor) homes.set(row.id, home ?? row.parent ?? '');
      else if (home !== undefined) addTo(this.#grouped, home, row);
    });
  }

  *#pairChildren(branch: TreeNode, match: TreeNode): Steps {
    const { plan, file } = this.#scope;
    const children = yield* picked(match.children, (id) => plan.get(id));
    const present = yield* this.#unpaired(children.concat(this.#grouped.get(match.id) ?? []));
    const rows = yield* this.#unpaired(yield* picked(branch.children, (id) => file.get(id)));
    const candidates = yield* groupsOf(present, nameKeyOf);
    const byName = yield* groupsOf(rows, nameKeyOf);
    let fits: Map<Origin, number> | undefined;
    for (const [name, namesakes] of byName) {
      yield;
      const matches = candidates.get(name);
      if (!matches) continue;
      if (namesakes.length + matches.length > 2) {
        fits ??= yield* this.#fitsOfFiles(present, byName);
        yield* this.#pairNamesakes(namesakes, matches, fits);
      } else this.pair(namesakes[0] as TreeNode, matches[0] as TreeNode);
    }
  }

  /** By origin: how many of these siblings the file names, less those that it does not. */
  *#fitsOfFiles(present: readonly TreeNode[], named: TextMap<unknown>): Steps<Map<Origin, number>> {
    const fits = new Map<Origin, number>();
    yield* eachOf(present, (row) =>
      addOne(fits, originOf(row), named.get(nameKeyOf(row)) ? 1 : -LACKING_WEIGHT),
    );
    return fits;
  }

  /** Siblings of one name are told apart by their file, by what they hold, and else by their order. */
  *#pairNamesakes(
    rows: readonly TreeNode[],
    namesakes: readonly TreeNode[],
    fits: ReadonlyMap<Origin, number>,
  ): Steps {
    const { plan, file, isOwn } = this.#scope;
    const own = yield* picked(namesakes, (row) => (isOwn(row) ? row : undefined));
    const fitOf = (row: TreeNode): number => fits.get(originOf(row)) ?? 0;
    const best = own.reduce((most, row) => Math.max(most, fitOf(row)), -Infinity);
    const likeliest = own.filter((row) => fitOf(row) === best);
    // One that an earlier revision dropped may have stayed, as the heading of the user's rows.
    const hasStayed = (row: TreeNode): boolean =>
      row.children.length > 0 &&
      figuresOf(row) === '' &&
      !row.children.some((id) => isOwn(nodeAt(plan, id)));
    const matches =
      [likeliest.filter((row) => !hasStayed(row)), own.filter((row) => !hasStayed(row)), own].find(
        ({ length }) => length >= rows.length,
      ) ?? own.concat(namesakes.filter((row) => !isOwn(row)));
    const contentsIn = (tree: Listing) => (row: TreeNode) => {
      const parts = row.children.map((id) => nodeAt(tree, id));
      const isMarked = tree === plan && isFromFile(row);
      return (isMarked ? parts.filter(isOwn) : parts).map(nameKeyOf).join('\n');
    };
    const view = yield* viewLike(rows);
    const figures = (row: TreeNode): string => figuresOf(view(row));
    const textOf = (row: TreeNode): string => {
      const { description, fields } = view(row);
      return JSON.stringify([description, Object.values(fields).filter(isText).sort()]);
    };
    // Lines that are alike in every way pair in order, before anything less can claim one.
    const whole = (row: TreeNode): string => textOf(row) + figures(row);
    const equals = yield* groupsOf(matches.toReversed(), whole);
    yield* eachOf(rows, (row) => {
      const match = row.children.length === 0 && figuresOf(row) && equals.get(whole(row))?.pop();
      if (match) this.pair(row, match);
    });
    const marks = [
      [textOf, textOf],
      [figures, figures],
      [contentsIn(file), contentsIn(plan)],
    ] as const;
    for (const [ofRow, ofMatch] of marks) {
      yield* this.#pairUnique(rows, matches, ofRow, ofMatch, (row, match) => this.pair(row, match));
    }
    const rest = yield* this.#unpaired(matches);
    yield* eachOf((yield* this.#unpaired(rows)).entries(), ([at, row]) => {
      if (rest[at]) this.pair(row, rest[at]);
    });
  }

  #unpaired(rows: readonly TreeNode[]): Steps<TreeNode[]> {
    return picked(rows, (row) => (this.inPlan.has(row) || this.inFile.has(row) ? undefined : row));
  }
}
