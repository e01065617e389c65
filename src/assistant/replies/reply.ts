import type { Steps } from '../../common/steps';
import { clip, grouped } from '../../common/text';
import type { Totals } from '../../estimate/totals';
import type { Schedule } from '../../schedule/schedule';
import type { FieldEvidence, NodeId, TreeNode } from '../../tree/node';
import type { Tree, TreeReader } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { CommandInfo } from '../command';
import type { NodeMatch } from '../node-finder';
import type { TreeRequest } from '../requests/request';
import type { ViewWording } from '../requests/view-rules';
import { unquote } from '../wording/words';

/** The open project at the moment of a request. */
export interface Scene {
  readonly tree: Tree;
  readonly selection: readonly NodeId[];
  /** What "it" stands for, if not the selection. */
  readonly focus?: { readonly nodes: readonly NodeId[] };
  /** The branch that fills the view. */
  readonly zoom: NodeId;
  readonly commands: readonly CommandInfo[];
  readonly views: readonly ViewWording[];
  /** YYYY-MM-DD. */
  readonly today: string;
  /** Of the pattern's own total, without a field. */
  totals(field?: string): Totals;
  schedule(): Schedule;
  isStale(evidence: FieldEvidence): boolean;
}

interface ListedNode {
  readonly id: NodeId;
  readonly name: string;
  readonly detail?: string;
}

/** What to say, and what the app is to do. Making a reply changes nothing. */
export interface Reply {
  /** When empty, the command's own words are said. */
  readonly text: string;
  readonly markdown?: boolean;
  readonly nodes?: readonly ListedNode[];
  readonly choices?: readonly { readonly label: string; readonly request: TreeRequest }[];
  /** Buttons that run a command. */
  readonly offers?: readonly { readonly label: string; readonly command: string }[];
  /** The nodes that were asked about, which "it" means next. */
  readonly about?: readonly NodeId[];
  readonly select?: readonly NodeId[];
  readonly command?: { readonly id: string; readonly argument?: string };
  /** How often to run the command; once when absent. */
  readonly times?: number;
}

/** A request whose names have been found in the plan. */
export interface Asked {
  readonly request: TreeRequest;
  readonly scene: Scene;
  /** Empty when the request names none. */
  readonly nodes: readonly TreeNode[];
}

/** One that may have to visit every row answers in steps. */
export type Responder = (asked: Asked) => Reply | Steps<Reply>;

/** One line for each node that was named. */
export function* aboutEach(asked: Asked, answer: (asked: Asked) => Steps<Reply>): Steps<Reply> {
  const lines: string[] = [];
  for (const node of asked.nodes) lines.push((yield* answer({ ...asked, nodes: [node] })).text);
  return { text: lines.join('\n') };
}

export const SELECT_FIRST: Reply = { text: 'Select a node first' };
export const MOST_LISTED = 10;
const LONGEST_NAME = 80;

export function nameOf({ name }: Pick<TreeNode, 'name'>): string {
  return clip(name, LONGEST_NAME) || 'Untitled';
}

export const quoted = (node: Pick<TreeNode, 'name'>): string => `“${nameOf(node)}”`;

/** Names a few nodes, and counts more than a few. */
export function named(nodes: readonly Pick<TreeNode, 'name'>[], most = 5): string {
  const names = nodes.slice(0, most).map(quoted);
  if (nodes.length > most) names.push(`${grouped(nodes.length - most)} more`);
  return new Intl.ListFormat('en-GB').format(names);
}

/** The nearest ancestors, which tell two nodes of one name apart. */
export function placeOf(tree: TreeReader, node: TreeNode): string {
  return pathTo(tree, node.id).slice(1, -1).slice(-3).map(nameOf).join(' › ');
}

export function listed<Node extends Pick<TreeNode, 'id' | 'name'>>(
  nodes: readonly Node[],
  detailOf: (node: Node) => string,
): ListedNode[] {
  return nodes
    .slice(0, MOST_LISTED)
    .map((node) => ({ id: node.id, name: nameOf(node), detail: detailOf(node) }));
}

/** The nodes that a request names, or else the selected ones. */
export function targetsOf({ nodes, scene }: Asked): readonly TreeNode[] {
  return nodes.length > 0 ? nodes : scene.selection.flatMap((id) => scene.tree.get(id) ?? []);
}

const MOST_CHOICES = 6;

/** The question to ask when words fit no node for certain, and the nodes to offer as answers. */
export function whichNode(
  words: string,
  { fit, nodes, isPronoun }: NodeMatch,
  tree: TreeReader,
): { text: string; options: { label: string; id: string }[] } {
  const name = `“${unquote(words)}”`;
  const options = nodes.slice(0, MOST_CHOICES).map((node) => {
    const place = placeOf(tree, node);
    return { id: node.id, label: place ? `${nameOf(node)} (${place})` : nameOf(node) };
  });
  if (isPronoun) return { text: `${name} is also the name of a node. Which do you mean?`, options };
  if (fit === 'none') return { text: `There is no node called ${name} in this plan.`, options };
  if (fit === 'loose') return { text: `No node is called exactly ${name}. Did you mean:`, options };
  const more = nodes.length > MOST_CHOICES ? ' If it is not here, select it and say “this”.' : '';
  return { text: `Several nodes are called ${name}. Which one?${more}`, options };
}
