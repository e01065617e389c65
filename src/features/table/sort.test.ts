import { signal } from '@preact/signals';
import { expect, it, onTestFinished, vi } from 'vitest';
import { planOf } from '../../../test/support/plans';
import { Project } from '../../app/project/project';
import type { FieldValue } from '../../fields/values';
import type { FieldDefinition } from '../../tree/pattern';
import { followSort, isSorting, isSortStale, type Sort, sort, sortAgain } from './sort';

function sorted(
  field: Omit<FieldDefinition, 'label'>,
  values: Record<string, FieldValue>,
  direction: Sort['direction'] = 'ascending',
) {
  const content = Object.entries(values).map(([id, value]) => [
    id,
    { fields: { [field.key]: value } },
  ]);
  const project = new Project('plan', planOf(Object.keys(values), Object.fromEntries(content)));
  const stop = followSort(project, () => false);
  sort(project).value = { property: { ...field, label: 'Field' }, direction };
  const order = project.rows.value.childrenOf('root').join('');
  stop();
  return order;
}

it('never compares one currency with another, and keeps blanks last both ways', () => {
  const values = {
    a: '',
    b: { amount: 900, currency: 'JPY' },
    c: { amount: 5, currency: 'USD', per: 'mo' },
    d: { amount: 1000, currency: 'USD' },
    e: { amount: 20, currency: 'USD' },
  };
  expect(sorted({ key: 'cost', type: 'money' }, values)).toBe('edbca');
  expect(sorted({ key: 'cost', type: 'money' }, values, 'descending')).toBe('debca');
});

it('sorts 0 as the least amount, number or duration, and not as a blank', () => {
  const usd = (amount: number) => ({ amount, currency: 'USD' });
  expect(sorted({ key: 'cost', type: 'money' }, { a: '', b: usd(5), c: usd(0) })).toBe('cba');
  expect(sorted({ key: 'seats', type: 'number' }, { a: '', b: 5, c: 0 })).toBe('cba');
  expect(sorted({ key: 'lead', type: 'duration' }, { a: '', b: '1 day', c: '0 days' })).toBe('cba');
});

it('sorts choices in their own order, and dates kept as text by time', () => {
  const options = ['Low', 'Medium', 'High'];
  const risks = { a: 'High', b: 'Low', c: 'Medium' };
  expect(sorted({ key: 'risk', type: 'select', options }, risks)).toBe('bca');
  const dates = { a: 'April 2, 1796', b: 'October 22, 1784', c: 'March 1790', d: '1774' };
  expect(sorted({ key: 'eventDate', type: 'text' }, dates)).toBe('dbca');
});

it('holds the order while editing lasts, and sorts again when asked or when it ends', () => {
  const costs = Object.entries({ a: 3, b: 1, c: 2 }).map(([id, size]) => [
    id,
    { fields: { size } },
  ]);
  const project = new Project('plan', planOf(['a', 'b', 'c'], Object.fromEntries(costs)));
  const isEditing = signal(true);
  const stop = followSort(project, () => isEditing.value);
  const state = () => [project.rows.value.childrenOf('root').join(''), isSortStale(project).value];
  const set = (id: string, size: number) =>
    project.edit('Edit', (draft) => draft.setField(id, 'size', size));
  const property = { key: 'size', label: 'Size', type: 'number' } as const;
  sort(project).value = { property, direction: 'ascending' };
  expect(state()).toEqual(['bca', false]);
  set('b', 9);
  expect(state()).toEqual(['bca', true]);
  project.undo();
  expect(state()).toEqual(['bca', false]);
  set('b', 9);
  set('c', 8);
  sortAgain(project);
  expect(state()).toEqual(['acb', false]);
  set('a', 20);
  expect(state()).toEqual(['acb', true]);
  isEditing.value = false;
  expect(state()).toEqual(['cba', false]);
  stop();
});

it('sorts a long list in steps, by the last choice and with the edits made meanwhile', async () => {
  const ids = Array.from({ length: 5000 }, (_, at) => `n${at}`);
  const sizes = ids.map((id, size) => [id, { fields: { size } }]);
  const project = new Project('plan', planOf(ids, Object.fromEntries(sizes)));
  // Every step outlasts its slice, however fast the machine is.
  const start = performance.now();
  let reads = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => start + 100 * reads++);
  onTestFinished(() => clock.mockRestore());
  onTestFinished(followSort(project, () => false));
  const property = { key: 'size', label: 'Size', type: 'number' } as const;
  sort(project).value = { property, direction: 'ascending' };
  sort(project).value = { property, direction: 'descending' };
  expect([isSorting(project).value, project.order.value]).toEqual([true, null]);
  project.edit('Edit', (draft) => {
    draft.setField('n0', 'size', 9000);
    draft.remove('n4999');
  });
  await vi.waitUntil(() => !isSorting(project).value, { timeout: 30_000 });
  expect(project.rows.value.childrenOf('root')).toEqual(['n0', ...ids.slice(1, -1).reverse()]);
});
