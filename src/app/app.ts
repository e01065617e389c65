import type { Signal } from '@preact/signals';
import { effect, signal } from '@preact/signals';
import type { WorkflowRole } from '../assistant/intent/workflow-choice';
import { Tree } from '../tree/tree';
import { Chat } from './chat/chat';
import { watchOpenQuestions } from './chat/open-questions';
import { Commands } from './commands/commands';
import { guardTyping } from './editing/renaming';
import type { Feature, View, WorkflowEntry } from './feature';
import { Layout } from './layout';
import { Project } from './project/project';
import { markTitle } from './runs/background';
import { Runs } from './runs/runs';
import { Settings } from './settings';
import { Toasts } from './toasts';
import { purgeBin } from './workspace/bin';
import { restoreWorkspace } from './workspace/restore';
import { UNTITLED, Workspace } from './workspace/workspace';

/** All the state of one page. It draws nothing, so a test can make one in Node. */
export class App {
  readonly features: readonly Feature[];
  readonly views: readonly View[];
  readonly workflows: readonly WorkflowEntry[];
  /** There is always one. The workspace replaces it once the last project has been restored. */
  readonly project: Signal<Project> = signal(new Project('', Tree.empty(UNTITLED)));
  readonly settings = new Settings();
  readonly toasts = new Toasts();
  readonly workspace = new Workspace(this.project);
  readonly chat = new Chat(this);
  readonly runs = new Runs(this);
  readonly layout: Layout;
  readonly commands: Commands;

  constructor(features: readonly Feature[]) {
    this.features = features;
    this.views = features.flatMap(({ view }) => view ?? []);
    this.workflows = features.flatMap(({ workflow }) => workflow ?? []);
    this.layout = new Layout(
      this.views.map(({ id }) => id),
      () => this.project.value.selection.value.length > 0,
    );
    this.commands = new Commands(this);
  }

  /** A stored run may name a workflow that this build lacks. */
  workflow(id: string): WorkflowEntry | undefined {
    return this.workflows.find((workflow) => workflow.id === id);
  }

  workflowFor(role: WorkflowRole): WorkflowEntry | undefined {
    return this.workflows.find((workflow) => workflow.role === role);
  }

  /** Brings back the last project and its chat, and from then on follows the other tabs. */
  async start(): Promise<void> {
    guardTyping(this);
    await restoreWorkspace(this);
    effect(() => markTitle(this));
    watchOpenQuestions(this);
    await this.runs.restore();
    // Last, since every read of the store would wait for it.
    void purgeBin(this);
  }
}

export function createApp(features: readonly Feature[]): App {
  return new App(features);
}
