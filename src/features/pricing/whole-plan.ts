import type { App } from '../../app/app';
import type { Said } from '../../app/chat/answer';
import { answerOf } from '../../app/runs/result';
import { startWorkflow } from '../../app/runs/start';

export async function pricePlan(app: App): Promise<Said> {
  const selection = [app.project.peek().tree.rootId];
  return answerOf(await startWorkflow(app, app.workflow('price_branch'), { text: '', selection }));
}

/** Reading it in a component follows edits. */
export function hasPrices(app: App): boolean {
  const project = app.project.value;
  return project.liveTotalOf(project.tree.rootId).length > 0;
}
