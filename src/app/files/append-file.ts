import { signal } from '@preact/signals';
import { oncePer } from '../../common/remembered';
import { isBlank } from '../../fields/values';
import { suggestionsFromTree } from '../../merge/from-tree';
import type { Proposal, Suggestion } from '../../merge/proposal';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf } from '../../tree/patterns';
import { projectOf, rootOf, type Tree } from '../../tree/tree';
import type { App } from '../app';
import { appendedEstimate } from './append-estimate';
import { readFile } from './open-file';

interface FileToAppend {
  readonly name: string;
  readonly proposal: Proposal;
  readonly warnings: readonly string[];
}

/** The file whose preview is showing. */
export const fileToAppend = oncePer((_: App) => signal<FileToAppend | null>(null));

/** The fields that the file fills, so that their values show in a plan of another pattern. */
function filledFields(tree: Tree): FieldDefinition[] {
  const keys = new Set<string>();
  for (const node of tree.nodes()) {
    for (const key in node.fields) {
      if (!isBlank(node.fields[key])) keys.add(key);
    }
  }
  return fieldsOf(projectOf(tree)).filter(({ key }) => keys.has(key));
}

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
  const read = file && (await readFile(app, file).catch(() => null));
  if (!file || !read) return;
  const { selection, zoom, tree } = app.project.peek();
  const { rates, warnings } = appendedEstimate(read.tree, tree);
  const proposal = {
    label: 'Append file',
    destination: selection.peek().at(-1) ?? zoom.peek(),
    columns: filledFields(read.tree),
    rates,
    suggestions: [...rootText(read.tree, tree), ...suggestionsFromTree(read.tree)],
  };
  fileToAppend(app).value = {
    name: file.name,
    proposal,
    warnings: [...read.warnings, ...warnings],
  };
  app.layout.openDialog('append-file');
}
