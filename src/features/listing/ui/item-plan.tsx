import type { VNode } from 'preact';
import type { ItemPlan } from '../item';
import { METHOD_NAMES } from '../item';

export function ItemPlanView({ plan }: { plan: ItemPlan }): VNode {
  const parts = [
    ['Visual assessment', plan.visualAssessment],
    ['Strategy', plan.strategy],
    ['Fallbacks', plan.fallbacks],
    ['Tool sequence', plan.tools.map((tool) => METHOD_NAMES[tool]).join(' → ')],
    ['Challenges', plan.challenges.join('\n')],
    ['Success criteria', plan.successCriteria.join('\n')],
  ];
  return (
    <dl class="listing-plan">
      {parts
        .filter(([, text]) => text)
        .map(([label, text]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd dir="auto">{text}</dd>
          </div>
        ))}
    </dl>
  );
}
