import { workflowById } from '../../workflows/registry';
import { focusChat } from '../chat/composer';
import { project } from '../project';
import { trySample } from './sample';
import { startWorkflow } from './start';

export const RESEARCH_HANDLERS = { try_sample: trySample };

/** A workflow that lacks its argument, and has no node to go by, waits in the chat's box for it. */
export function runWorkflowCommand(id: string, argument?: string): void {
  const workflow = workflowById(id);
  const hasNode = workflow?.onNode && project.value.selection.value.length > 0;
  if (workflow?.argument && !argument && !hasNode) focusChat(`${id}: `);
  else void startWorkflow(id, { text: argument ?? '' });
}
