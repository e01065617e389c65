import { COMMAND_REGISTRY, type CommandId } from '../assistant/commands/registry';
import { CHAT_BUTTON } from './assistant/buttons';
import { pressButton } from './assistant/follow';
import { assistantHandlers } from './assistant/handlers';
import { BRAND_HANDLERS } from './brand/handlers';
import { EDITOR_HANDLERS } from './editing/handlers';
import { project } from './project';
import { RESEARCH_HANDLERS, runWorkflowCommand } from './runs/handlers';
import { showToast } from './toasts';
import { PROJECT_HANDLERS } from './workspace/handlers';

/** It may return a sentence that tells the user what happened. */
type CommandHandler = (argument?: string) => unknown;

const HANDLERS: Record<CommandId, CommandHandler> = {
  ...EDITOR_HANDLERS,
  ...PROJECT_HANDLERS,
  ...RESEARCH_HANDLERS,
  ...BRAND_HANDLERS,
  ...assistantHandlers(performCommand),
};

/** Runs a command and returns what there is to tell the user, if anything. */
export function performCommand(id: string, argument?: string): string | undefined {
  const command = COMMAND_REGISTRY.find((candidate) => candidate.id === id);
  if (!command) return `There is no command "${id}".`;
  if (command.needsSelection && project.value.selection.value.length === 0) {
    return 'Select a node first';
  }
  const outcome: unknown = Object.hasOwn(HANDLERS, id)
    ? HANDLERS[id as CommandId](argument)
    : runWorkflowCommand(id, argument);
  return typeof outcome === 'string' ? outcome : undefined;
}

/** For buttons, menus and shortcuts: what there is to tell becomes a toast. */
export function runCommand(id: string, argument?: string): void {
  if (id === CHAT_BUTTON) {
    void pressButton(argument ?? '', performCommand);
    return;
  }
  const message = performCommand(id, argument);
  if (message) showToast(message);
}
