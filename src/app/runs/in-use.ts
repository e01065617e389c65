import type { App } from '../app';

/** Whether the user has run a workflow, or changed its section of the settings. */
export function hasUsed(app: App, workflowId: string, section: string): boolean {
  const hasRun = [...app.runs.byId.value.values()].some(({ workflow }) => workflow === workflowId);
  return hasRun || Object.keys(app.settings.stored(section) as object).length > 0;
}
