import type { Run } from '../../research/run';
import { projectRecords } from '../../storage/records';
import { type Overview, overviewOf } from '../../workflows/evaluation/own-runs';
import { prices } from '../runs/prices';

export const MOST_MEASURED_RUNS = 100;

/** The runs of every project on this device. */
export function loadStoredRuns(): Promise<Run[]> {
  return projectRecords<Run>('run').listAll();
}

/** Measures the newest runs. One that is in memory is fresher than its stored copy. */
export function measureRuns(stored: readonly Run[], live: readonly Run[]): Promise<Overview> {
  const byId = new Map([...stored, ...live].map((run) => [run.id, run]));
  const newest = [...byId.values()].sort((a, b) => b.createdAt - a.createdAt);
  return overviewOf(newest.slice(0, MOST_MEASURED_RUNS), prices.value);
}
