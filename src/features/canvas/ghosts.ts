import type { PendingPreview } from '../../app/review/pending';
import type { Preview, PreviewRow } from '../../merge/preview-types';
import { createNode, type NodeId, type TreeNode } from '../../tree/node';

/** More would bury the plan. The review in the chat lists them all. */
const MOST_GHOSTS = 300;

/** A node that accepting a suggestion would add. Its parent is a node or an earlier ghost. */
export interface Ghost {
  readonly node: TreeNode;
  readonly ticked: boolean;
}

export interface Suggested {
  readonly ghosts: readonly Ghost[];
  /** The nodes that ticked suggestions would change. */
  readonly updated: ReadonlySet<NodeId>;
}

class GhostList {
  readonly ghosts = new Map<NodeId, Ghost>();
  readonly #rootId: NodeId;

  constructor(rootId: NodeId) {
    this.#rootId = rootId;
  }

  addRow(offerId: string, preview: Preview, row: PreviewRow): void {
    const idOf = (key: string): NodeId => `ghost:${offerId}:${key}`;
    const { name, fields = {}, sources = [] } = row.suggestion;
    const named = row.parent && ('id' in row.parent ? row.parent.id : idOf(row.parent.key));
    const parent = named ?? this.#holderOf(preview);
    const node = createNode({ id: idOf(row.key), parent, name, fields, sources });
    this.ghosts.set(node.id, { node, ticked: row.ticked });
  }

  #holderOf({ destination, group }: Preview): NodeId {
    const phase = destination.id ?? this.#heading(this.#rootId, destination.name);
    return group ? (group.id ?? this.#heading(phase, group.name)) : phase;
  }

  /** A phase or group that is yet to be made. Offers that name the same one share it. */
  #heading(parent: NodeId, name: string): NodeId {
    const id = `ghost:${parent}:${name}`;
    this.ghosts.set(id, { node: createNode({ id, parent, name }), ticked: true });
    return id;
  }
}

export function suggestedBy(pending: readonly PendingPreview[], rootId: NodeId): Suggested {
  const list = new GhostList(rootId);
  const updated = new Set<NodeId>();
  for (const { offer, preview } of pending) {
    if (preview.needsDestination) continue;
    for (const row of preview.rows) {
      if (row.status === 'update' && row.match && row.ticked) updated.add(row.match.id);
      if (row.status !== 'new' || row.repeats || list.ghosts.size >= MOST_GHOSTS) continue;
      list.addRow(offer.id, preview, row);
    }
  }
  return { ghosts: [...list.ghosts.values()], updated };
}
