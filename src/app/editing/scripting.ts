import { isMoney, type NodeId, type TreeNode } from '../../tree/node';
import { nodeAt, rootOf } from '../../tree/tree';
import { project } from '../project';

interface OutlineNode {
  id: string;
  name: string;
  description: string;
  notes: string;
  /** A money field is a number, with `<key>Currency` and, for a rate, `<key>Per` beside it. */
  fields: Record<string, unknown>;
  sources: { title: string; url: string }[];
  children: OutlineNode[];
}

function plainFields(node: TreeNode): Record<string, unknown> {
  const entries: [string, unknown][] = [];
  for (const [key, value] of Object.entries(node.fields)) {
    if (!isMoney(value)) {
      entries.push([key, value]);
      continue;
    }
    entries.push([key, value.amount], [`${key}Currency`, value.currency]);
    if (value.per) entries.push([`${key}Per`, value.per]);
  }
  return Object.fromEntries(entries);
}

function plainNode(node: TreeNode): OutlineNode {
  const { id, name, description, notes } = node;
  const sources = node.sources.map(({ title, url }) => ({ title, url }));
  return { id, name, description, notes, fields: plainFields(node), sources, children: [] };
}

function outline(): OutlineNode {
  project.value.flush();
  const { tree } = project.value;
  const root = plainNode(rootOf(tree));
  const unfilled = [root];
  for (let parent = unfilled.pop(); parent; parent = unfilled.pop()) {
    for (const id of nodeAt(tree, parent.id).children) {
      const child = plainNode(nodeAt(tree, id));
      parent.children.push(child);
      unfilled.push(child);
    }
  }
  return root;
}

export const editorScripting = {
  outline,
  select(id: NodeId): void {
    project.value.select(nodeAt(project.value.tree, id).id);
  },
  rename(id: NodeId, name: string): void {
    project.value.edit('Rename', (draft) => draft.update(id, { name: String(name) }));
  },
  undo(): void {
    project.value.undo();
  },
  redo(): void {
    project.value.redo();
  },
};
