import { Clock, RefreshCw } from 'lucide-preact';
import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { App } from '../../app/app';
import { refreshSettings, requestSummary } from '../../app/fields/evidence';
import type { Project } from '../../app/project/project';
import defer * as starting from '../../app/runs/start';
import { counted } from '../../common/text';
import type { Backing, EvidenceSummary } from '../../estimate/evidence-summary';
import { BACKINGS } from '../../estimate/evidence-summary';
import { formatTotal, type Total } from '../../estimate/total';
import { today } from '../../text/calendar';
import { expiredQuoteOf } from '../../tree/documents';
import type { NodeId } from '../../tree/node';
import { shortNameOf } from '../../tree/node';
import { Button } from '../kit';
import { useApp } from '../use-app';
import { Section } from './section';

const LABELS: Record<Backing, string> = {
  quoted: 'Quoted',
  sourced: 'Sourced',
  stale: 'Stale',
  typed: 'Typed in',
};

interface EvidenceProps {
  project: Project;
  ids: readonly NodeId[];
}

/** A branch's total, and how much of it research stands behind. */
export function Evidence({ project, ids }: EvidenceProps): VNode | null {
  const app = useApp();
  const [summary, setSummary] = useState<EvidenceSummary | null>(null);
  const changes = [project.revision.value, refreshSettings(app).value];
  useLayoutEffect(() => requestSummary(app, project, ids, setSummary), changes);

  const only = ids.length === 1 ? project.tree.get(ids[0] ?? '') : undefined;
  const isLeaf = only?.children.length === 0;
  const total = (only ? project.totalOf(only.id) : summary?.total) ?? [];
  const scope = only ? shortNameOf(only) : counted(ids.length, 'node');
  const showsTotal = total.length > 0 && !isLeaf;
  const { currency } = project.totals();
  const isOwn = (line: Total[number]): number => Number(line.currency === currency);
  const formatted = (lines: Total): string =>
    formatTotal(lines.toSorted((a, b) => isOwn(b) - isOwn(a)));
  const refresh = app.workflowFor('refresh');
  const research = refresh && summary && summary.researched > 0 && (
    <div class="details-actions">
      <Button
        small
        variant="ghost"
        icon={RefreshCw}
        data-tooltip={`Asks again about ${counted(summary.researched, 'researched value')}`}
        onClick={() => starting.startWorkflow(app, refresh, { text: '', selection: ids })}
      >
        Refresh research
      </Button>
      {!isLeaf && summary.staleIds.length > 0 && (
        <Button
          small
          variant="ghost"
          {...filterControl(app, project, `Stale values in ${scope}`, summary.staleIds)}
        >
          {counted(summary.staleIds.length, 'stale row')}
        </Button>
      )}
    </div>
  );
  if (!showsTotal) return research || null;
  const day = today();
  const expiredIds = (summary?.parts.quoted.ids ?? []).filter((id) => {
    const node = project.tree.get(id);
    return node && expiredQuoteOf(node, day);
  });
  return (
    <Section title="Total" aside={<strong class="details-amount">{formatted(total)}</strong>}>
      {summary && <Shares summary={summary} />}
      {summary &&
        BACKINGS.map((backing) => {
          const part = summary.parts[backing];
          return (
            <button
              key={backing}
              type="button"
              class="details-line"
              disabled={part.ids.length === 0}
              data-tooltip={`Show only ${counted(part.ids.length, 'row')}`}
              {...filterControl(app, project, `${LABELS[backing]}: ${scope}`, part.ids)}
            >
              <span class="backing-dot" data-backing={backing} />
              <span class="details-line-label">{LABELS[backing]}</span>{' '}
              <span class="details-amount">{formatted(part.total) || 'None'}</span>
            </button>
          );
        })}
      {expiredIds.length > 0 && (
        <Button
          small
          variant="ghost"
          icon={Clock}
          {...filterControl(app, project, `Expired quotes in ${scope}`, expiredIds)}
        >
          Expired quote in {counted(expiredIds.length, 'row')}
        </Button>
      )}
      {research}
    </Section>
  );
}

function filterControl(
  app: App,
  project: Project,
  label: string,
  ids: readonly NodeId[],
): { 'aria-pressed': boolean; onClick: () => void } {
  const isOn = project.filter.value?.label === label;
  const onClick = (): void => {
    project.filter.value = isOn ? null : { ids: new Set(ids), label };
    app.layout.activePane.value = 'plan';
  };
  return { 'aria-pressed': isOn, onClick };
}

/** One bar for each currency and unit, since they cannot share a scale. */
function Shares({ summary }: { summary: EvidenceSummary }): VNode {
  return (
    <div class="backing-bars" aria-hidden>
      {summary.total.map(({ currency, per }) => (
        <div key={`${currency}/${per}`} data-tooltip={per ? `${currency}/${per}` : currency}>
          {BACKINGS.map((backing) => {
            const { total } = summary.parts[backing];
            const line = total.find((one) => one.currency === currency && one.per === per);
            const share = line && { flexGrow: Math.abs(line.min + line.max) * 1000 };
            return share && <span key={backing} data-backing={backing} style={share} />;
          })}
        </div>
      ))}
    </div>
  );
}
