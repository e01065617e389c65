// @vitest-environment node
import { describe, expect, it, vi } from 'vitest';
import { pasteText } from '../src/app/editing/clipboard';
import { addAndName } from '../src/app/editing/renaming';
import { NAME, NOTES } from '../src/app/fields/property';
import { fileToAppend, previewAppend } from '../src/app/files/append-file';
import { readIncoming } from '../src/app/files/incoming-file';
import { acceptUpdate } from '../src/app/files/update-file';
import { acceptProposal } from '../src/app/review/accept';
import { restoreBaseline } from '../src/features/baselines/restore';
import { pasteRows } from '../src/features/table/paste-rows';
import { DEFAULT_TICKS } from '../src/merge/revision/ticks';
import { useApp } from './support/app';
import { idOf, outlineOf } from './support/plans';

const { openApp } = useApp();
const sheet = (...names: string[]) =>
  new File([['Item,Cost', ...names.map((name) => `${name},5`)].join('\n')], 'plan.csv');

/** The plan is "Floor, Oven", with Oven selected, and one step to undo. */
async function openPlan() {
  const { app } = await openApp('gemini');
  await window.treebeard.open(sheet('Floor', 'Oven'));
  const project = app.project.peek();
  const floor = idOf(project.tree, 'Floor');
  project.edit('Earlier', (draft) => draft.update(floor, { notes: 'Oak' }));
  project.select(idOf(project.tree, 'Oven'));
  return { app, project, floor };
}

/** Each prepares an edit that brings the row Sink, and gives what its last key or click does. */
const EDITS = {
  'pasted cells of new rows': async ({ app, project }) => {
    return () => pasteRows(app, project, [NAME, NOTES], 'Sink\tSteel');
  },
  Append: async ({ app, project }) => {
    project.select(project.tree.rootId);
    await previewAppend(app, sheet('Sink'));
    return () => acceptProposal(app, fileToAppend(app).value.proposal);
  },
  'Update from file': async ({ app }) => {
    const file = await readIncoming(app, sheet('Floor', 'Oven', 'Sink'));
    return () => acceptUpdate(app, file, { ticks: DEFAULT_TICKS });
  },
  'a restored baseline': async ({ project }) => {
    const sink = project.edit('Add', (draft) => draft.add(draft.rootId, { name: 'Sink' }));
    const baseline = await project.baselines.save('Approved');
    project.edit('Earlier', (draft) => draft.remove(sink));
    return () => restoreBaseline(project, baseline, true);
  },
};

describe.each(Object.entries(EDITS))('%s', (_, prepare) => {
  it('is what an undo straight after it takes back', async () => {
    const { app, project } = await openPlan();
    const editing = (await prepare({ app, project }))();
    project.undo();
    await editing;
    expect([outlineOf(project.tree), project.history.undoLabel]).toEqual([
      'Floor, Oven',
      'Earlier',
    ]);
    project.redo();
    expect(outlineOf(project.tree)).toBe('Floor, Oven, Sink');
  });

  it('comes before what is typed straight after it', async () => {
    const { app, project, floor } = await openPlan();
    const editing = (await prepare({ app, project }))();
    project.editSoon('Rename', (draft) => draft.update(floor, { name: 'Floors' }), {});
    await editing;
    project.flush();
    expect(outlineOf(project.tree)).toBe('Floors, Oven, Sink');
    expect(project.undo()).toBe('Rename');
    expect(outlineOf(project.tree)).toBe('Floor, Oven, Sink');
  });
});

describe('text that is still being read', () => {
  it('is called off by an undo, which leaves the earlier step alone', async () => {
    const { app, project } = await openPlan();
    const pasting = pasteText(app, project, 'Sink\nTap');
    expect(project.undo()).toBe('Paste');
    await pasting;
    expect(outlineOf(project.tree)).toBe('Floor, Oven');
    expect(project.undo()).toBe('Earlier');
  });

  it('comes back with Redo, unless the plan has changed since', async () => {
    const { app, project, floor } = await openPlan();
    void pasteText(app, project, 'Sink\nTap');
    expect([project.undo(), project.redo()]).toEqual(['Paste', 'Paste']);
    await expect.poll(() => outlineOf(project.tree)).toBe('Floor, Oven, Sink, Tap');
    void pasteText(app, project, 'Door\nLock');
    project.undo();
    window.treebeard.rename(floor, 'Floors');
    expect(project.redo()).toBeNull();
  });

  it('counts as unsaved while it is read', async () => {
    const listening = vi.spyOn(globalThis, 'addEventListener');
    const { app, project } = await openPlan();
    const asksFirst = () => {
      const event = new Event('beforeunload', { cancelable: true });
      for (const [type, listener] of listening.mock.calls) if (type === event.type) listener(event);
      return event.defaultPrevented;
    };
    await window.treebeard.saved();
    expect([app.workspace.saveStatus.value, asksFirst()]).toEqual(['saved', false]);
    const pasting = pasteText(app, project, 'Sink\nTap');
    expect([app.workspace.saveStatus.value, asksFirst()]).toEqual(['saving', true]);
    await pasting;
    await window.treebeard.saved();
    expect([app.workspace.saveStatus.value, asksFirst()]).toEqual(['saved', false]);
  });

  it('is called off only after the later steps are undone', async () => {
    const { app, project, floor } = await openPlan();
    const pasting = pasteText(app, project, 'Sink\nTap');
    window.treebeard.rename(floor, 'Floors');
    expect([project.undo(), project.undo()]).toEqual(['Rename', 'Paste']);
    await pasting;
    expect([outlineOf(project.tree), project.undo()]).toEqual(['Floor, Oven', 'Earlier']);
  });

  it('is undone first once it has appeared, since the plan showed it last', async () => {
    const { app, project, floor } = await openPlan();
    const pasting = pasteText(app, project, 'Sink\nTap');
    window.treebeard.rename(floor, 'Floors');
    const seen = outlineOf(project.tree);
    await pasting;
    expect([seen, outlineOf(project.tree)]).toEqual(['Floors, Oven', 'Floors, Oven, Sink, Tap']);
    expect([project.undo(), outlineOf(project.tree)]).toEqual(['Paste', seen]);
    expect([project.undo(), outlineOf(project.tree)]).toEqual(['Rename', 'Floor, Oven']);
  });

  it('lands where it was pasted, and leaves the user in the row that they have begun', async () => {
    const { app, project, floor } = await openPlan();
    project.select(floor);
    const pasting = pasteText(app, project, 'Sink\nTap');
    addAndName(project, { parent: project.tree.rootId });
    const begun = project.renaming.value;
    await pasting;
    expect(outlineOf(project.tree)).toBe('Floor, Sink, Tap, Oven, ');
    expect([project.renaming.value, project.selection.value]).toEqual([begun, [begun.id]]);
  });

  it('keeps the order of pastes, also where a later one is read sooner', async () => {
    const { app, project } = await openPlan();
    const texts = ['Item\tCost\nSink\t5\nTap\t6', 'Door\nLock', 'Sign'];
    await Promise.all(texts.map((text) => pasteText(app, project, text)));
    expect(outlineOf(project.tree)).toBe('Floor, Oven, Sink, Tap, Door, Lock, Sign');
    expect(project.selection.value).toEqual([idOf(project.tree, 'Sign')]);
  });
});
