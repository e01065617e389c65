import { pause } from '../../common/pause';
import { isRecord } from '../../common/records';
import { messageOf } from '../../common/text';
import { buildTree } from '../build-tree';
import { danglingLinkWarnings } from '../link-warnings';
import { FileError, LIMITS, OWN_LIMITS, type PlanFile } from '../plan-file';
import type { Raw } from '../records';
import { BASELINES_KEY, Fingerprint, readBaselines } from './baselines';
import { CHILD_KEYS } from './fields';
import { BranchReader } from './read-branch';

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    const cause = messageOf(error);
    throw new FileError(`The file is damaged or cut short: it is not valid JSON (${cause}).`);
  }
}

const hasName = (raw: Raw): boolean => typeof (raw.name ?? raw.title) === 'string';

function holdsNodes(list: unknown): boolean {
  if (!Array.isArray(list)) return false;
  return list.length === 0 || list.some((entry) => isRecord(entry) && hasName(entry));
}

/** Many replies and feeds have a list of `items`, so that key alone proves little. */
function isPlan(value: unknown): value is Raw {
  if (!isRecord(value)) return false;
  if (value.type === 'root' && hasName(value)) return true;
  const keys = CHILD_KEYS.filter((key) => holdsNodes(value[key]));
  const isMarked = value.id === 'root' || isRecord(value.treebeard) || value.pattern !== undefined;
  if (isMarked) return keys.length > 0 || (value.id === 'root' && hasName(value));
  if (keys.length === 0) return false;
  if (typeof value.name === 'string') return true;
  const lists = keys.map((key) => value[key] as unknown[]);
  if (keys.some((key) => key !== 'items')) return hasName(value) || lists.flat().length > 0;
  return hasName(value) && !('version' in value || 'kind' in value || '$schema' in value);
}

export async function readJson(text: string, marksRows = false): Promise<PlanFile> {
  // Parsing cannot be sliced, so it gets a task to itself.
  await pause();
  return readParsed(parse(text), marksRows);
}

/** With `marksRows`, each row is marked as from this file, unless the plan says which rows are. */
export async function readParsed(file: unknown, marksRows = false): Promise<PlanFile> {
  if (!isPlan(file)) {
    throw new FileError(
      'The file is JSON, but it is not a plan. A plan is one object with a "name" and a list of "children", as TreeListy saves it.',
    );
  }
  const { [BASELINES_KEY]: writtenBaselines, ...root } = file;
  const fingerprint = writtenBaselines === undefined ? undefined : new Fingerprint();
  // Baselines are taken against the rows as they were written.
  const reader = new BranchReader(root, marksRows && !fingerprint, fingerprint);
  const { folded, isOurs, nodes } = reader;
  const warnings: string[] = [];
  const limits = isOurs ? OWN_LIMITS : LIMITS;
  const read = reader.read.bind(reader);
  const tree = await buildTree<unknown>(root, read, warnings, () => nodes.project, limits);
  if (reader.hasMarkedWrongly) return readParsed(file);
  warnings.push(...reader.repairs);
  // Our own files keep the links to deleted nodes, which undo may bring back.
  if (reader.hasLinks && !isOurs) warnings.push(...danglingLinkWarnings(tree));
  warnings.push(...reader.warnings);
  if (!fingerprint) return { tree, warnings, folded };
  const baselines = await readBaselines(writtenBaselines, { tree, root, fingerprint }, warnings);
  return { tree, warnings, folded, baselines };
}
