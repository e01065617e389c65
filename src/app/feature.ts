import type { LucideIcon } from 'lucide-preact';
import type { ComponentType } from 'preact';
import type { WorkflowWording } from '../assistant/intent/workflow-choice';
import type { ViewWording } from '../assistant/requests/view-rules';
import type { Steps } from '../common/steps';
import type { Grade } from '../evidence/grades';
import type { Source } from '../evidence/source';
import type { MeasureGroup } from '../research/measure';
import type { Report } from '../research/report';
import type { Run, Step } from '../research/run';
import type { Workflow, WorkflowRequest } from '../research/workflow';
import type { App } from './app';
import type { Command } from './commands/commands';
import type { PanelProps } from './layout';
import type { PackPart } from './pack-part';
import type { CostGroup } from './runs/cost-rows';

/** Gives a part that is run on first use. Reach it through `import defer`, so that it is packed. */
type Lazy<Part> = () => Part;

/** All that one folder of `features/` adds to the product. */
export interface Feature {
  /** With this, its commands and settings are listed only once it is true. Typing always finds them. */
  readonly isInUse?: (app: App) => boolean;
  readonly view?: View;
  readonly workflow?: WorkflowEntry | readonly WorkflowEntry[];
  readonly commands?: readonly Command[];
  /** By the name that `layout.openDialog` takes. Each draws its own `Dialog`. */
  readonly dialogs?: Readonly<Record<string, Lazy<Panel>>>;
  /** By the name that `layout.openSidePane` takes. Each draws its own `PaneHeader`. */
  readonly sidePanes?: Readonly<Record<string, Lazy<Panel>>>;
  readonly settingsPage?: SettingsPage;
  /** Buttons on the result of a plain search. */
  readonly searchActions?: Lazy<RunPart>;
  /** What an evaluation charts for its runs, and what that shows under the charts. */
  readonly evaluation?: Lazy<{ measures: MeasureGroup; Section?: ComponentType }>;
  /** Its part in the pack. */
  readonly packPart?: Lazy<PackPart>;
  /** More formats for `treebeard.exportAs`. */
  readonly exports?: Readonly<Record<string, (app: App) => Promise<Blob>>>;
  /** Listens to the page's own events, until the signal aborts. */
  readonly listen?: (app: App, signal: AbortSignal) => void;
  /** What it unpacks while the page is idle, once the core has. */
  readonly warmUp?: (app: App) => Steps;
  /** Its calls in `window.treebeard`. */
  readonly scripting?: (app: App) => object;
  /** What it adds to the shell, once that has been painted. */
  readonly slots?: Readonly<Partial<Record<SlotName, Lazy<ComponentType>>>>;
  readonly fileKind?: FileKind;
  readonly dropZone?: DropZone;
  readonly nextStep?: NextStep;
}

/** What the guide offers once a plan has been drafted. */
export interface NextStep {
  /** Steps follow each other by this number. */
  readonly place: number;
  readonly label: string;
  /** What the user gets from it, in a sentence. */
  readonly hint: string;
  readonly command: string;
  /** The workflow that the command starts. While a run of it is open, the guide leads there. */
  readonly workflow?: string;
  /** The plan shows it, so undoing that brings the step back. */
  readonly isDone?: (app: App) => boolean;
  /** It is on screen, which is all that it asks for. */
  readonly isShown?: (app: App) => boolean;
}

/** One more place to drop a file, beside those that take it for a plan. */
export interface DropZone {
  readonly title: string;
  readonly hint: string;
  readonly icon: LucideIcon;
  readonly take: (app: App, file: File) => Promise<void>;
}

export type SlotName = 'beside-saved' | 'beside-total' | 'above-panes' | 'empty-plan' | 'details';

export interface Opened {
  readonly nodes: number;
  readonly warnings: string[];
}

/** Files that are more than one plan. It is asked about those whose extension no plan has. */
export interface FileKind {
  /** With its dot, for the file picker. */
  readonly extension: string;
  /** `null` for a file of another kind. Shows the cause when it rejects. */
  readonly open: (app: App, file: File) => Promise<Opened | null>;
}

/** It has the command `view_<id>`. */
export interface View extends ViewWording {
  readonly icon: LucideIcon;
  readonly shortcut: string;
  /** Fills the plan pane, which is a flex column with `position: relative`. */
  readonly component: Lazy<ComponentType>;
}

/** It has the command `<id>`, or `<id>:{argument}`. */
export interface WorkflowEntry extends WorkflowWording {
  /** In the palette and menus. */
  readonly title: string;
  readonly description: string;
  /** What follows the colon, such as "query". */
  readonly argument?: string;
  /** Offered on a node's right-click menu and in the details pane. */
  readonly onNode?: boolean;
  readonly shortcut?: string;
  /** Its result is a compact card in the chat, with the report in a pane. */
  readonly long?: boolean;
  /** The sample has its answers, and gives them in the sample's own plan. */
  readonly isInSample?: boolean;
  /** It needs no key, so a question that found none offers it, on a button of this name. */
  readonly withoutKey?: string;
  /** In plans of this pattern it has the node's button, and an item's photos come first. */
  readonly fromPhotosIn?: string;
  /** Extras for `prepare` that take too long to work out there. */
  readonly gather?: (app: App, text: string) => Promise<WorkflowRequest['extras']>;
  /** May open a control of its own in place of a run, and then gives what to tell the user. */
  readonly openInstead?: (app: App, text: string) => string | undefined;
  readonly steps: Lazy<Workflow>;
  readonly parts?: Lazy<RunParts>;
}

export interface SettingsPage {
  /** The argument of the `settings` command that opens it. */
  readonly id: string;
  readonly title: string;
  readonly content: Lazy<ComponentType>;
}

export type Panel = ComponentType<PanelProps>;
type RunPart = ComponentType<{ run: Run }>;

export interface PlanEditorProps {
  run: Run;
  /** The plan's data as edited so far. "Start research" replies with it. */
  data: unknown;
  /** With no searches left, the plan cannot be started. */
  onChange: (data: unknown, searches: number) => void;
}

/** What a workflow adds to the card and the report that all share. */
export interface RunParts {
  /** Instead of the plain list of a plan's items. */
  PlanEditor?: ComponentType<PlanEditorProps>;
  /** In place of the report's own, where that depends on the plan as it is now. */
  header?: (app: App, report: Report) => Report['header'];
  /** In the report, under its summary. It is drawn while the run is going too. */
  Detail?: RunPart;
  /** On the card of a long run, whose suggestions are otherwise only in the report. */
  CardGist?: RunPart;
  /** Its card says when it was asked, since the same question is asked again over time. */
  showsTime?: boolean;
  /** Buttons beside those of a finished run. */
  CardActions?: RunPart;
  /** What the cost breakdown sums a step under, if not its own group. */
  costGroups?: (run: Run) => (step: Step) => CostGroup | undefined;
  /** More entries for the report's Export menu. */
  exports?: readonly { label: string; save: (app: App, run: Run) => void }[];
  /** Where the run has its own policy, or knows a brand. */
  gradeOf?: (app: App, run: Run, source: Source) => Grade;
}
