import { routeMessage } from '../src/assistant/intent/route';
import { Draft } from '../src/tree/draft';
import { Tree } from '../src/tree/tree';
import { INTENT_TARGETS, intentRates } from '../test/support/intent-rates';
import { labelOf, plannerMessages } from '../test/support/planner-messages';
import { solarPlan } from '../test/support/solar-plan';
import { WORDINGS } from '../test/support/wordings';
import type { Row, Suite } from './suite';

const MEASURES = [
  ['recognised', 'research recognised', 'atLeast'],
  ['sentToWeb', 'tree commands sent to the web', 'atMost'],
  ['askedBack', 'asked back', 'atMost'],
] as const;

const LARGE = 100_000;

function accuracyRows(): Row[] {
  return INTENT_TARGETS.flatMap((target) => {
    const empty = intentRates(target, Tree.empty('Untitled plan'));
    const unrelated = intentRates(target, solarPlan());
    return MEASURES.filter(([key]) => target[key] !== undefined).map(([key, title, bound]) => ({
      work: `${target.set}: ${title}`,
      value: empty[key],
      unit: '%',
      [bound]: target[key],
      note: `${unrelated[key].toFixed(1)} % with an unrelated plan open`,
    }));
  });
}

function plannerRows(): Row[] {
  const messages = plannerMessages();
  const context = { ...WORDINGS, tree: solarPlan(), selection: [], commands: [] };
  const right = messages.filter(
    ({ text, label }) => labelOf(routeMessage(text, context)) === label,
  );

  const draft = new Draft(context.tree);
  for (let index = 0; index < LARGE; index++) {
    draft.add('Procurement', { name: `Supply item ${index}` });
  }
  context.tree.apply(draft.toPatch('Grow'));
  const times = messages.map(({ text }) => {
    const started = performance.now();
    routeMessage(text, context);
    return performance.now() - started;
  });
  times.sort((a, b) => a - b);
  const timeAt = (share: number): number => times[Math.floor(times.length * share)] ?? 0;

  return [
    {
      work: `${messages.length} planner messages: right action`,
      value: (100 * right.length) / messages.length,
      unit: '%',
      note: 'model-labelled; the rules were developed on them',
    },
    { work: 'Route a message at 100,000 nodes, median', value: timeAt(0.5), unit: 'ms' },
    { work: 'The same, 95th percentile', value: timeAt(0.95), unit: 'ms', atMost: 50 },
  ];
}

export const intent: Suite = {
  name: 'intent',
  needs: ['intent'],
  run: async () => [...accuracyRows(), ...plannerRows()],
};
