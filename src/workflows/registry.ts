import { columnWorkflow } from './column/workflow';
import { deepWorkflow } from './deep/workflow';
import { enrichWorkflow } from './enrich/workflow';
import { refreshWorkflow } from './refresh/workflow';
import { topicWorkflow } from './topic/workflow';
import type { Workflow } from './workflow';

export const WORKFLOWS: readonly Workflow[] = [
  topicWorkflow,
  enrichWorkflow,
  deepWorkflow,
  columnWorkflow,
  refreshWorkflow,
];

export function workflowById(id: string): Workflow | undefined {
  return WORKFLOWS.find((workflow) => workflow.id === id);
}
