import type { VNode } from 'preact';
import type { RunParts } from '../../../app/feature';
import { publisherOf } from '../../../evidence/links';
import type { Run } from '../../../research/run';
import { Button, Disclosure } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { OwnSites } from './own-sites';
import { brandGradeOf, brandOf } from './runs';
import { profileFor } from './settings';
import { SubjectLine } from './subject-line';
import './brand.css';
import { RotateCw } from 'lucide-preact';
import { Badge, type Tone } from '../../../ui/kit';
import { CONJECTURES_NOTE, CONJECTURES_TITLE } from '../conjectures';
import type { Outcome } from '../validate';
import { isBrandRun } from '../workflow';

const TONES: Record<Outcome, Tone> = {
  Validated: 'accent',
  'Not validated': 'neutral',
  'Not judged': 'warning',
};

/** The hypotheses, kept apart from the findings so that none reads as a source's statement. */
function Conjectures({ run }: { run: Run }): VNode | null {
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

/** Says which site was taken for the brand's own, and lets the user correct it. */
function BrandSite({ run }: { run: Run }): VNode | null {
  const app = useApp();
  const brand = brandOf(run);
  const sources = run.report?.sources ?? [];
  if (!brand || sources.length === 0) return null;
  const own = sources.filter((source) => brandGradeOf(app, run, source).tier === 'brand');
  const detected = [...new Set(own.map(publisherOf))].join(', ');
  const sites = profileFor(app, brand).sites.join(', ') || (detected && `${detected} (detected)`);
  return (
    <div class="unprinted">
      <Disclosure summary={`The brand’s own site: ${sites || 'none among these sources'}`}>
        <div class="brand-stack">
          <p class="fine-print">
            Sites that you add replace detection from the name, here and in later runs.
          </p>
          <OwnSites brand={brand} />
        </div>
      </Disclosure>
    </div>
  );
}

function Detail({ run }: { run: Run }): VNode {
  return (
    <>
      <SubjectLine run={run} />
      <Conjectures run={run} />
      <BrandSite run={run} />
    </>
  );
}

function RunAgain({ run }: { run: Run }): VNode {
  const app = useApp();
  return (
    <Button
      variant="ghost"
      data-tooltip="With another model or source list"
      onClick={() => app.layout.openDialog('brand-options', run.id)}
    >
      Run again…
    </Button>
  );
}

export const brandParts: RunParts = {
  Detail,
  CardGist: SubjectLine,
  CardActions: RunAgain,
  gradeOf: brandGradeOf,
  showsTime: true,
};
