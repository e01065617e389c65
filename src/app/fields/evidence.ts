import { isStale, REFRESH_SECTION, refreshSettingsSchema } from '../../research/cells/staleness';
import { today } from '../../text/calendar';
import { type EvidenceSummary, summariseEvidence } from '../../tree/evidence-summary';
import type { FieldEvidence, NodeId } from '../../tree/node';
import { patternFor } from '../../tree/patterns';
import { projectOf, type Tree } from '../../tree/tree';
import { topmostOf } from '../../tree/walk';
import type { App } from '../app';
import type { Project } from '../project/project';
import { settingsSection } from '../settings';

export const refreshSettings = settingsSection(REFRESH_SECTION, refreshSettingsSchema);

/** Tells which researched values are older than the set age, as of now. */
export function staleTest(app: App): (evidence: FieldEvidence) => boolean {
  const { staleAfterDays } = refreshSettings(app).value;
  const day = today();
  return (evidence) => isStale(evidence, day, staleAfterDays);
}

/** A larger plan is recounted only once the edits pause. */
const MOST_NODES_AT_ONCE = 3000;
const PAUSE_MS = 300;

/** Many times quicker than the walk that it may spare. */
function hasAnythingToCount(tree: Tree, field: string): boolean {
  for (const node of tree.nodes()) {
    if (node.evidence || node.fields[field] !== undefined) return true;
  }
  return false;
}

/** Calls back with the summary of some branches, unless it is stopped first. */
export function requestSummary(
  app: App,
  { tree }: Project,
  ids: readonly NodeId[],
  onSummary: (summary: EvidenceSummary) => void,
): () => void {
  const stop = new AbortController();
  async function summarise(): Promise<void> {
    if (stop.signal.aborted) return;
    const field = patternFor(projectOf(tree).pattern).totalField;
    const options = { field, isStale: staleTest(app), signal: stop.signal };
    const tops = hasAnythingToCount(tree, field) ? topmostOf(tree, ids) : [];
    const summary = await summariseEvidence(tree, tops, options);
    if (summary && !stop.signal.aborted) onSummary(summary);
  }
  if (tree.size <= MOST_NODES_AT_ONCE) void summarise();
  else setTimeout(summarise, PAUSE_MS);
  return () => stop.abort();
}
