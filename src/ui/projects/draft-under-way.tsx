import { Sprout } from 'lucide-preact';
import type { VNode } from 'preact';
import { offerOfRun, setDismissed } from '../../app/review/offer';
import type { Run } from '../../research/run';
import { Button, EmptyState } from '../kit';
import { useApp } from '../use-app';
import './draft-under-way.css';

/** In the empty plan's place: the draft at a glance, while the chat holds its ticks. */
export function DraftUnderWay({ run }: { run: Run }): VNode {
  const app = useApp();
  const offer = offerOfRun(run);
  if (!offer) {
    return (
      <EmptyState icon={Sprout} title="Drafting your plan">
        The chat shows how far it is. Nothing is added until you accept it.
      </EmptyState>
    );
  }
  const again = <Button onClick={() => setDismissed(app, offer, true)}>Start another way</Button>;
  return (
    <EmptyState icon={Sprout} title="Your draft is ready" actions={again}>
      Look it over and accept it in the chat. Nothing is added until then.
      <dl class="draft-glance" dir="auto">
        {offer.proposal.suggestions.map(({ key, name, children = [] }) => (
          <div key={key}>
            <dt>{name}</dt>
            <dd>{children.map((row) => row.name).join(' · ')}</dd>
          </div>
        ))}
      </dl>
    </EmptyState>
  );
}
