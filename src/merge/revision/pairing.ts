// The ways in which a file's row is found to be one of the plan's. `match.ts` puts them in order.
import { addOne, addTo } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { TextMap } from '../../common/text-map';
import { plainValue } from '../../fields/values';
import type { NodeId, TreeNode } from '../../tree/node';
import { nodeAt, rootOf } from '../../tree/tree';
import { type Listing, nameKeyOf, picked } from './listing';
import { isFromFile } from './origin';

/** For each row of the file, the plan's row with its id or WBS code. */
export type Twins = ReadonlyMap<TreeNode, TreeNode>;

const isText = (value: unknown): boolean => typeof value === 'string';

/** A row's numbers as one text, which is empty if it has none. */
export function figuresOf({ fields }: TreeNode): string {
  const figures = Object.values(fields).filter((value) => !isText(value));
  return figures.map(plainValue).sort().join(' ');
}

export const haveSameFigures = (a: TreeNode, b: TreeNode): boolean =>
  figuresOf(a) !== '' && figuresOf(a) === figuresOf(b);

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
    for (const [name, namesakes] of yield* groupsOf(rows, nameKeyOf)) {
      yield;
      const matches = candidates.get(name);
      if (!matches) continue;
      if (namesakes.length + matches.length > 2) yield* this.#pairNamesakes(namesakes, matches);
      else this.pair(namesakes[0] as TreeNode, matches[0] as TreeNode);
    }
  }

  /** Siblings of one name are told apart by what they hold, and else by their order. */
  *#pairNamesakes(rows: readonly TreeNode[], namesakes: readonly TreeNode[]): Steps {
    const { plan, file, isOwn } = this.#scope;
    const own = yield* picked(namesakes, (row) => (isOwn(row) ? row : undefined));
    // One that an earlier revision dropped may have stayed, as the heading of the user's rows.
    const hasStayed = (row: TreeNode): boolean =>
      row.children.length > 0 &&
      figuresOf(row) === '' &&
      !row.children.some((id) => isOwn(nodeAt(plan, id)));
    const matches =
      [own.filter((row) => !hasStayed(row)), own].find(({ length }) => length >= rows.length) ??
      own.concat(namesakes.filter((row) => !isOwn(row)));
    const contentsIn = (tree: Listing) => (row: TreeNode) => {
      const parts = row.children.map((id) => nodeAt(tree, id));
      const isMarked = tree === plan && isFromFile(row);
      return (isMarked ? parts.filter(isOwn) : parts).map(nameKeyOf).join('\n');
    };
    const textOf = (row: TreeNode): string =>
      JSON.stringify([row.description, Object.values(row.fields).filter(isText).sort()]);
    const marks = [
      [textOf, textOf],
      [figuresOf, figuresOf],
      [contentsIn(file), contentsIn(plan)],
    ] as const;
    for (const [ofRow, ofMatch] of marks) {
      const candidates = yield* groupsOf(yield* this.#unpaired(matches), ofMatch);
      const groups = yield* groupsOf(yield* this.#unpaired(rows), ofRow);
      yield* eachOf(groups, ([mark, [row, other]]) => {
        const [match, another] = candidates.get(mark) ?? [];
        if (row && match && !other && !another) this.pair(row, match);
      });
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
