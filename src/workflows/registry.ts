import type { Workflow } from './workflow';

export const WORKFLOWS: readonly Workflow[] = [];

export function workflowById(id: string): Workflow | undefined {
  return WORKFLOWS.find((workflow) => workflow.id === id);
}
