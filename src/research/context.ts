import type { GenericSchema } from 'valibot';
import type { Answer } from '../evidence/source';
import type { WorkSearch } from '../evidence/work';
import type { ProviderId } from '../providers/catalogue';
import type { NodeId, Photo } from '../tree/node';
import type { Report } from './report';
import type { Problem, Question, Step, StepPlan } from './run';

export interface Prompt {
  readonly instructions: string;
  readonly prompt: string;
  /** Data URLs. */
  readonly images?: readonly string[];
  /** Dropped by itself where the model refuses one. */
  readonly temperature?: number;
  readonly maxOutputTokens?: number;
  /** A visible wait before sending. A replay skips it. */
  readonly pauseMs?: number;
  /** Gives up after this long, waits and retries included. */
  readonly timeLimitMs?: number;
}

export interface SearchPrompt extends Prompt {
  /** The bare question. */
  readonly query: string;
  readonly onlyDomains?: readonly string[];
  /** For a scholarly index, which is told nothing but this and the query. */
  readonly works?: WorkSearch;
}

export interface ReadPrompt extends Prompt {
  readonly urls: readonly string[];
}

export interface StructurePrompt<Value> extends Prompt {
  readonly name: string;
  /** Both instructs the model and validates its reply. Optional keys may be left out of a reply. */
  readonly schema: GenericSchema<unknown, Value>;
  /** What an earlier release asked for. Its stored replies fit `schema` too, so Resume keeps them. */
  readonly formerSchema?: GenericSchema;
}

export interface Outcome {
  readonly provider: ProviderId | null;
  readonly problem?: Problem;
  /** The same on every replay, so time limits can be counted from it. */
  readonly ms: number;
}

export interface Found extends Outcome {
  /** Without blocked sources, and without the unfinished last sentence of a partial answer. */
  readonly answer: Answer;
  /** How many claims were dropped for resting only on blocked sources. */
  readonly blockedClaims: number;
}

export interface Structured<Value> extends Outcome {
  /** `null`, beside a `problem`, when the call failed or its reply was still unreadable after one repair attempt. */
  readonly value: Value | null;
  /** Without a value: what arrived of the reply. */
  readonly text?: string;
}

export type Conclusion = Partial<Pick<Step, 'status' | 'message' | 'confidence' | 'setback'>>;

/**
 * The calls of one step. None throws: retries, waits, provider fallback, cancelling and the trace
 * are the engine's, and trouble comes back as `problem` beside whatever arrived.
 */
export interface StepContext {
  readonly id: string;
  /** Aborted when the step or its run is cancelled. The calls below heed it by themselves. */
  readonly signal: AbortSignal;
  /** Prose from a web search. */
  search(prompt: SearchPrompt): Promise<Found>;
  /** Prose about pages, read by the provider's own tool. Check `answer.visits`. */
  read(prompt: ReadPrompt): Promise<Found>;
  /** JSON, with no tools. */
  structure<Value>(prompt: StructurePrompt<Value>): Promise<Structured<Value>>;
  note(text: string, data?: unknown): void;
  /**
   * Unless set here, a step fails when its last search or read had a problem, and has a
   * setback when it is completed although a `structure` call had one.
   */
  conclude(outcome: Conclusion): void;
}

/**
 * What a workflow runs on. Resume and Retry run the workflow again from its start, and each call
 * that was already answered returns at once. So a workflow must build the same prompts from the
 * same input and answers: no clock, no random numbers, no reading of the tree.
 */
export interface RunContext {
  /** Waits for a free place in the queue, then runs. Steps may run side by side, but not nested. */
  step<Value>(plan: StepPlan, work: (step: StepContext) => Promise<Value>): Promise<Value>;
  /** Lists steps as pending ahead of time. Those that never start end as skipped. */
  announce(plans: readonly StepPlan[]): void;
  /** Returns the user's reply, or parks the run until there is one. Call it between steps. */
  ask<Reply>(key: string, question: Question): Reply;
  /** Decides once, so that retrying an earlier step does not pay for another set of later ones. */
  once<Decision>(key: string, decide: () => Promise<Decision>): Promise<Decision>;
  /** A node's photos as they are now. They are too large to be saved with a run's input. */
  photosOf(nodeId: NodeId): readonly Photo[];
  /** Shows the report so far. */
  publish(report: Report): void;
  /** True once the user has cancelled. From then on, calls that have no saved answer fail at once. */
  readonly cancelled: boolean;
}
