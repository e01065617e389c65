// Which of the plan's rows a revised file's rows are.
import { addOne, addTo } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import type { NodeId, TreeNode } from '../../tree/node';
import type { Exported } from '../../tree/prints';
import { rootOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import { anchorOf } from './anchor';
import type { Listing } from './listing';
import { codeOf, isFromFile, type Origin, originOf } from './origin';
import { Pairing, type SameRows, type Twins } from './pairing';
import { haveShifted } from './renumbering';

export interface Matching extends Pick<Pairing, 'inPlan' | 'inFile' | 'renamed'> {
  readonly anchor: TreeNode;
  /** The only branch under it that the file speaks of. */
  readonly section?: TreeNode | undefined;
  /** The files that this one revises, the likeliest first. `undefined` stands for unmarked rows. */
  readonly origins: readonly Origin[];
  /** The file's ids or WBS codes have shifted, so paths and names came first. */
  readonly isRenumbered: boolean;
  /** Of a workbook that was exported from this very plan. */
  readonly exported?: Exported;
}

/** A section's name says less of where a file came from than a line's does. */
const SECTION_WEIGHT = 0.001;

const weightOf = ({ children }: TreeNode): number => (children.length > 0 ? SECTION_WEIGHT : 1);

/** The origin with the most rows in the file, and any other that has most of its rows there. */
function* originsOf(plan: Listing, trial: Pairing, byPath: number): Steps<Origin[]> {
  const sizes = new Map<Origin, number>();
  const found = new Map<Origin, number>();
  const foundInPlace = new Map<Origin, number>();
  yield* eachOf(plan.rows, (row) => addOne(sizes, originOf(row), weightOf(row)));
  let seen = 0;
  yield* eachOf(trial.inFile, ([match, row]) => {
    if (seen++ < byPath && row.parent !== null)
      addOne(foundInPlace, originOf(match), weightOf(match));
    if (row.parent !== null) addOne(found, originOf(match), weightOf(match));
  });
  const shareOf = (origin: Origin): number =>
    (foundInPlace.get(origin) ?? 0) / (sizes.get(origin) ?? 1);
  const marked = [...sizes.keys()].filter((origin) => origin !== undefined);
  const ranked = [...found]
    .sort(([a, ofA], [b, ofB]) => ofB - ofA || shareOf(b) - shareOf(a))
    .map(([origin]) => origin);
  if (ranked.length === 0) return marked.length === 1 ? marked : [];
  return ranked.filter((origin, at) => at === 0 || (origin !== undefined && shareOf(origin) > 0.5));
}

/** A row's id in an export is its id in the plan, whoever added the row. */
function* twinsOf(
  plan: Listing,
  file: Listing,
  isOwn: (row: TreeNode) => boolean,
  above: ReadonlySet<TreeNode>,
): Steps<Twins> {
  const byCode = new Map<string, TreeNode[]>();
  yield* eachOf(plan.rows, (row) => {
    if (codeOf(row) !== '' && isOwn(row)) addTo(byCode, codeOf(row), row);
  });
  const withId = (id: NodeId): TreeNode | undefined => {
    const row = plan.get(id);
    return row && !above.has(row) && (isOwn(row) || !isFromFile(row)) ? row : undefined;
  };
  const claims = new Map<TreeNode, TreeNode[]>();
  yield* eachOf(file.rows, (row) => {
    const code = codeOf(row);
    const [coded, another] = byCode.get(code) ?? [];
    const twin = withId(row.id) ?? (another ? undefined : coded) ?? withId(code.replace('id:', ''));
    if (twin) addTo(claims, twin, row);
  });
  const twins = new Map<TreeNode, TreeNode>();
  yield* eachOf(claims, ([twin, [row, another]]) => {
    if (row && !another) twins.set(row, twin);
  });
  return twins;
}

/** A workbook's keys are exact. Its new rows are known by their paths, once they are in the plan. */
export function* matchExported(
  plan: Listing,
  file: Listing,
  exported: Exported,
  sameRows?: SameRows,
): Steps<Matching> {
  const anchor = rootOf(plan);
  const origin = `@${exported.tag} `;
  const isOwn = (row: TreeNode): boolean => originOf(row) === origin;
  const pairing = new Pairing({ plan, file, anchor, isOwn, twins: new Map() });
  yield* eachOf(file.rows, (row) => {
    const twin = plan.get(exported.ids.get(row.id) ?? '');
    if (twin) pairing.pair(row, twin);
  });
  yield* pairing.byPath();
  yield* pairing.byUniqueName();
  yield* pairing.byChoice(sameRows);
  const { inPlan, inFile, renamed } = pairing;
  return { inPlan, inFile, renamed, anchor, origins: [origin], isRenumbered: false, exported };
}

/** By id or WBS code, then by path, then by a name that is unique. */
export function* matchRows(
  plan: Listing,
  file: Listing,
  selected?: NodeId,
  sameRows?: SameRows,
): Steps<Matching> {
  const { row: anchor, section } = yield* anchorOf(plan, file, selected);
  // A first pass, without codes, shows which file this one revises and whether its codes hold.
  const trial = new Pairing({ plan, file, anchor, isOwn: isFromFile, twins: new Map() });
  yield* trial.byPath();
  const byPath = trial.inPlan.size;
  yield* trial.byUniqueName();

  const origins = yield* originsOf(plan, trial, byPath);
  const above = new Set(pathTo(plan, anchor.id));
  const inSection = new Set([section]);
  if (section) yield* eachOf(plan.under(section), (row) => inSection.add(row));
  const isOwn = (row: TreeNode): boolean =>
    origins.includes(originOf(row)) && !above.has(row) && (!section || inSection.has(row));
  const twins = yield* twinsOf(plan, file, isOwn, above);
  const isRenumbered = yield* haveShifted(file, twins, trial);

  // The trial stands unless codes come first, or it was wrong about which rows are this file's.
  let trialStands = twins.size === 0;
  yield* eachOf(plan.rows, (row) => {
    trialStands &&= isOwn(row) === isFromFile(row);
  });
  const pairing = trialStands ? trial : new Pairing({ plan, file, anchor, isOwn, twins });
  if (!trialStands) {
    if (!isRenumbered) yield* eachOf(twins, ([row, twin]) => pairing.pair(row, twin));
    yield* pairing.byPath();
    yield* pairing.byUniqueName();
  }
  yield* pairing.byContents();
  if (isRenumbered) yield* pairing.byConfirmedCode();
  yield* pairing.byChoice(sameRows);
  yield* pairing.byLikeness();
  const { inPlan, inFile, renamed } = pairing;
  return { inPlan, inFile, renamed, anchor, section, origins, isRenumbered };
}
