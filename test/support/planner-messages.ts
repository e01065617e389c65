import { readFileSync } from 'node:fs';
import type { Route } from '../../src/assistant/intent/route';

/** The model-labelled messages of the fixture, each with the heading that it stands under. */
export function plannerMessages() {
  const sections = readFileSync('test/fixtures/planner-messages.txt', 'utf8')
    .split(/^# /m)
    .slice(1);
  return sections.flatMap((section) => {
    const [label, ...texts] = section.trim().split('\n');
    return texts.map((text) => ({ label, text }));
  });
}

/** A route in the fixture's terms: a workflow, an action, "ask" or "unsure". */
export function labelOf(route: Route) {
  if (route.kind === 'workflow') return route.workflow;
  return route.kind === 'requests' ? route.requests[0].action : route.kind;
}
