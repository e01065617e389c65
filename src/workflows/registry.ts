import { enrichWorkflow } from './enrich/workflow';
import { topicWorkflow } from './topic/workflow';
import type { Workflow } from './workflow';

export const WORKFLOWS: readonly Workflow[] = [topicWorkflow, enrichWorkflow];

export function workflowById(id: string): Workflow | undefined {
  return WORKFLOWS.find((workflow) => workflow.id === id);
}
