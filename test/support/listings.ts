// Runs listing research on the scenario's three items. Needs `// @vitest-environment node`.

import type { ListingDraft } from '../../src/features/listing/draft';
import type { ItemEdits } from '../../src/features/listing/item';
import { draftsOf, revisionsOf, withRevisions } from '../../src/features/listing/report';
import { listingWorkflow } from '../../src/features/listing/workflow';
import type { Run } from '../../src/research/run';
import type { NodeContent } from '../../src/tree/node';
import { LISTING_ITEMS, listingScenario } from '../scenarios/listing';
import type { Script, StandInRequest } from '../stand-in';
import { planOf } from './plans';
import { requestFor, runFor, useRuns } from './runs';

function inventory(changes: Record<string, Partial<NodeContent>> = {}) {
  const content = LISTING_ITEMS.map(({ id, name, description }) => {
    const photos = [{ id, dataUrl: `data:image/jpeg;base64,${btoa(id)}` }];
    return [name, { description, photos, ...changes[name] }];
  });
  const rows = LISTING_ITEMS.map(({ name }) => `  ${name}`);
  return planOf(['Surplus', ...rows], Object.fromEntries(content));
}

const start = (name: string, rest = {}) =>
  runFor(listingWorkflow, requestFor('', { tree: inventory(), selection: [name], ...rest }));

/** Call once at the top of a test file. */
export function useListings() {
  const runs = useRuns();
  return {
    runs,
    inventory,
    start,
    play(instead: (request: StandInRequest) => Script | false = () => false) {
      const usual = listingScenario();
      runs.standIn.respond((request) => {
        const script = usual(request);
        return instead(request) || script;
      });
    },
    research: (name: string, rest = {}) => runs.finish(listingWorkflow, start(name, rest)),
    followUp: (followsUp: Run) => start('Surplus', { followsUp, earlier: [followsUp] }),
    only: (run: Run) => draftsOf(run)[0] as ListingDraft,
    edited: (run: Run, edits: ItemEdits, itemId = 'item1') =>
      withRevisions(run, { ...revisionsOf(run), edits: { [itemId]: edits } }),
    doubtsOf: (run: Run) => run.report?.proposal?.suggestions[0]?.fieldDoubts ?? {},
  };
}
