import type { NodeId, TreeNode } from '../../tree/node';
import { plainFields } from '../../tree/plain-fields';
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

function plainNode(node: TreeNode): OutlineNode {
  const { id, name, description, notes } = node;
  const sources = node.sources.map(({ title, url }) => ({ title, url }));
  const fields = plainFields(Object.entries(node.fields));
  return { id, name, description, notes, fields, sources, children: [] };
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
