import { oncePer } from '../../common/remembered';
import { providerThat } from '../../providers/catalogue';
import { SAMPLE_QUESTION } from '../../providers/sample/adapter';
import { SAMPLE_SENTENCE } from '../../providers/sample/story';
import { Draft } from '../../tree/draft';
import type { NodeId } from '../../tree/node';
import { sameData } from '../../tree/three-way';
import { Tree } from '../../tree/tree';
import { branchOf } from '../../tree/walk';
import type { App } from '../app';
import { SAMPLE_NAME, STORY_NAME } from './sample-marks';
import type { Started } from './start';
import defer * as starting from './start';

/** By phase, each item's estimate in dollars. All are made up. */
const SAMPLE_PLAN: Record<string, Record<string, number>> = {
  Development: {
    'Land lease option': 45_000,
    'Grid connection study': 60_000,
    'Planning and environmental permits': 85_000,
  },
  Procurement: {
    'Solar modules, 5 MWp': 1_150_000,
    'String inverters': 260_000,
    'Spare string inverter': 7000,
    'Single-axis trackers': 620_000,
    'Step-up transformer': 210_000,
  },
  Construction: {
    'Access road and fencing': 240_000,
    'Piling and mounting': 480_000,
    'Cabling and substation': 690_000,
  },
  Commissioning: { 'Grid compliance tests': 55_000, 'Handover and training': 20_000 },
};
const RESEARCHED_ITEM = 'Spare string inverter';

function sampleTree(): { tree: Tree; researched: NodeId } {
  const tree = Tree.empty(SAMPLE_NAME, { pattern: 'generic', currency: 'USD' });
  const draft = new Draft(tree);
  let researched = tree.rootId;
  for (const [phaseName, items] of Object.entries(SAMPLE_PLAN)) {
    const phase = draft.add(tree.rootId, { name: phaseName });
    for (const [name, amount] of Object.entries(items)) {
      const id = draft.add(phase, { name, fields: { cost: { amount, currency: 'USD' } } });
      if (name === RESEARCHED_ITEM) researched = id;
    }
  }
  tree.apply(draft.toPatch('Sample'));
  return { tree, researched };
}

const contentOf = (tree: Tree): object[] =>
  branchOf(tree, tree.rootId).map(({ id: _id, parent: _parent, children, ...content }) => ({
    ...content,
    children: children.length,
  }));

const sampleContent = oncePer((_: App) => contentOf(sampleTree().tree));

export function isUntouchedSample(app: App, tree: Tree): boolean {
  const sample = sampleContent(app);
  return tree.size === sample.length && sameData(contentOf(tree), sample);
}

/** Opens the sample plan as a new project, and replays the bundled fictional research into it. */
export function trySample(app: App): Promise<Started> {
  const { tree, researched } = sampleTree();
  app.workspace.create(tree).select(researched);
  app.chat.post({ kind: 'user', text: SAMPLE_QUESTION });
  return starting.startWorkflow(app, app.workflowFor('search'), {
    text: SAMPLE_QUESTION,
    options: { provider: providerThat('isFiction') },
  });
}

/** Drafts the sample's sentence in a new project, where pricing replays fictional offers too. */
export function startSampleStory(app: App): Promise<Started> {
  const workflow = app.workflowFor('draft');
  if (!workflow) return trySample(app);
  app.workspace.create(Tree.empty(STORY_NAME));
  app.chat.post({ kind: 'user', text: SAMPLE_SENTENCE });
  return starting.startWorkflow(app, workflow, {
    text: SAMPLE_SENTENCE,
    options: { provider: providerThat('isFiction') },
  });
}
