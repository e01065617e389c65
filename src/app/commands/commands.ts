import type { LucideIcon } from 'lucide-preact';
import type { CommandInfo } from '../../assistant/command';
import type { App } from '../app';
import defer * as acting from '../chat/act';
import type { Said } from '../chat/answer';
import { CHAT_BUTTON } from '../chat/buttons';
import type { View, WorkflowEntry } from '../feature';
import defer * as starting from '../runs/start';
import { CHAT_COMMANDS, TRY_SAMPLE } from './chat';
import { EDITING_COMMANDS } from './editing';
import { PROJECT_COMMANDS } from './project';
import { SCHEDULE_COMMANDS } from './schedule';
import { FOLDING_COMMANDS, PAGE_COMMANDS } from './view';

export interface Command extends CommandInfo {
  /** Otherwise its group's. */
  readonly icon?: LucideIcon;
  /** It may return a sentence that tells the user what happened. */
  run(app: App, argument?: string): unknown;
  /** Its answer when it is typed in the chat, where that is more than what `run` returns. */
  answer?(app: App, argument?: string): Said | Promise<Said>;
}

/** A workflow that lacks its argument, and has no node to go by, waits in the chat's box for it. */
function workflowCommand(workflow: WorkflowEntry): Command {
  const { id, title, description, argument, onNode, shortcut } = workflow;
  return {
    id,
    title,
    description,
    argument,
    group: 'Research',
    shortcuts: shortcut ? [shortcut] : [],
    needsSelection: onNode && !argument,
    inMenu: onNode,
    run(app, text = '') {
      const hasNode = onNode && app.project.value.selection.value.length > 0;
      if (argument && !text && !hasNode && !workflow.openInstead) app.chat.focus(`${id}: `);
      else void starting.startWorkflow(app, workflow, { text });
    },
  };
}

function viewCommand({ id, label, icon, shortcut }: View): Command {
  return {
    id: `view_${id}`,
    title: `${label} view`,
    group: 'View',
    icon,
    shortcuts: [shortcut],
    run: (app) => app.layout.showView(id),
  };
}

/** Feeds the chat, the palette, the menus, the keyboard and `help`. */
export class Commands {
  readonly all: readonly Command[];
  readonly #app: App;

  constructor(app: App) {
    this.#app = app;
    this.all = [
      ...app.workflows.map(workflowCommand),
      TRY_SAMPLE,
      ...app.features.flatMap(({ commands = [] }) => commands),
      ...EDITING_COMMANDS,
      ...FOLDING_COMMANDS,
      ...app.views.map(viewCommand),
      ...PAGE_COMMANDS,
      ...PROJECT_COMMANDS,
      ...SCHEDULE_COMMANDS,
      ...CHAT_COMMANDS,
    ];
  }

  /** For lists that nobody has searched: without those of the features that wait to be asked for. */
  get offered(): Command[] {
    const waiting = this.#app.features
      .filter(({ isInUse }) => isInUse?.(this.#app) === false)
      .flatMap(({ workflow = [], commands = [] }) => [workflow, commands].flat())
      .map(({ id }) => id);
    return this.all.filter(({ id }) => !waiting.includes(id));
  }

  find(id: string): Command | undefined {
    return this.all.find((command) => command.id === id);
  }

  /** Runs a command and returns what there is to tell the user, if anything. */
  perform(id: string, argument?: string): string | undefined {
    const command = this.find(id);
    if (!command) return `There is no command "${id}".`;
    if (command.needsSelection && this.#app.project.value.selection.value.length === 0) {
      return 'Select a node first';
    }
    const outcome = command.run(this.#app, argument);
    return typeof outcome === 'string' ? outcome : undefined;
  }

  /** For buttons, menus and shortcuts: what there is to tell becomes a toast. */
  run(id: string, argument?: string): void {
    if (id === CHAT_BUTTON) {
      void acting.pressButton(this.#app, argument ?? '');
      return;
    }
    const message = this.perform(id, argument);
    if (message) this.#app.toasts.show(message);
  }
}
