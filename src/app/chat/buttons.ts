import type { Edit } from '../../assistant/edits/preview';
import type { Focus } from '../../assistant/edits/turn';
import type { WorkflowCall } from '../../assistant/intent/workflow-choice';
import type { TreeRequest } from '../../assistant/requests/request';
import { newId } from '../../tree/node';
import type { ChatAction } from './message';

/** The command behind the assistant's buttons. It is in no registry, so it cannot be typed. */
export const CHAT_BUTTON = 'chat_button';

/** What a button does. It is stored with its message, so it is plain data. */
export type Press =
  | { readonly do: 'web'; readonly message: string; readonly undo?: string }
  | { readonly do: 'tree'; readonly message: string }
  | { readonly do: 'ask'; readonly message: string }
  | { readonly do: 'request'; readonly request: TreeRequest }
  | { readonly do: 'workflow'; readonly call: WorkflowCall }
  | { readonly do: 'undo'; readonly step: string }
  | {
      readonly do: 'orders';
      readonly requests: readonly TreeRequest[];
      readonly focus: Focus;
      /** More than the node was in doubt, so the answer leads to a preview. */
      readonly isDoubted: boolean;
    }
  | {
      readonly do: 'apply';
      readonly edits: readonly Edit[];
      readonly shown: string;
      /** Stands for the nodes that the edits would delete. */
      readonly deleted?: number;
      /** A step to take back first. */
      readonly undo?: string;
    }
  | { readonly do: 'stop'; readonly runId: string; readonly message?: string }
  | { readonly do: 'dismiss' };

/** The key tells this button from an earlier one with the same job. */
export function button(label: string, press: Press): ChatAction {
  return { label, command: CHAT_BUTTON, argument: JSON.stringify({ ...press, key: newId() }) };
}

export const searchInstead = (message: string, undo?: string): ChatAction =>
  button('Search the web instead', { do: 'web', message, undo });

export const OPEN_SETTINGS: ChatAction = { label: 'Open Settings', command: 'settings' };
