import type { Proposal } from '../../merge/proposal';
import type { Run } from '../../research/run';
import type { NodeId } from '../../tree/node';

/** A button under a message. It is plain data, so that it still works after a reload. */
export interface ChatAction {
  readonly label: string;
  /** The id of a command. */
  readonly command: string;
  readonly argument?: string;
}

/** A node that a message lists. Clicking it selects the node. */
export interface NodeReference {
  readonly id: NodeId;
  readonly name: string;
  /** Shown beside the name, such as its path or its cost. */
  readonly detail?: string;
}

export type MessageBody =
  | { readonly kind: 'user'; readonly text: string }
  | {
      readonly kind: 'assistant';
      readonly text: string;
      /** Without this the text is shown as it stands, line breaks included. */
      readonly markdown?: boolean;
      readonly nodes?: readonly NodeReference[];
      readonly actions?: readonly ChatAction[];
    }
  | { readonly kind: 'run'; readonly runId: string; readonly actions?: readonly ChatAction[] }
  | {
      readonly kind: 'proposal';
      readonly text: string;
      readonly proposal: Proposal;
      /** The button that accepts it, such as "Apply changes". */
      readonly acceptLabel: string;
      readonly review?: Run['review'];
    };

export type Message = MessageBody & {
  readonly id: string;
  readonly projectId: string;
  /** Epoch milliseconds. It orders the thread. */
  readonly createdAt: number;
};
