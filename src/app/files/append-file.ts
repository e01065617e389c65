import { signal } from '@preact/signals';
import { pause } from '../../common/pause';
import { oncePer } from '../../common/remembered';
import { runSliced } from '../../common/steps';
import { suggestionsFromTree } from '../../merge/from-tree';
import type { Proposal, Suggestion } from '../../merge/proposal';
import { anchorOf } from '../../merge/revision/anchor';
import { otherFilesThan } from '../../merge/revision/earlier-files';
import { Listing } from '../../merge/revision/listing';
import { scheduleWarnings } from '../../merge/schedule-warnings';
import { rootOf, type Tree } from '../../tree/tree';
import type { App } from '../app';
import { placeWarnings } from './append-estimate';
import { type IncomingFile, readIncoming } from './incoming-file';

interface FileToAppend {
  readonly name: string;
  readonly proposal: Proposal;
  readonly warnings: readonly string[];
  /** Where the plan has most of it already. `place` names the branch, unless that is the root. */
  readonly revised?: {
    readonly file: IncomingFile;
    readonly place: string;
    /** It has the names of an earlier file's rows, but is taken for another file. */
    readonly isAnother: boolean;
  };
}

/** The file whose preview is showing. */
export const fileToAppend = oncePer((_: App) => signal<FileToAppend | null>(null));

/** The file's top node is not appended, so what it says becomes a node beside its branches. */
function rootText(file: Tree, plan: Tree): Suggestion[] {
  const { id, name, description, notes, sources, children } = rootOf(file);
  const own = rootOf(plan);
  const isNews =
    !own.description.includes(description) ||
    !own.notes.includes(notes) ||
    sources.some(({ url }) => !own.sources.some((source) => source.url === url));
  return isNews && children.length > 0 ? [{ key: id, name, description, notes, sources }] : [];
}

/** Shows what the file would add to the open plan. Nothing changes until the user accepts. */
export async function previewAppend(app: App, file: File | undefined): Promise<void> {
  const incoming = file && (await readIncoming(app, file, true).catch(() => null));
  if (!incoming) return;
  const { selection, zoom, tree } = incoming.project;
  const selected = selection.peek().at(-1) ?? zoom.peek();
  const plan = await runSliced(Listing.of(tree));
  const rows = await runSliced(Listing.of(incoming.tree));
  // A file that the plan has already goes where it is, whatever happens to be selected.
  const { row, holdsFile, origin } = await runSliced(anchorOf(plan, rows, selected));
  const otherFiles = await runSliced(otherFilesThan(rows, plan, row.id));
  const isAnother = origin !== undefined && otherFiles.includes(origin);
  const hasHeadings = rootOf(rows).children.length < rows.rows.length;
  const branches = await runSliced(suggestionsFromTree(incoming.tree, incoming.totals));
  const proposal = {
    label: 'Append file',
    destination: holdsFile && (!isAnother || hasHeadings) ? row.id : selected,
    ...incoming.extras,
    total: incoming.totals.of(incoming.tree.rootId),
    otherFiles,
    suggestions: rootText(incoming.tree, tree).concat(branches),
  };
  await pause();
  if (app.project.peek() !== incoming.project) return;
  fileToAppend(app).value = {
    name: incoming.name,
    proposal,
    warnings: [
      ...incoming.warnings,
      ...placeWarnings(incoming.tree, incoming.totals),
      ...scheduleWarnings(incoming.tree, tree),
    ],
    ...(holdsFile && {
      revised: { file: incoming, isAnother, place: row.parent === null ? '' : row.name },
    }),
  };
  app.layout.openDialog('append-file');
}
