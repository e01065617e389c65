import { type EvidenceSummary, summariseEvidence } from '../../tree/evidence-summary';
import type { NodeId } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { topmostOf } from '../../tree/walk';
import type { Project } from '../project';
import { staleTest } from './staleness';

/** A larger plan is recounted only once the edits pause. */
const MOST_NODES_AT_ONCE = 3000;
const PAUSE_MS = 300;

/** Calls back with the summary of some branches, unless it is stopped first. */
export function requestSummary(
  { tree }: Project,
  ids: readonly NodeId[],
  onSummary: (summary: EvidenceSummary) => void,
): () => void {
  const stop = new AbortController();
  async function summarise(): Promise<void> {
    if (stop.signal.aborted) return;
    const field = patternFor(projectOf(tree).pattern).totalField;
    const options = { field, isStale: staleTest(), signal: stop.signal };
    const summary = await summariseEvidence(tree, topmostOf(tree, ids), options);
    if (summary && !stop.signal.aborted) onSummary(summary);
  }
  if (tree.size <= MOST_NODES_AT_ONCE) void summarise();
  else setTimeout(summarise, PAUSE_MS);
  return () => stop.abort();
}
