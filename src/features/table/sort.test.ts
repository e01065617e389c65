import { expect, it } from 'vitest';
import { planOf } from '../../../test/support/plans';
import { Project } from '../../app/project/project';
import type { FieldValue } from '../../fields/values';
import type { FieldDefinition } from '../../tree/pattern';
import { followSort, type Sort, sort } from './sort';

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

it('sorts choices in their own order, and dates kept as text by time', () => {
  const options = ['Low', 'Medium', 'High'];
  const risks = { a: 'High', b: 'Low', c: 'Medium' };
  expect(sorted({ key: 'risk', type: 'select', options }, risks)).toBe('bca');
  const dates = { a: 'April 2, 1796', b: 'October 22, 1784', c: 'March 1790', d: '1774' };
  expect(sorted({ key: 'eventDate', type: 'text' }, dates)).toBe('dbca');
});
