import { RotateCw } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Run } from '../../../research/run';
import { Badge, Button, type Tone } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { CONJECTURES_NOTE, CONJECTURES_TITLE } from '../conjectures';
import type { Outcome } from '../validate';
import { isBrandRun } from '../workflow';
import './brand.css';

const TONES: Record<Outcome, Tone> = {
  Validated: 'accent',
  'Not validated': 'neutral',
  'Not judged': 'warning',
};

/** The hypotheses, kept apart from the findings so that none reads as a source's statement. */
export function Conjectures({ run }: { run: Run }): VNode | null {
  const app = useApp();
  const conjectures = isBrandRun(run) ? run.report?.detail?.conjectures : undefined;
  if (!conjectures?.length) return null;
  return (
    <section class="report-section">
      <h4>{CONJECTURES_TITLE}</h4>
      <p class="fine-print">{CONJECTURES_NOTE}</p>
      <ol class="brand-conjectures" aria-label={CONJECTURES_TITLE}>
        {conjectures.map(({ stepId, statement, outcome, isStandard }, at) => (
          <li key={stepId}>
            <i dir="auto">{statement}</i>{' '}
            {isStandard && <Badge tooltip="The model proposed too few">Standard</Badge>}{' '}
            {outcome && <Badge tone={TONES[outcome]}>{outcome}</Badge>}{' '}
            {outcome === 'Not judged' && (
              <Button
                small
                icon={RotateCw}
                aria-label={`Retry hypothesis ${at + 1}`}
                onClick={() => app.runs.get(run.id)?.retry(stepId)}
              >
                Retry
              </Button>
            )}
          </li>
        ))}
      </ol>
    </section>
  );
}
