import { clip } from '../../common/text';
import { currencyOfMarket } from '../../text/currencies';
import type { NodeId } from '../../tree/node';
import type { FieldDefinition } from '../../tree/pattern';
import { COMMON_FIELDS, fieldsOf, LEAD_TIME, patternFor } from '../../tree/patterns';
import { mayHaveWork } from '../../tree/timed';
import { nodeAt, projectOf, rootOf } from '../../tree/tree';
import { pathTo } from '../../tree/walk';
import type { WorkflowRequest } from '../workflow';
import { FOCUS_SECTION, focusOf } from './focus';

/** What a run knows of the plan. It is copied when the run starts, and saved with it. */
export interface PlanContext {
  readonly today: string;
  readonly patternName: string;
  readonly focus: readonly string[];
  readonly itemTypes: readonly string[];
  /** The fields that research may fill. */
  readonly fields: readonly FieldDefinition[];
  /** The money field that the plan adds up. */
  readonly totalField: string;
  /** What a bare "$" or "kr" means in the user's market. */
  readonly marketCurrency: string;
  /** The branch that the user named for the findings, when the plan does not have it yet. */
  readonly newBranch?: string;
  /** The message named the destination, which is then more than the row that was selected. */
  readonly isDestinationNamed?: boolean;
  /** Absent when the user keeps the tree out of requests. */
  readonly place?: {
    readonly project: string;
    readonly about: string;
    /** From below the root down to the selected node. */
    readonly path: readonly string[];
    readonly children: readonly string[];
  };
}

const MOST_CHILDREN = 40;
const MOST_ANCESTORS = 8;
const LONGEST_NAME = 160;
const LONGEST_DESCRIPTION = 400;

function placeOf({ tree }: WorkflowRequest, id: NodeId): NonNullable<PlanContext['place']> {
  const root = rootOf(tree);
  const path = pathTo(tree, id).slice(1).slice(-MOST_ANCESTORS);
  const children = (tree.get(id) ?? root).children.slice(0, MOST_CHILDREN);
  return {
    project: clip(root.name, LONGEST_NAME),
    about: clip(root.description, LONGEST_DESCRIPTION),
    path: path.map((node) => clip(node.name, LONGEST_NAME)),
    children: children.map((child) => clip(nodeAt(tree, child).name, LONGEST_NAME)),
  };
}

export function planContextOf(
  request: WorkflowRequest,
  around: NodeId | null = request.destination,
): PlanContext {
  const newBranch = request.extras?.newBranch;
  const { destination, selection, followsUp } = request;
  const isNamed = destination !== null && !selection.includes(destination) && !followsUp;
  const project = projectOf(request.tree);
  const pattern = patternFor(project.pattern);
  const fillable = new Set([...pattern.research.fields, ...COMMON_FIELDS.map(({ key }) => key)]);
  if (mayHaveWork(request.tree)) fillable.add(LEAD_TIME.key);
  // Searches then answer for the brief's place, and not for the user's country.
  const isPlaced = request.shareTree && project.brief?.place;
  return {
    today: request.today,
    patternName: pattern.name,
    focus: focusOf(pattern, request.settings(FOCUS_SECTION)),
    itemTypes: pattern.itemTypes,
    fields: fieldsOf(project).filter(({ key }) => fillable.has(key)),
    totalField: fillable.has(pattern.totalField) ? pattern.totalField : 'cost',
    marketCurrency: isPlaced ? project.currency : (currencyOfMarket(request.locale) ?? 'USD'),
    newBranch: typeof newBranch === 'string' ? newBranch : undefined,
    isDestinationNamed: isNamed || typeof newBranch === 'string' || undefined,
    place: request.shareTree ? placeOf(request, around ?? request.tree.rootId) : undefined,
  };
}
