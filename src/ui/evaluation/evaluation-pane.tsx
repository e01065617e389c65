import { ChartColumn } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { loadStoredRuns, MOST_MEASURED_RUNS, measureRuns } from '../../app/evaluation/overview';
import type { PanelProps } from '../../app/layout';
import { prices } from '../../app/runs/prices';
import { projectRuns } from '../../app/runs/store';
import { counted } from '../../common/text';
import type { Run } from '../../research/run';
import type { Overview } from '../../workflows/evaluation/own-runs';
import { EmptyState, PaneHeader } from '../kit';
import { Chart } from './chart';
import { ScoreTable } from './score-table';
import { Suite } from './suite';
import './evaluation.css';

function useOverview(): Overview | undefined {
  const [stored, setStored] = useState<Run[]>();
  useEffect(() => void loadStoredRuns().then(setStored), []);
  const finished = projectRuns.value.filter(({ state }) => state === 'finished');
  // A run that is going changes with each chunk, and must not have everything measured again.
  const version = JSON.stringify(
    finished.map(({ id, activeMs, review }) => [id, activeMs, review]),
  );
  const [overview, setOverview] = useState<Overview>();
  useEffect(() => {
    let isCurrent = true;
    if (stored) void measureRuns(stored, finished).then((next) => isCurrent && setOverview(next));
    return () => {
      isCurrent = false;
    };
  }, [stored, version, prices.value]);
  return overview;
}

function OwnRuns(): VNode | null {
  const overview = useOverview();
  if (!overview) return null;
  const { groups, models, rows } = overview;
  if (groups.length === 0) {
    return (
      <EmptyState icon={ChartColumn} title="No runs to measure yet">
        Ask a research question in the chat. Its time, cost and sources are then charted here.
      </EmptyState>
    );
  }
  return (
    <>
      <p class="muted">
        Your runs in all projects, up to the latest {MOST_MEASURED_RUNS}. It all stays on this
        device.
      </p>
      {groups.map(({ title, runs, series }) => (
        <section key={title} class="evaluation-group">
          <h3>
            {title} <span class="muted">{counted(runs, 'run')}</span>
          </h3>
          <div class="measures">
            {series.map((one) => (
              <Chart key={one.label} series={one} />
            ))}
          </div>
        </section>
      ))}
      {models.length > 1 && (
        <section class="evaluation-group">
          <h3>Brand research by model</h3>
          <ScoreTable label="Brand research by model" models={models} rows={rows} />
        </section>
      )}
    </>
  );
}

export function EvaluationPane({ onClose }: PanelProps): VNode {
  return (
    <>
      <PaneHeader title="Evaluation" onClose={onClose} closeLabel="Close the evaluation" />
      <div class="report-scroll">
        <div class="report evaluation">
          <OwnRuns />
          <Suite />
        </div>
      </div>
    </>
  );
}
