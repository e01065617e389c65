// Whether an appended file is one that the plan has had before, or only shares some names with it.
import { addTo } from '../../common/records';
import { eachOf, type Steps } from '../../common/steps';
import { TextMap } from '../../common/text-map';
import type { NodeId, TreeNode } from '../../tree/node';
import { PERCENT } from '../../tree/patterns';
import { type Listing, nameKeyOf } from './listing';
import { originOf } from './origin';
import { figuresOf, workingOf } from './pairing';

/** Two trades' quotes share a few names, such as Labour and Sundries, but seldom this many. */
const MANY_LINES = 5;

/** What the file has in common with an earlier one. */
interface Overlap {
  lines: number;
  readonly shared: Set<TreeNode>;
  /** The file's lines with the figures of one that it does not name, and which may be renamed. */
  readonly renamed: Set<TreeNode>;
  /** The headings of the shared lines. */
  readonly sections: Set<NodeId | null>;
  hasEqualLine: boolean;
}

const isLine = (row: TreeNode): boolean =>
  row.children.length === 0 && row.fields[PERCENT.key] === undefined && figuresOf(row) !== '';

function isVersion(
  { lines, shared, renamed, sections, hasEqualLine }: Overlap,
  inFile: number,
): boolean {
  const smaller = Math.min(lines, inFile);
  const found = shared.size + [...renamed].filter((row) => !shared.has(row)).length;
  if (found >= smaller && hasEqualLine) return true;
  return shared.size * 2 > smaller && (shared.size >= MANY_LINES || sections.size > 1);
}

/** The origins of the plan's files of which this one is no version. Its top rows go under `home`. */
export function* otherFilesThan(file: Listing, plan: Listing, home: NodeId): Steps<string[]> {
  const byPath = new TextMap<TreeNode[]>();
  const pathOf = (row: TreeNode, heading?: TreeNode): string =>
    `${heading ? nameKeyOf(heading) : ''}\n${nameKeyOf(row)}`;
  const byFigures = new TextMap<TreeNode>();
  let inFile = 0;
  yield* eachOf(file.rows, (row) => {
    if (!isLine(row)) return;
    const path = pathOf(row, row.parent === file.rootId ? undefined : file.parentOf(row));
    addTo(byPath, path, row);
    byFigures.set(workingOf(row), row);
    inFile++;
  });
  const overlaps = new Map<string, Overlap>();
  /** How many lines of one path an origin has had so far, so that namesakes pair in order. */
  const met = new TextMap<number>();
  yield* eachOf(plan.rows, (row) => {
    const [origin, heading] = [originOf(row), plan.parentOf(row)];
    if (origin === undefined || !heading || !isLine(row)) return;
    const overlap = overlaps.get(origin) ?? {
      lines: 0,
      shared: new Set(),
      renamed: new Set(),
      sections: new Set(),
      hasEqualLine: false,
    };
    overlaps.set(origin, overlap);
    overlap.lines++;
    const isTop = heading.id === home || originOf(heading) !== origin;
    const path = isTop && !byPath.get(pathOf(row, heading)) ? pathOf(row) : pathOf(row, heading);
    const earlier = met.get(origin + path) ?? 0;
    const twin = byPath.get(path)?.[earlier];
    if (!twin) {
      const renamed = byFigures.get(workingOf(row));
      if (renamed) overlap.renamed.add(renamed);
      return;
    }
    met.set(origin + path, earlier + 1);
    overlap.shared.add(twin);
    overlap.sections.add(twin.parent);
    overlap.hasEqualLine ||= workingOf(row) === workingOf(twin);
  });
  return [...overlaps].flatMap(([origin, overlap]) => (isVersion(overlap, inFile) ? [] : origin));
}
