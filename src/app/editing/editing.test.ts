import { describe, expect, it } from 'vitest';
import { expectWholeTree, sketch, treeOf } from '../../../test/support/plan-edits';
import { edit } from '../../../test/support/plans';
import { childrenOf } from '../../tree/walk';
import { createApp } from '../app';
import { Project } from '../project/project';
import { clipSelection, pasteText } from './clipboard';
import { dropAt } from './drop';
import { joinWithRowAbove } from './join';
import { nodeMenuCommands } from './node-menu';
import { moveTo } from './structure';

const app = createApp([]);
const BEFORE = 'a(b c d) e(f) g';

function open(selection: string[] = [], id = 'p') {
  app.project.value = new Project(id, treeOf({ a: { b: {}, c: {}, d: {} }, e: { f: {} }, g: {} }));
  app.project.value.selection.value = selection;
  return app.project.value;
}

describe('commands on the selection', () => {
  it.each([
    ['indent', ['c', 'd'], 'a(b(c d)) e(f) g'],
    ['indent', ['g', 'c'], 'a(b(c) d) e(f g)'],
    ['outdent', ['b', 'd', 'f'], 'a(c) b d e f g'],
    ['move_up', ['c', 'd'], 'a(c d b) e(f) g'],
    ['move_up', ['f'], 'a(b c d f) e g'],
    ['move_down', ['b', 'c'], 'a(d b c) e(f) g'],
    ['move_down', ['b', 'd'], 'a(c b) e(d f) g'],
    ['duplicate', ['e', 'f'], 'a(b c d) e(f) e(f) g'],
    ['delete', ['b', 'a', 'g'], 'e(f)'],
  ])('%s on %j is one undo step', (command, selection, after) => {
    const plan = open(selection);
    app.commands.perform(command);
    expect(sketch(plan.tree)).toBe(after);
    expectWholeTree(plan.tree);
    plan.undo();
    expect(sketch(plan.tree)).toBe(BEFORE);
  });

  it.each([
    ['indent', 'b'],
    ['outdent', 'a'],
    ['move_up', 'a'],
    ['move_down', 'g'],
    ['delete', 'root'],
  ])('%s on %s has nowhere to go and leaves no undo step', (command, id) => {
    const plan = open([id]);
    app.commands.perform(command);
    expect(plan.history.undoLabel).toBeNull();
  });

  it('says what is missing or impossible', () => {
    open();
    expect(app.commands.perform('delete')).toBe('Select a node first');
    expect(app.commands.perform('undo')).toBe('Nothing to undo');
    open(['a']);
    expect(app.commands.perform('move_to', 'b')).toBe('A branch cannot move into itself.');
  });

  it('points a duplicate’s inner dependencies and its choice at the copies', () => {
    const plan = open(['a']);
    plan.edit('Link', (draft) => {
      draft.update('c', { dependencies: [{ on: 'b' }, { on: 'g' }] });
      draft.update('a', { alternatives: { chosen: 'd' } });
    });
    app.commands.perform('duplicate');
    const [copy] = plan.selection.value;
    const [b, c, d] = childrenOf(plan.tree, copy);
    expect(b.id).not.toBe('b');
    expect(c.dependencies).toEqual([{ on: b.id }, { on: 'g' }]);
    expect(plan.tree.get(copy)?.alternatives).toEqual({ chosen: d.id });
  });
});

describe('undo', () => {
  it('names its step and reveals what changed', () => {
    const plan = open(['c']);
    app.commands.perform('delete');
    app.commands.perform('fold_all');
    expect(app.commands.perform('undo')).toBe('Undid: Delete');
    expect(plan.selection.value).toEqual(['c']);
    expect([...plan.folded.value]).toEqual(['e']);
  });

  it('keeps what another tab has done since', () => {
    const plan = open(['b']);
    app.commands.perform('delete');
    edit(plan.tree, (draft) => draft.add('a', { name: 'theirs' }));
    plan.undo();
    expect(sketch(plan.tree)).toBe('a(b c d theirs) e(f) g');
    plan.redo();
    expect(sketch(plan.tree)).toBe('a(c d theirs) e(f) g');
  });
});

describe('the clipboard', () => {
  it('keeps ids through a cut and its first paste, so that dependencies hold', async () => {
    const plan = open(['e']);
    const text = clipSelection(app, plan, 'cut') as string;
    plan.select('b');
    await pasteText(app, plan, text.replaceAll('\n', '\r\n'));
    await pasteText(app, plan, text);
    expect(sketch(plan.tree)).toBe('a(b e(f) e(f) c d) g');
    expect(plan.tree.get('e')?.parent).toBe('a');
    expectWholeTree(plan.tree);
  });

  it('takes fields and their columns to another project, but no outside links', async () => {
    const source = open(['g']);
    source.edit('Fill', (draft) => {
      draft.update('root', { project: { pattern: 'capex', currency: 'USD' } });
      draft.update('g', { fields: { risk: 'Frost' }, dependencies: [{ on: 'a' }] });
    });
    const text = clipSelection(app, source, 'copy') as string;
    const target = open([], 'other');
    await pasteText(app, target, text);
    const pasted = target.tree.get(target.selection.value[0]);
    expect(pasted).toMatchObject({ fields: { risk: 'Frost' }, dependencies: [] });
    expect(target.tree.get('root')?.project?.columns).toMatchObject([{ key: 'risk' }]);
  });
});

describe('a drop', () => {
  it.each([
    ['d', 0.1, 'a(c b d) e(f) g'],
    ['d', 0.5, 'a(c d(b)) e(f) g'],
    ['d', 0.9, 'a(c d b) e(f) g'],
    ['e', 0.9, 'a(c d) e(b f) g'],
  ])('on %s at height %d lands where it shows', (over, height, after) => {
    const plan = open();
    moveTo(plan, ['b'], dropAt(plan, ['b'], over, height)?.place ?? { parent: 'root' });
    expect(sketch(plan.tree)).toBe(after);
  });

  it('is refused inside the dragged branch', () => {
    expect(dropAt(open(), ['a'], 'c', 0.1)).toBeNull();
  });
});

describe('joining rows', () => {
  it('keeps the details of both', () => {
    const plan = open();
    plan.edit('Fill', (draft) => {
      draft.update('b', { notes: 'One', fields: { vendor: 'Acme' } });
      draft.update('c', { notes: 'Two', fields: { leadTime: '3 weeks' } });
    });
    joinWithRowAbove(app, plan, plan.rows.value.indexOf('c'));
    const fields = { vendor: 'Acme', leadTime: '3 weeks' };
    expect(plan.tree.get('b')).toMatchObject({ name: 'bc', notes: 'One\n\nTwo', fields });
  });

  it('is refused where a value would be lost', () => {
    const plan = open();
    plan.edit('Fill', (draft) => {
      for (const id of ['b', 'c']) draft.setField(id, 'vendor', id);
    });
    joinWithRowAbove(app, plan, plan.rows.value.indexOf('c'));
    expect(sketch(plan.tree)).toBe(BEFORE);
    expect(app.toasts.shown.value.at(-1)?.text).toContain('"c" has details');
  });
});

describe('alternatives', () => {
  function withChoice() {
    const plan = open(['c']);
    plan.edit('Choose', (draft) => draft.update('a', { alternatives: { chosen: 'c' } }));
    return { plan, chosen: () => plan.tree.get('a')?.alternatives?.chosen };
  }

  it('keeps the choice through cut and paste within the group, and through undo', async () => {
    const { plan, chosen } = withChoice();
    await pasteText(app, plan, clipSelection(app, plan, 'cut'));
    expect([sketch(plan.tree), chosen()]).toEqual(['a(b d c) e(f) g', 'c']);
    plan.undo();
    plan.undo();
    expect([sketch(plan.tree), chosen()]).toEqual([BEFORE, 'c']);
  });

  it('keeps it through moves within the group, and says when a move ends it', () => {
    const { plan, chosen } = withChoice();
    moveTo(plan, ['c'], { parent: 'a', index: 0 });
    app.commands.perform('move_down');
    expect(app.commands.perform('move_down')).toBeUndefined();
    expect([sketch(plan.tree), chosen()]).toEqual(['a(b d c) e(f) g', 'c']);
    expect(app.commands.perform('move_down')).toBe('"c" left "a", where nothing is chosen now.');
    plan.undo();
    expect(chosen()).toBe('c');
  });

  it('leaves a choice that was made after the cut', async () => {
    const { plan, chosen } = withChoice();
    const text = clipSelection(app, plan, 'cut');
    app.commands.perform('choose_alternative');
    await pasteText(app, plan, text);
    expect(chosen()).toBe('d');
  });

  it('groups several rows, and says what that does to the total', () => {
    const plan = open(['f', 'b', 'd']);
    plan.edit('Price', (draft) => {
      for (const [id, amount] of Object.entries({ b: 100, c: 5, d: 300, f: 200 })) {
        draft.setField(id, 'cost', { amount, currency: 'USD' });
      }
    });
    const offered = nodeMenuCommands(app, plan, false).map(({ title }) => title);
    expect(offered).toContain('Mark as alternatives');
    expect(app.commands.perform('toggle_alternatives')).toBe(
      'Grouped 3 rows as alternatives, of which one counts. The plan’s total goes from $605 to $105–$305.',
    );
    expect(sketch(plan.tree)).toBe('a(b, d or f(b d f) c) e g');
    plan.selectAll(['b', 'd']);
    expect(app.commands.perform('toggle_alternatives')).toContain('already alternatives');
    plan.undo();
    expect(sketch(plan.tree)).toBe(BEFORE);
  });
});
