import type { Source } from '../evidence/source';
import type { Proposal } from '../merge/proposal';

export type ReportStatus = 'complete' | 'partial' | 'unsourced' | 'empty' | 'failed';

export interface Finding {
  readonly topic: string;
  readonly detail: string;
  /** Other sentences of the same source, which qualify it. */
  readonly conditions?: readonly string[];
  /** Empty when the provider attributes it to no page. */
  readonly sources: readonly Source[];
  /** The words of one of those pages that hold the figures of `detail`. */
  readonly confirmed?: { readonly url: string; readonly passage: string };
  /** Why it should not be trusted as it stands, such as a figure that no cited span holds. */
  readonly doubt?: string;
  /** Short labels, such as "Confidence 8/10". */
  readonly badges?: readonly string[];
  /** The step that found it, for its trace. */
  readonly stepId?: string;
}

export interface ReportSection {
  readonly title: string;
  readonly summary?: string;
  readonly findings: readonly Finding[];
  /** The workflow's own view shows these, so the pane leaves them to it. Exports keep them. */
  readonly inDetail?: boolean;
  /** The same, for a section that earlier pages must show, since their view lacks it. */
  readonly inNewerDetail?: boolean;
}

/** What every workflow gives back, so that one interface shows, exports and accepts them all. */
export interface Report<Detail = unknown> {
  readonly status: ReportStatus;
  /** What users are told, when it is not complete or a step had a setback. */
  readonly message?: string;
  /** Label and value pairs for the report's header, such as ["Market", "UK"]. */
  readonly header?: readonly (readonly [label: string, value: string])[];
  /** For the chat card, such as "8/12 validated". */
  readonly counts?: readonly string[];
  readonly summary: string;
  /** The sentences of `summary`, each with its sources, where they are to be shown so. */
  readonly citedSummary?: readonly Finding[];
  /** A heading over the summary. */
  readonly summaryTitle?: string;
  readonly sections: readonly ReportSection[];
  /** What could not be found. */
  readonly gaps?: readonly string[];
  /** Where "Not found" does not fit them. */
  readonly gapsTitle?: string;
  readonly sources: readonly Source[];
  readonly proposal?: Proposal;
  /** Plain data for the workflow's own view. */
  readonly detail?: Detail;
}
