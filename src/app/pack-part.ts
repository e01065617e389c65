// What a feature declares to have a part in the pack.
import type { Steps } from '../common/steps';
import type { Unpriced } from '../estimate/unpriced';
import type { Source } from '../evidence/source';
import type { Content, Html } from '../formats/html/markup';
import type { FieldEvidence, TreeNode } from '../tree/node';
import type { Numbering } from '../tree/numbering';
import type { PlanState } from '../variance/plan-state';
import type { App } from './app';

/** A copy of a plan, which no edit reaches. It has no keys, and only ticked notes and columns. */
export interface PackedPlan extends PlanState {
  /** In outline order, from the root. */
  readonly rows: readonly { readonly node: TreeNode; readonly depth: number }[];
  readonly numbering: Pick<Numbering, 'of'>;
  /** Its nodes, by the records that they are copies of. */
  readonly copies: Map<TreeNode, TreeNode>;
  readonly unpriced: Unpriced;
  /** YYYY-MM-DD. */
  readonly today: string;
  readonly staleAfterDays: number;
  isStale(evidence: FieldEvidence): boolean;
}

/** Each call gives the marks to put after a figure, and has their sources listed. */
export interface Citing {
  /** For those of a row's values that are still as they were researched. */
  values(node: TreeNode, keys: readonly string[]): Content;
  /** For the values that a row's own amount is worked out from. */
  amount(node: TreeNode): Content;
  /** For the pages that stand behind a row itself. They go after its name. */
  row(node: TreeNode): Content;
  /** For pages that stand behind something as a whole, with no sentence. */
  pages(sources: readonly Source[], subject: string): Content;
}

export interface KeyFigure {
  readonly label: string;
  readonly figure: string;
  readonly detail?: string;
}

export interface PackSection {
  readonly body: readonly Html[];
  /** Rules that only this part needs. */
  readonly styles?: string;
  /** What it adds to the summary. */
  readonly figures?: readonly KeyFigure[];
  readonly words?: string;
  readonly caveats?: readonly Content[];
}

export type SectionWriter = (plan: PackedPlan, cite: Citing) => Steps<PackSection>;

interface PartInfo {
  /** A view of the same id has it printed with the plan. */
  readonly id: string;
  readonly title: string;
  /** Under its tick. */
  readonly hint: string;
  /** Parts follow each other by this number. The budget has 20, the orders 40 and the outline 80. */
  readonly place: number;
  /** In a plan of more rows it is so slow that it starts unticked. */
  readonly slowAbove?: number;
  hasContent(plan: PackedPlan): boolean;
}

/** One that must first wait for something is left out of the browser's own Print, which cannot. */
export type PackPart = PartInfo &
  (
    | { readonly write: SectionWriter }
    | { gather(app: App, plan: PackedPlan, signal: AbortSignal): Promise<SectionWriter> }
  );
