import type { ComponentType } from 'preact';
import type { CostGroup } from '../app/runs/cost-rows';
import type { Grade } from '../evidence/grades';
import type { Source } from '../evidence/source';
import type { Run, Step } from '../research/run';
import { brandView } from './brand/brand-view';
import { listingView } from './listing/listing-detail';
import { CellPlanEditor } from './plan-editors/cell-plan-editor';
import { QuestionTreeEditor } from './plan-editors/question-tree-editor';
import { FoundValues } from './run/found-values';
import { FindPrices, shoppingView } from './shopping/shopping-detail';

export interface PlanEditorProps {
  run: Run;
  /** The plan's data as edited so far. "Start research" replies with it. */
  data: unknown;
  /** With no searches left, the plan cannot be started. */
  onChange: (data: unknown, searches: number) => void;
}

/** What a workflow adds to the interface that all share. */
export interface WorkflowView {
  /** Instead of the plain list of a plan's items. */
  PlanEditor?: ComponentType<PlanEditorProps>;
  /** In the report, under its summary. It is drawn while the run is going too. */
  Detail?: ComponentType<{ run: Run }>;
  /** On the card of a long run, whose suggestions are otherwise only in the report. */
  CardGist?: ComponentType<{ run: Run }>;
  /** Its card says when it was asked, since the same question is asked again over time. */
  showsTime?: boolean;
  /** Buttons beside those of a finished run. */
  CardActions?: ComponentType<{ run: Run }>;
  /** What the cost breakdown sums a step under, if not its own group. */
  costGroups?: (run: Run) => (step: Step) => CostGroup | undefined;
  /** More entries for the report's Export menu. */
  exports?: readonly { label: string; save: (run: Run) => void }[];
  /** Where the run has its own policy, or knows a brand. */
  gradeOf?: (run: Run, source: Source) => Grade;
}

/** By workflow id. */
export const WORKFLOW_VIEWS: Record<string, WorkflowView> = {
  research: { CardActions: FindPrices },
  deep_research: { PlanEditor: QuestionTreeEditor },
  research_column: { PlanEditor: CellPlanEditor, CardGist: FoundValues },
  refresh_research: { PlanEditor: CellPlanEditor, CardGist: FoundValues },
  brand_research: brandView,
  shop: shoppingView,
  research_listing: listingView,
};
