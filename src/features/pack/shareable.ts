// The one place where what is private leaves a plan, so that no part can show it by mistake.
import type { App } from '../../app/app';
import { leftoverFields } from '../../app/fields/node-fields';
import { copyWithoutKeys } from '../../app/files/export-file';
import { mitigationField } from '../../app/risks/add-risk';
import { eachOf, type Steps } from '../../common/steps';
import { costKeyOf } from '../../estimate/totals';
import { withoutLogins } from '../../evidence/links';
import type { Source } from '../../evidence/source';
import { isBlank } from '../../fields/values';
import { citingItsWork } from '../../formats/cited-work';
import { TIMING_KEYS } from '../../schedule/activity';
import { leadTimeKeys } from '../../schedule/basis';
import type { ProjectInfo, TreeNode } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';

/** What the user has ticked, of what otherwise stays out. */
export interface Sharing {
  readonly keepsNotes: boolean;
  /** The keys of the plan's own columns. */
  readonly columns?: readonly string[];
}

export const NOTHING_PRIVATE: Sharing = { keepsNotes: false };

/** Without these the total or the dates would be others. */
const keysWorkedWith = (info: ProjectInfo): string[] => [
  costKeyOf(info),
  ...TIMING_KEYS,
  ...leadTimeKeys(info),
];

/** The fields that need no tick. */
function usualKeys(info: ProjectInfo): string[] {
  const builtIn = [...fieldsOf({ ...info, columns: [] }), mitigationField(info)];
  return [...builtIn.map(({ key }) => key), ...keysWorkedWith(info)];
}

/** Those that have a value, and stay out unless they are ticked. */
export function* ownColumnsOf(tree: Tree): Steps<FieldDefinition[]> {
  const info = projectOf(tree);
  const defined = fieldsOf(info);
  const usual = new Set(usualKeys(info));
  const holders = new Map<string, TreeNode>();
  yield* eachOf(tree.nodes(), (node) => {
    for (const key in node.fields) {
      if (!usual.has(key) && !isBlank(node.fields[key])) holders.set(key, node);
    }
  });
  const leftovers = [...new Set(holders.values())].flatMap((node) => leftoverFields(node, info));
  const fields = new Map([...defined, ...leftovers].map((field) => [field.key, field]));
  return [...fields.values()].filter(({ key }) => holders.has(key));
}

/** A page that came with a withheld value and no text goes with that value. */
function withOnly(node: TreeNode, keys: ReadonlySet<string>): TreeNode {
  const hasOnlyShared = (all: object = {}): boolean =>
    Object.keys(all).every((key) => keys.has(key));
  if (hasOnlyShared(node.fields) && hasOnlyShared(node.evidence)) return node;
  const isShared = ([key]: [string, unknown]): boolean => keys.has(key);
  const [fields, evidence] = [Object.entries(node.fields), Object.entries(node.evidence ?? {})];
  const isWithheld = ({ url }: Source): boolean => {
    const uses = evidence.filter(([, { source }]) => source.url === url);
    return uses.length > 0 && !uses.some(isShared) && !node.description.trim();
  };
  return {
    ...node,
    fields: Object.fromEntries(fields.filter(isShared)),
    evidence: node.evidence && Object.fromEntries(evidence.filter(isShared)),
    sources: node.sources.filter((source) => !isWithheld(source)),
  };
}

const publicSource = (source: Source): Source => ({
  ...source,
  url: withoutLogins(source.url),
  title: withoutLogins(source.title),
});

function withPublicSource<Cited extends { readonly source?: Source }>(
  all: Readonly<Record<string, Cited>>,
): Record<string, Cited> {
  const entries = Object.entries(all).map(([key, one]) => [
    key,
    one.source ? { ...one, source: publicSource(one.source) } : one,
  ]);
  return Object.fromEntries(entries);
}

function withPublicSources(node: TreeNode): TreeNode {
  const { sources, evidence, project } = node;
  if (sources.length === 0 && !evidence && !project?.rates) return node;
  return {
    ...node,
    sources: sources.map(publicSource),
    ...(evidence && { evidence: withPublicSource(evidence) }),
    ...(project?.rates && { project: { ...project, rates: withPublicSource(project.rates) } }),
  };
}

/** A baseline keeps the fields that the `present` plan does, so that none seems to have changed. */
export function* shareableCopy(
  app: App,
  tree: Tree,
  { keepsNotes, columns = [] }: Sharing,
  copies: Map<TreeNode, TreeNode>,
  present?: ProjectInfo,
): Steps<Tree> {
  const info = projectOf(tree);
  const keys = new Set([...usualKeys(present ?? info), ...columns]);
  // A baseline that added up another field needs copies that keep it.
  const ownKeys = keysWorkedWith(info).filter((key) => !keys.has(key));
  for (const key of ownKeys) keys.add(key);
  function prepare(node: TreeNode): TreeNode {
    const shared = withPublicSources(withOnly(citingItsWork(node), keys));
    return shared.notes && !keepsNotes ? { ...shared, notes: '' } : shared;
  }
  return yield* copyWithoutKeys(app, tree, prepare, ownKeys.length === 0 ? copies : undefined);
}
