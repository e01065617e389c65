import { type Signal, signal } from '@preact/signals';
import { suggestionsFromTree } from '../../merge/from-tree';
import type { Proposal } from '../../merge/proposal';
import { isBlank } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { fieldsOf } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { openDialog } from '../layout';
import { project } from '../project';
import { readFile } from './open-file';

interface FileToAppend {
  readonly name: string;
  readonly proposal: Proposal;
  readonly warnings: readonly string[];
}

/** The file whose preview is showing. */
export const fileToAppend: Signal<FileToAppend | null> = signal(null);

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

/** Shows what the file would add to the open plan. Nothing changes until the user accepts. */
export async function previewAppend(file: File | undefined): Promise<void> {
  const read = file && (await readFile(file).catch(() => null));
  if (!file || !read) return;
  const { selection, zoom } = project.peek();
  const proposal = {
    label: 'Append file',
    destination: selection.peek().at(-1) ?? zoom.peek(),
    columns: filledFields(read.tree),
    suggestions: suggestionsFromTree(read.tree),
  };
  fileToAppend.value = { name: file.name, proposal, warnings: read.warnings };
  openDialog('append-file');
}
