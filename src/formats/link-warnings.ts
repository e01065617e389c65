import { TimeSlice } from '../common/pause';
import { clip, counted } from '../common/text';
import { type NodeId, nameOf, type TreeNode } from '../tree/node';
import type { Tree } from '../tree/tree';

type Nodes = Pick<Tree, 'get'>;

const SHOWN = 3;
const SHOWN_IN_CYCLE = 8;
const SHOWN_LENGTH = 60;

/** A link that names no other row, as its file wrote it. */
export interface MissingLink {
  readonly from: string;
  readonly text: string;
}

export function missingLinkWarnings(links: readonly MissingLink[], fate: string): string[] {
  if (links.length === 0) return [];
  const shown = links
    .slice(0, SHOWN)
    .map(({ from, text }) => `"${clip(from, SHOWN_LENGTH)}" on "${clip(text, SHOWN_LENGTH)}"`);
  if (links.length > SHOWN) shown.push(`and ${links.length - SHOWN} more`);
  const count = counted(links.length, 'dependency names', 'dependencies name');
  return [`${count} no other row: ${shown.join('; ')}. ${fate}`];
}

/** For a file whose links are by id. */
export function danglingLinkWarnings(tree: Tree): string[] {
  const missing: MissingLink[] = [];
  for (const node of tree.nodes()) {
    for (const { on } of node.dependencies ?? []) {
      if (!tree.get(on)) missing.push({ from: nameOf(node), text: on });
    }
  }
  return missingLinkWarnings(missing, 'Such a link holds nothing back.');
}

function cycleText(path: readonly TreeNode[]): string {
  const names = path.slice(0, SHOWN_IN_CYCLE).map((node) => clip(nameOf(node), SHOWN_LENGTH));
  const rest = path.length > SHOWN_IN_CYCLE ? [`${path.length - SHOWN_IN_CYCLE} more`] : [];
  return [...names, ...rest, names[0]].join(' → ');
}

/** Names the first few cycles among the links of `linked`. */
export async function cycleWarnings(linked: readonly NodeId[], nodes: Nodes): Promise<string[]> {
  const DONE = -1;
  /** A node's position on the path, for as long as it is there. */
  const positions = new Map<TreeNode, number>();
  const path: TreeNode[] = [];
  const linksFollowed: number[] = [];
  const shown: string[] = [];
  let cycles = 0;
  let steps = 0;
  const slice = new TimeSlice();

  function reach(node: TreeNode | undefined): void {
    if (!node?.dependencies) return;
    const position = positions.get(node);
    if (position === undefined) {
      positions.set(node, path.push(node) - 1);
      linksFollowed.push(0);
    } else if (position !== DONE && ++cycles <= SHOWN) shown.push(cycleText(path.slice(position)));
  }

  for (const start of linked) {
    reach(nodes.get(start));
    for (let node = path.at(-1); node; node = path.at(-1)) {
      const followed = linksFollowed.pop() ?? 0;
      const link = node.dependencies?.[followed];
      if (link) {
        linksFollowed.push(followed + 1);
        reach(nodes.get(link.on));
      } else {
        positions.set(node, DONE);
        path.pop();
      }
      if (++steps % 1024 === 0 && slice.isOver()) await slice.next();
    }
  }
  if (cycles === 0) return [];
  if (cycles > SHOWN) shown.push(`and ${cycles - SHOWN} more`);
  return [
    `The dependencies form ${cycles === 1 ? 'a cycle' : `${cycles} cycles`}: ${shown.join('; ')}. A schedule cannot keep them all, so remove one link of ${cycles === 1 ? 'it' : 'each'}.`,
  ];
}
