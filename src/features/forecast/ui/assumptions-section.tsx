import type { VNode } from 'preact';
import type { Project } from '../../../app/project/project';
import { counted } from '../../../common/text';
import type { DefaultSpread } from '../../../tree/node';
import { projectOf } from '../../../tree/tree';
import { useSetting } from '../../../ui/budget/use-setting';
import { Button, DataTable, Switch, TextInput } from '../../../ui/kit';
import { TextSetting } from '../../../ui/schedule/setting';
import { assumptionsOf, KNOWN, type Known } from '../assumptions';
import type { Forecast, Outcome, RestsOn } from '../result';
import { resetAssumptions, setAssumptions, setCorrelation, setSpread } from '../set-assumptions';
import { RESTS_ON_LABELS, shareWords } from '../wording';

const STATED = ['range', 'risk', 'choice'] as const;

const KINDS_COUNTED: Partial<Record<RestsOn, string>> = { risk: 'risk', choice: 'choice' };

const MEANINGS: Record<Known, string> = {
  quoted: 'in a vendor’s quote',
  confirmed: 'in the page’s own words',
  sourced: 'cited by research',
  stale: 'researched long ago, or expired',
  typed: 'typed in, or a model’s draft',
};

interface SpreadProps {
  project: Project;
  known: Known;
  side: keyof DefaultSpread;
}

function SpreadCell({ project, known, side }: SpreadProps): VNode {
  const { spreads, defaultSpreads } = assumptionsOf(projectOf(project.liveTree));
  const saved = `${spreads[known][side]}%`;
  const { box, problem } = useSetting(saved, (text) => setSpread(project, known, side, text));
  const label = `${RESTS_ON_LABELS[known]}: percent ${side}`;
  return (
    <td>
      <TextInput {...box} aria-label={label} inputMode="decimal" disabled={!defaultSpreads} />
      {problem && (
        <div class="field-error" role="alert">
          {problem}
        </div>
      )}
    </td>
  );
}

function Shares({ outcomes, kind }: { outcomes: Outcome[]; kind: RestsOn }): VNode {
  return (
    <>
      {outcomes.map(({ restsOn: { [kind]: part } }, at) => (
        <td key={at}>
          {part.count > 0 ? shareWords(part.share) : '–'}
          {part.count > 0 && (
            <div class="fine-print">{counted(part.count, KINDS_COUNTED[kind] ?? 'value')}</div>
          )}
        </td>
      ))}
    </>
  );
}

export function AssumptionsSection({
  project,
  forecast,
}: {
  project: Project;
  forecast: Forecast;
}): VNode {
  const info = projectOf(project.liveTree);
  const { correlation, defaultSpreads } = assumptionsOf(info);
  const { cost, finish } = forecast;
  const outcomes = [cost, finish].filter((outcome) => outcome !== null);
  const headings = [cost && 'Doubt in cost', finish && 'Doubt in finish'].filter(
    (one) => one !== null,
  );
  return (
    <section class="forecast-section forecast-assumptions" aria-label="Assumptions">
      <h3>Assumptions</h3>
      <p class="muted">
        These are guesses, not calibrated on real projects. Change them to suit your field: they are
        kept with this project.
      </p>
      <Switch
        label="Give single figures a spread"
        hint="By how well each is known. When this is off, they are fixed."
        checked={defaultSpreads}
        onChange={(checked) => setAssumptions(project, { defaultSpreads: checked })}
      />
      <DataTable
        label="What the doubt rests on"
        headings={['Rests on', 'Below', 'Above', ...headings]}
      >
        <tbody>
          {KNOWN.map((known) => (
            <tr key={known}>
              <th scope="row">
                {RESTS_ON_LABELS[known]}
                <div class="fine-print">{MEANINGS[known]}</div>
              </th>
              <SpreadCell project={project} known={known} side="below" />
              <SpreadCell project={project} known={known} side="above" />
              <Shares outcomes={outcomes} kind={known} />
            </tr>
          ))}
          {STATED.map((kind) => (
            <tr key={kind}>
              <th scope="row">{RESTS_ON_LABELS[kind]}</th>
              <td colSpan={2} class="muted">
                {kind === 'choice' ? 'equally likely' : 'as the row says'}
              </td>
              <Shares outcomes={outcomes} kind={kind} />
            </tr>
          ))}
        </tbody>
      </DataTable>
      <TextSetting
        label="Correlation"
        hint="How far rows overrun together: at 0 each goes its own way, and at 1 all move as one. The higher, the wider the forecast."
        saved={String(correlation)}
        take={(text) => setCorrelation(project, text)}
      />
      <div>
        <Button small disabled={!info.forecast} onClick={() => resetAssumptions(project)}>
          Reset the assumptions
        </Button>
      </div>
    </section>
  );
}
