import type { ASSISTANT_COMMANDS } from '../../assistant/commands/assistant-commands';
import { focusChat, showChat } from '../chat/composer';
import { postMessage } from '../chat/thread';
import { showDuplicates } from './duplicates';
import { follow } from './follow';
import type { Perform } from './turn';

type Handlers = Record<(typeof ASSISTANT_COMMANDS)[number]['id'], (argument?: string) => unknown>;

/** The assistant's commands, as the palette and buttons run them. */
export function assistantHandlers(perform: Perform): Handlers {
  const inChat = (id: string, argument?: string): unknown => {
    showChat();
    if (argument) postMessage({ kind: 'user', text: argument });
    return follow({ kind: 'command', id, argument }, argument ?? '', perform);
  };
  return {
    ask_tree: (question) => (question ? inChat('ask_tree', question) : focusChat('ask_tree: ')),
    find_duplicates: showDuplicates,
    help: () => inChat('help'),
  };
}
