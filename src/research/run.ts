import type { Answer } from '../evidence/source';
import type { Choices } from '../merge/proposal';
import type { ProviderId } from '../providers/catalogue';
import type { Failure, Usage } from '../providers/provider';
import type { Report } from './report';

export type Tool = 'search' | 'read' | 'structure';

/** A provider's failure, or one that the engine itself noticed. */
export interface Problem {
  readonly kind: Failure['kind'] | 'no-key' | 'offline' | 'stalled' | 'out-of-time' | 'unreadable';
  /** For users: what happened, and the way out. */
  readonly message: string;
  /** Others of its kind may pass, but this one will not: a long wait, or a barred region. */
  readonly isLasting?: boolean;
}

/** One request to a provider. Together they are the trace, the bill, and what Resume reuses. */
export interface Call {
  /** A digest of the request, by which a replay finds its answer. */
  readonly key: string;
  readonly tool: Tool;
  readonly provider: ProviderId | null;
  readonly model: string;
  readonly instructions: string;
  readonly prompt: string;
  readonly answer: Answer;
  readonly usage: Usage;
  readonly ms: number;
  readonly problem?: Problem;
  /** The request's last word, which a replay reuses. Attempts that were retried are not. */
  readonly settled: boolean;
}

/** What a running step is doing right now. */
export interface Progress {
  readonly stage: 'searching' | 'reading' | 'analysing' | 'waiting';
  readonly queries: readonly string[];
  readonly sourceCount: number;
  /** The answer so far. It stays empty while a block list applies, until it has been checked. */
  readonly text: string;
  /** While waiting: why, and until when (epoch milliseconds). */
  readonly wait?: { readonly reason: string; readonly until: number };
}

export interface StepPlan {
  /** Unique within the run, and the same on every replay. */
  readonly id: string;
  readonly title: string;
  /** A heading that related steps are listed under. */
  readonly group?: string;
  /** The steps that it waits for. The workflow keeps the order; this only shows it. */
  readonly needs?: readonly string[];
}

export interface Step extends StepPlan {
  readonly status: 'pending' | 'running' | 'completed' | 'failed' | 'skipped';
  /** Why it failed or was skipped, or a few words on what it found. */
  readonly message?: string;
  /** It was completed without one of its model calls, which Retry sends again. */
  readonly setback?: Problem;
  /** 0 to 1, where the workflow rates it. */
  readonly confidence?: number;
  readonly progress?: Progress;
  readonly calls: readonly Call[];
  /** For the trace: what was extracted, and why anything was dropped. */
  readonly notes: readonly { readonly text: string; readonly data?: unknown }[];
}

/** What a run needs from the user before it can go on. */
export type Question =
  | {
      /** Shown with "Start research". The reply is `data`, as the user edited it. */
      readonly kind: 'plan';
      readonly text: string;
      readonly searches: number;
      /** Listed as they are, unless the workflow has an editor for `data`. */
      readonly items: readonly string[];
      readonly data: unknown;
    }
  | {
      /** The reply is one of the options, or the user's next chat message. */
      readonly kind: 'choice';
      readonly text: string;
      readonly options: readonly string[];
    };

/** Fixed for one run. */
export interface RunOptions {
  /** Use only this provider, instead of the order in the settings. */
  readonly provider?: ProviderId;
  /** A search model for that provider. */
  readonly model?: string;
  /** The user's country, as ISO 3166 alpha-2. */
  readonly country?: string;
  /** What each search is told of the project and the selected row. */
  readonly brief?: string;
  readonly blockedDomains?: readonly string[];
  /** Let through although they lie under a blocked domain. */
  readonly allowedDomains?: readonly string[];
  /** Ask without the search tool, for an account that has it switched off. Nothing is cited. */
  readonly withoutSearch?: boolean;
  /** It only reads a text that the user gave, so any model will do. */
  readonly neverSearches?: boolean;
}

/** What became of a proposal's suggestions, by key. */
export interface Tally {
  readonly taken: readonly string[];
  /** The plan had them already. */
  readonly needless: readonly string[];
}

/** A run is plain data: saved after each call, and never a writer of the tree. */
export interface Run<Input = unknown, Detail = unknown> {
  readonly id: string;
  readonly projectId: string;
  /** The id of its workflow, which is also the command that starts it. */
  readonly workflow: string;
  readonly title: string;
  readonly input: Input;
  readonly options: RunOptions;
  /** "interrupted" is a run that was still going when its page closed. */
  readonly state: 'running' | 'asking' | 'interrupted' | 'finished';
  readonly steps: readonly Step[];
  readonly question?: Question & { readonly key: string };
  /** The user's replies, and the decisions that the workflow remembered, by key. */
  readonly replies: Readonly<Record<string, unknown>>;
  /** Said once to the user, such as a change of provider or model. */
  readonly notices: readonly string[];
  /** May be filled in part while running. Always present once finished. */
  readonly report?: Report<Detail>;
  /** Epoch milliseconds. */
  readonly createdAt: number;
  /** Time spent running, without the waits for the user. */
  readonly activeMs: number;
  readonly firstResultMs?: number;
  readonly tracePruned?: boolean;
  /** On a draft: the next steps that have been taken or skipped since. */
  readonly stepsTaken?: readonly string[];
  /** What the user did with the proposal. */
  readonly review?: {
    readonly choices: Choices;
    readonly accepted?: { readonly offered: number; readonly taken: number };
    /** Also counts what was taken cell by cell, while the offer stays open. */
    readonly tally?: Tally;
    readonly overrides?: number;
    /** The user waved the suggestions away. */
    readonly dismissed?: boolean;
  };
}
