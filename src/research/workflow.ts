import type { NodeId } from '../tree/node';
import type { Tree } from '../tree/tree';
import type { RunContext } from './context';
import type { Report } from './report';
import type { Run, RunOptions } from './run';

/** What the user asked for, and the moment in which they asked. */
export interface WorkflowRequest {
  /** The user's own words, or the argument after `command:`. */
  readonly text: string;
  readonly tree: Tree;
  readonly selection: readonly NodeId[];
  /** Where the findings go: the branch that the message named, else the selected one. */
  readonly destination: NodeId | null;
  /** When false, nothing from the tree may be sent but the nodes that the user asked about. */
  readonly shareTree: boolean;
  /** YYYY-MM-DD. */
  readonly today: string;
  /** The browser's language and region, such as "en-GB". */
  readonly locale: string;
  /** This project's runs, oldest first. */
  readonly earlier: readonly Run[];
  /** The run that "Research more" was pressed on. */
  readonly followsUp?: Run;
  /** A section of the settings as stored, for the workflow to parse with its own schema. */
  readonly settings: (section: string) => unknown;
  /** From the workflow's own controls, such as a column header or "Take a fresh look". */
  readonly extras?: Readonly<Record<string, unknown>>;
}

type Prepared<Input> =
  | { readonly title: string; readonly input: Input; readonly options?: RunOptions }
  /** Why it cannot start, and what to do, such as "Select a node first". */
  | { readonly refusal: string };

export interface Workflow<Input = unknown, Detail = unknown> {
  /** That of its feature's entry. It is stored with each run. */
  readonly id: string;
  /** Reads the tree, once. The input must be plain data, because it is saved with the run. */
  prepare(request: WorkflowRequest): Prepared<Input>;
  /** What "Research more" asks this workflow again. Without it, a plain follow-up is searched. */
  more?(input: Input): Pick<WorkflowRequest, 'text' | 'extras'> & { selection?: readonly NodeId[] };
  run(input: Input, context: RunContext): Promise<Report<Detail>>;
}
