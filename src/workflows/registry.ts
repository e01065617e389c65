import type { Workflow } from '../research/workflow';
import { brandWorkflow } from './brand/workflow';
import { columnWorkflow } from './column/workflow';
import { deepWorkflow } from './deep/workflow';
import { enrichWorkflow } from './enrich/workflow';
import { listingWorkflow } from './listing/workflow';
import { refreshWorkflow } from './refresh/workflow';
import { shoppingWorkflow } from './shopping/workflow';
import { topicWorkflow } from './topic/workflow';

export const WORKFLOWS: readonly Workflow[] = [
  topicWorkflow,
  enrichWorkflow,
  deepWorkflow,
  columnWorkflow,
  refreshWorkflow,
  brandWorkflow,
  shoppingWorkflow,
  listingWorkflow,
];

export function workflowById(id: string): Workflow | undefined {
  return WORKFLOWS.find((workflow) => workflow.id === id);
}
