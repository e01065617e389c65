import type { Workflow } from '../../research/workflow';
import { WORKFLOWS } from '../../workflows/registry';
import { ASSISTANT_COMMANDS } from './assistant-commands';
import { BRAND_COMMANDS } from './brand-commands';
import type { Command } from './command';
import { EDITOR_COMMANDS } from './editor-commands';
import { PROJECT_COMMANDS } from './project-commands';
import { RESEARCH_COMMANDS } from './research-commands';

/** Each list is `as const`, so that `app/commands.ts` fails to compile without its handlers. */
const HANDLED_COMMANDS = [
  ...RESEARCH_COMMANDS,
  ...BRAND_COMMANDS,
  ...EDITOR_COMMANDS,
  ...PROJECT_COMMANDS,
  ...ASSISTANT_COMMANDS,
] as const;

export type CommandId = (typeof HANDLED_COMMANDS)[number]['id'];

function commandFor({ id, title, description, argument, onNode, shortcut }: Workflow): Command {
  return {
    id,
    title,
    description,
    argument,
    group: 'Research',
    shortcuts: shortcut ? [shortcut] : [],
    needsSelection: onNode && !argument,
    inMenu: onNode,
  };
}

/** Feeds the chat, the palette, the menus and `help`. */
export const COMMAND_REGISTRY: readonly Command[] = [
  ...WORKFLOWS.map(commandFor),
  ...HANDLED_COMMANDS,
];
