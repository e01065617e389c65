import { runSliced, type Steps } from '../../common/steps';
import { counted, messageOf } from '../../common/text';
import { citingItsWork } from '../../formats/cited-work';
import type { ExportFormat } from '../../formats/plan-file';
import { EXPORT_FORMATS } from '../../formats/plan-file';
import defer * as reopening from '../../formats/reopening';
import { writePlanFile } from '../../formats/write';
import { type BaselineLink, mapRecords } from '../../tree/baseline';
import type { TreeNode } from '../../tree/node';
import { NodeTable } from '../../tree/node-table';
import { rootOf, Tree } from '../../tree/tree';
import type { App } from '../app';
import { download, fileNameFor } from '../download';
import type { Project } from '../project/project';

/**
 * Exporting yields to the page, and edits made meanwhile must not tear the file. `copies` are those
 * made already, for trees that share most of their records.
 */
export function* copyWithoutKeys(
  app: App,
  tree: Tree,
  prepare: (node: TreeNode) => TreeNode = (node) => node,
  copies?: Map<TreeNode, TreeNode>,
): Steps<Tree> {
  const nodes = new NodeTable(tree.size);
  for (const node of [...tree.nodes()]) {
    const copy = copies?.get(node) ?? withoutKeys(app, prepare(node));
    copies?.set(node, copy);
    nodes.add(copy);
    if (node.photos || nodes.size % 256 === 0) yield;
  }
  return new Tree(tree.rootId, nodes);
}

/** The ids of its children are not searched, which in a long list would be one long task. */
function withoutKeys({ settings }: App, node: TreeNode): TreeNode {
  const { children } = node;
  if (children.length === 0) return settings.hidingKeys(node);
  return { ...settings.hidingKeys({ ...node, children: [] }), children };
}

function* baselinesWithoutKeys(
  { settings }: App,
  links: readonly BaselineLink[],
): Steps<BaselineLink[]> {
  const hidden = yield* mapRecords(links, (record) => settings.hidingKeys(record));
  return hidden.map((link) => ({ ...link, baseline: settings.hidingKeys(link.baseline) }));
}

export async function exportAs(
  app: App,
  format: ExportFormat,
  source: Project = app.project.peek(),
  remarks: string[] = [],
): Promise<Blob> {
  source.flush();
  const links = format === 'json' ? source.baselines.links() : [];
  const prepare = format === 'json' ? undefined : citingItsWork;
  const tree = await runSliced(copyWithoutKeys(app, source.tree, prepare));
  const baselines = await runSliced(baselinesWithoutKeys(app, links));
  if (links.length > 0) {
    remarks.push(
      `The file holds ${counted(links.length, 'baseline')}, with the rows and notes that were changed or deleted since.`,
    );
  }
  return writePlanFile(tree, format, source.folded.peek(), remarks, baselines);
}

/** In one of the plan's own formats, or one that a feature adds. */
export async function exportByName(app: App, format: string): Promise<Blob> {
  if (Object.hasOwn(EXPORT_FORMATS, format)) return exportAs(app, format as ExportFormat);
  const added = new Map(app.features.flatMap(({ exports = {} }) => Object.entries(exports)));
  const write = added.get(format);
  if (write) return write(app);
  const known = [...Object.keys(EXPORT_FORMATS), ...added.keys()].join(', ');
  throw new Error(`"${format}" is not an export format. Choose from: ${known}.`);
}

async function warnIfNotReopened(
  app: App,
  blob: Blob,
  tree: Tree,
  format: ExportFormat,
): Promise<void> {
  const cause = await reopening.whyNotReopened(blob, tree, format);
  if (!cause) return;
  const advice = format === 'json' ? '' : ' For a copy that does, export it as JSON.';
  app.workspace.notice.value = {
    text: `The ${EXPORT_FORMATS[format].label} export is complete, but will not open here again.${advice}`,
    details: [cause],
  };
}

export async function downloadAs(
  app: App,
  format: ExportFormat,
  source: Project = app.project.peek(),
): Promise<void> {
  try {
    const remarks: string[] = [];
    const blob = await exportAs(app, format, source, remarks);
    download(blob, fileNameFor(app, rootOf(source.tree).name, EXPORT_FORMATS[format].extension));
    if (format === 'json') app.workspace.lastDownloaded.value = { projectId: source.id };
    if (remarks.length > 0) app.toasts.show(remarks.join(' '));
    await warnIfNotReopened(app, blob, source.tree, format);
  } catch (error) {
    app.toasts.show(`Could not export the plan. ${messageOf(error)}`, { tone: 'error' });
  }
}

/** The open project, and any other whose changes the store has not taken. */
export async function downloadUnsaved(app: App): Promise<void> {
  for (const session of app.workspace.sessions.peek().values()) {
    const isWanted = session.project === app.project.peek() || session.replica.hasUnsavedWork;
    if (isWanted) await downloadAs(app, 'json', session.project);
  }
}
