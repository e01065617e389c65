// Where a file's rows are in the plan: at its top, or under the branch that they were appended to.
import { eachOf, type Steps, someOf } from '../../common/steps';
import { TextMap } from '../../common/text-map';
import type { NodeId, TreeNode } from '../../tree/node';
import { rootOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { type Listing, nameKeyOf } from './listing';
import { type Origin, originOf } from './origin';
import { figuresOf } from './pairing';

/** Fewer rows than this are too little to say that a file is one section of an earlier one. */
const LEAST_OF_SECTION = 3;

/** A branch whose children have the names of the file's top rows. */
interface Place {
  readonly holder: TreeNode;
  /** The first of those children. */
  readonly example: TreeNode;
  /** Rows of the file's top two levels that it has. */
  found: number;
  /** Those of them with the file's figures too, which tells two like files apart. */
  equal: number;
}

export interface Anchor {
  /** The plan's row that stands for the file's root. */
  readonly row: TreeNode;
  /** Most of the file's upper rows are there. */
  readonly holdsFile: boolean;
  /** The file that those rows came from. */
  readonly origin?: Origin;
  /** The one section that the file is about, where the file has its heading too. */
  readonly section?: TreeNode;
}

function* placesOf(plan: Listing, file: Listing): Steps<{ places: Place[]; upper: number }> {
  const upperRows = new TextMap<TreeNode>();
  const pathOf = (tree: Listing, row: TreeNode): string =>
    `${nameKeyOf(tree.parentOf(row) ?? row)}\n${nameKeyOf(row)}`;
  let upper = 0;
  yield* eachOf(file.rows, (row) => {
    const isTop = row.parent === file.rootId;
    if (!isTop && file.parentOf(row)?.parent !== file.rootId) return;
    const key = isTop ? nameKeyOf(row) : pathOf(file, row);
    if (!upperRows.get(key)) upperRows.set(key, row);
    upper++;
  });
  const places = new Map<NodeId, Place>();
  function count(row: TreeNode, top: TreeNode | undefined, key: string): void {
    const twin = upperRows.get(key);
    const holder = top && plan.parentOf(top);
    if (!twin || !holder) return;
    const place = places.get(holder.id) ?? { holder, example: top, found: 0, equal: 0 };
    places.set(holder.id, place);
    place.found++;
    if (figuresOf(twin) === figuresOf(row)) place.equal++;
  }
  yield* eachOf(plan.rows, (row) => {
    count(row, row, nameKeyOf(row));
    count(row, plan.parentOf(row), pathOf(plan, row));
  });
  return { places: [...places.values()], upper };
}

/** The lowest branch from `holder` up that has every row of the example's file. */
function* aroundOrigin(plan: Listing, { holder, example }: Place): Steps<TreeNode> {
  const path = pathTo(plan, holder.id);
  const sharedDepth = new Map(path.map(({ id }, depth) => [id, depth]));
  let lowest = path.length - 1;
  yield* eachOf(plan.rows, (row) => {
    const depth = sharedDepth.get(row.parent ?? '') ?? 0;
    if (!sharedDepth.has(row.id)) sharedDepth.set(row.id, depth);
    if (originOf(row) === originOf(example)) lowest = Math.min(lowest, depth);
  });
  return path[lowest] ?? holder;
}

/** Whether the file has a row whose only namesake in the plan lies outside the branch. */
function* reachesOutside(plan: Listing, file: Listing, holder: TreeNode): Steps<boolean> {
  const inside = new Set<TreeNode>();
  yield* eachOf(plan.under(holder), (row) => inside.add(row));
  const namesakesOf = yield* plan.namesakesOf(file.rows);
  let reaches = false;
  yield* eachOf(file.rows, (row) => {
    const [namesake, another] = namesakesOf(row);
    reaches ||= namesake !== undefined && !another && !inside.has(namesake);
  });
  return reaches;
}

/** The file's only top row, if that heads others. */
export function onlySectionOf(file: Listing): TreeNode | undefined {
  const [top] = file.rows;
  return top?.children.length && rootOf(file).children.length === 1 ? top : undefined;
}

/** Whether the file that a section came from has brought other sections, outside it. */
function* isOneOfSeveral(plan: Listing, section: TreeNode): Steps<boolean> {
  const inside = new Set([section]);
  yield* eachOf(plan.under(section), (row) => inside.add(row));
  return yield* someOf(
    plan.rows,
    (row) => row.children.length > 0 && originOf(row) === originOf(section) && !inside.has(row),
  );
}

/** Of places that fit equally, the one around the selected row is taken. */
export function* anchorOf(plan: Listing, file: Listing, selected?: NodeId): Steps<Anchor> {
  const { places, upper } = yield* placesOf(plan, file);
  const around = new Set(pathTo(plan, selected ?? '').map(({ id }) => id));
  const isAround = ({ holder }: Place): number => Number(around.has(holder.id));
  const isBetter = (a: Place, b: Place): boolean =>
    (a.found - b.found || a.equal - b.equal || isAround(a) - isAround(b)) > 0;
  const atRoot = places.find(({ holder }) => holder.id === plan.rootId);
  const best = places.reduce<Place | undefined>(
    (leader, place) => (!leader || isBetter(place, leader) ? place : leader),
    atRoot,
  );
  const holdsFile = (best?.found ?? 0) * 2 > upper;
  const row = rootOf(plan);
  const origin = best && originOf(best.example);
  // A revision may also have dropped all else, so something must say that only this part is meant.
  const isNamed = (part: TreeNode): boolean =>
    around.has(part.id) || nameKeyOf(rootOf(file)).includes(nameKeyOf(part));
  if (best && holdsFile && onlySectionOf(file) && isNamed(best.example)) {
    const { holder, example: section } = best;
    if (yield* isOneOfSeveral(plan, section)) return { row: holder, holdsFile, origin, section };
  }
  if (!best || best === atRoot) return { row, holdsFile, origin };
  const { holder, found } = best;
  if (origin !== undefined && origin !== originOf(holder)) {
    return { row: yield* aroundOrigin(plan, best), holdsFile, origin };
  }
  const isMeant = origin === undefined || isNamed(holder);
  const isSection =
    isMeant &&
    holdsFile &&
    !atRoot &&
    found >= LEAST_OF_SECTION &&
    !(yield* reachesOutside(plan, file, holder));
  return isSection ? { row: holder, holdsFile, origin } : { row, holdsFile: false };
}
