import type { VNode } from 'preact';
import type { RunParts } from '../../../app/feature';
import { publisherOf } from '../../../evidence/links';
import type { Run } from '../../../research/run';
import { Button, Disclosure } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { Conjectures } from './conjectures';
import { OwnSites } from './own-sites';
import { brandGradeOf, brandOf } from './runs';
import { profileFor } from './settings';
import { SubjectLine } from './subject-line';
import './brand.css';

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
