import { describe, expect, it } from 'vitest';
import { nodeNamed, planOf } from '../../../test/support/plans';
import { createApp } from '../../app/app';
import { clipSelection, pasteText, viewClipboard } from '../../app/editing/clipboard';
import { NAME } from '../../app/fields/property';
import { Project } from '../../app/project/project';
import { formulaOf } from '../../estimate/line';
import { formatTotal } from '../../estimate/total';
import { previewProposal } from '../../merge/preview';
import { COMMON_FIELDS, PERCENT, QUANTITY, TERM, UNIT_PRICE } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { tableClipboard } from './cell-clipboard';
import { WBS } from './cell-value';
import { layOutColumns, propertiesOf, setHidden } from './columns';
import { describeEffect } from './proposed';
import { followSort, sort } from './sort';
import { clearCells } from './write-cells';

const [COST] = COMMON_FIELDS;
const usd = (amount: number, more = {}) => ({ amount, currency: 'USD', ...more });
const line = (line_quantity: unknown, line_price: unknown, more = {}) => ({
  fields: { line_quantity, line_price, ...more },
});
const ROWS = ['Fit', '  Doors', '  Tiles', '  Sign', '  Reserve', 'Oven', '  Small', '  Large'];
const IDS = ROWS.map((row) => row.trim());
const PRICED = {
  Doors: line(3, usd(1250)),
  Tiles: line('10 m²', usd(33.3333, { per: 'm²' })),
  Sign: { fields: { cost: usd(900) } },
  Reserve: { fields: { line_percent: 10 } },
  Oven: { fields: { line_quantity: 2 }, alternatives: { chosen: null } },
  Small: { fields: { line_price: usd(900) } },
  Large: { fields: { line_price: usd(1500, { low: 1000 }) } },
};

function open(content = {}, fields = [QUANTITY, UNIT_PRICE]) {
  const app = createApp([]);
  const project = new Project('cafe', planOf(ROWS, { ...PRICED, ...content }));
  app.project.value = project;
  const columns = [WBS, NAME, ...fields, COST].map((property, index) => ({ property, index }));
  function at(label: string, ...ids: string[]) {
    const active = columns.find(({ property }) => property.label === label);
    viewClipboard(project).value = tableClipboard(app, { project, columns, active });
    project.selection.value = ids;
  }
  return {
    app,
    project,
    at,
    copy: (action: 'copy' | 'cut' = 'copy') => clipSelection(app, project, action),
    paste: (text: string) => pasteText(app, project, text),
    /** How a row is counted: "3 × $1,250 = $3,750", or the typed amount alone. */
    counted(name: string) {
      const node = nodeNamed(project.tree, name);
      const parts = [
        formulaOf(project.totals().lineOf(node)),
        formatTotal(project.totalOf(node.id)),
      ];
      return parts.filter(Boolean).join(' = ');
    },
    said: () => app.toasts.shown.value.map(({ text }) => text).join(' '),
  };
}

describe('copying', () => {
  it.each([
    ['Cost', '$5,481.67|$3,750|$333.33|$900|$498.33|$1,800–$3,000|$1,800|$3,000'],
    ['Quantity', '|3|10 m²|||2|2|2'],
    ['WBS', '1|1.1|1.2|1.3|1.4|2|2.1|2.2'],
  ])('gives what %s shows', (label, lines) => {
    const { at, copy } = open();
    at(label, ...IDS);
    expect(copy().replaceAll('\n', '|')).toBe(lines);
  });

  it.each([
    ['lines', {}],
    ['a cost over a line', { Doors: line(3, usd(1250), { cost: usd(4000) }) }],
    ['a cost that agrees with its line', { Doors: line(3, usd(1250), { cost: usd(3750) }) }],
    ['a cost over a percentage', { Reserve: { fields: { line_percent: 10, cost: usd(5) } } }],
    ['a rate in Cost', { Sign: { fields: { line_quantity: '4 m', cost: usd(7, { per: 'm' }) } } }],
    ['a term', { Doors: line(3, usd(10, { per: 'mo' }), { line_term: '2 years' }) }],
    ['a quantity from a file', { Doors: line('lots', usd(10)) }],
    ['a foreign line', { Doors: line(1.125, { amount: 9.99, currency: 'EUR' }) }],
    ['a percentage of nothing', { Fit: { fields: { line_percent: 5 } } }],
    ['a branch with a line', { Fit: line(2, usd(50)) }],
  ])('and pasting back changes nothing, with %s', async (_, content) => {
    const fields = [QUANTITY, UNIT_PRICE, TERM, PERCENT];
    const { at, copy, paste, said, project } = open(content, fields);
    const columns: string[][] = [];
    for (const { label } of [...fields, COST]) {
      at(label, ...IDS);
      columns.push(copy().split('\n'));
      await paste(copy());
    }
    at('Quantity', 'Fit');
    await paste(IDS.map((_, row) => columns.map((cells) => cells[row]).join('\t')).join('\n'));
    expect([project.revision.value, said()]).toEqual([0, '']);
  });

  it('cuts no computed cost, and says so', () => {
    const { at, copy, counted, said } = open();
    at('Cost', 'Doors', 'Sign');
    expect(copy('cut')).toBe('$3,750\n$900');
    expect([counted('Doors'), counted('Sign')]).toEqual(['3 × $1,250 = $3,750', '']);
    expect(said()).toBe('Copied, and not cut: 1 computed cost.');
  });
});

describe('pasting', () => {
  it.each([
    ['Doors', 'Quantity', '4\t100\t', '4 × $100 = $400', ''],
    ['Doors', 'Quantity', '4\t100\t$400.00', '4 × $100 = $400', ''],
    ['Doors', 'Quantity', '3\t33.3333\t100', '3 × $33.3333 = $100', ''],
    ['Doors', 'Quantity', '4\t100\t450', '$450', 'Doors: $450 counts instead of 4 × $100.'],
    ['Doors', 'Quantity', '\t\t450', '$450', ''],
    ['Doors', 'Quantity', '\t\t', '', ''],
    ['Doors', 'Quantity', '\t\t2 x $5', '2 × $5 = $10', ''],
    ['Doors', 'Quantity', '4\t\t2 x $5', '', '"2 x $5" disagrees with the 4 beside it.'],
    ['Doors', 'Unit price', '10\t', '3 × $10 = $30', ''],
    ['Doors', 'Cost', '3750', '3 × $1,250 = $3,750', ''],
    ['Doors', 'Cost', '€3750', '€3,750', 'counts instead of 3 × $1,250'],
    ['Doors', 'Cost', '\n', '', 'Doors: 3 × $1,250 no longer counts.'],
    ['Sign', 'Quantity', '4\t100\t400', '4 × $100 = $400', ''],
    ['Sign', 'Quantity', '4\t100', '4 × $100 = $400', 'replaces the typed cost of $900'],
    ['Sign', 'Cost', '3 x $1,250', '3 × $1,250 = $3,750', ''],
    ['Sign', 'Cost', '10%', '10% = $408.33', 'Sign: 10% replaces the typed cost of $900.'],
    ['Reserve', 'Cost', '700', '$700', 'Reserve: $700 replaces 10%.'],
    ['Reserve', 'Quantity', '2\t5\t10', '2 × $5 = $10', 'replaces 10%'],
    ['Small', 'Quantity', '2\t50\t100', '2 × $50 = $100', ''],
  ])('on %s at %s, %j', async (id, label, text, after, message) => {
    const { at, paste, counted, said, project } = open();
    const before = project.tree.get(id);
    at(label, id);
    await paste(text);
    expect(counted(id)).toBe(after);
    expect(said()).toEqual(message ? expect.stringContaining(message) : '');
    project.undo();
    expect(project.tree.get(id)).toBe(before);
  });

  it.each(['498.33', '600'])('leaves a percentage computing under new rows: %s', async (share) => {
    const { at, paste, counted, said } = open({ Tiles: { fields: { cost: usd(333.33) } } });
    at('Cost', 'Doors');
    await paste(`3750\n1250\n1000\n${share}`);
    expect([counted('Reserve'), said()]).toEqual(['10% = $600', '']);
  });

  it('leaves an option following its group', async () => {
    const { at, paste, project } = open();
    at('Quantity', 'Oven');
    await paste('5\n5\n6');
    const quantities = IDS.slice(5).map((id) => project.tree.get(id).fields.line_quantity);
    expect(quantities).toEqual([5, undefined, 6]);
  });

  it('takes no cost for a percentage, where that column is in the way', async () => {
    const { at, paste, counted, said } = open({}, [QUANTITY, UNIT_PRICE, PERCENT]);
    at('Quantity', 'Doors');
    await paste('4\t100\t400');
    expect(counted('Doors')).toBe('4 × $100 = $400');
    expect(said()).toContain('hide Percentage first');
  });

  it('makes new rows that compute, in one undo step', async () => {
    const { at, paste, counted, said, project } = open();
    at('Name', 'Sign');
    await paste('Lamp\t4\t25\t100\nRug\t2\t50\t120\nFan\t\t\t3 x $10');
    expect(['Lamp', 'Rug', 'Fan'].map(counted)).toEqual([
      '4 × $25 = $100',
      '$120',
      '3 × $10 = $30',
    ]);
    expect(said()).toContain('Rug: $120 counts instead of 2 × $50.');
    project.undo();
    expect(project.tree.size).toBe(ROWS.length + 1);
  });
});

it('says when clearing a cost takes its line along', () => {
  const { project, counted } = open();
  expect(clearCells(project, ['Sign', 'Reserve'], COST)).toBe('Reserve: 10% no longer counts.');
  expect(counted('Fit')).toBe('$4,083.33');
});

it('sorts prices by amount, and leaves a percentage of the rows above it in the plan', () => {
  const { project, counted } = open({ Sign: line(1, { amount: 900, currency: 'EUR' }) });
  const setRate = (price: number) =>
    project.edit('Rate', (draft) => {
      const rates = { EUR: { price, in: 'USD', date: '2027-01-01' } };
      draft.update('root', { project: { ...projectOf(draft), rates } });
    });
  const stop = followSort(project, () => false);
  setRate(1);
  sort(project).value = { property: UNIT_PRICE, direction: 'ascending' };
  expect(project.rows.value.childrenOf('Fit')).toEqual(['Tiles', 'Sign', 'Doors', 'Reserve']);
  sort(project).value = { property: COST, direction: 'ascending' };
  expect(project.rows.value.childrenOf('Fit')).toEqual(['Tiles', 'Reserve', 'Sign', 'Doors']);
  expect(counted('Reserve')).toBe('10% = $498.33');
  setRate(0.1);
  expect(project.rows.value.childrenOf('Fit')).toEqual(['Sign', 'Tiles', 'Reserve', 'Doors']);
  stop();
});

it('shows a line’s columns beside Cost, once used or asked for', () => {
  const { app, project } = open();
  const labels = () =>
    layOutColumns(app, project, propertiesOf(project.tree, new Set()), [], 900)
      .map(({ property }) => property.label)
      .join();
  expect(labels()).toMatch(/^Name,Quantity,Unit price,Cost,Percentage,/);
  setHidden(app, project, TERM.key, true);
  setHidden(app, project, WBS.key, false);
  project.edit('Term', (draft) => draft.setField('Doors', TERM.key, '2 years'));
  expect(labels()).toMatch(/^WBS,Name,Quantity,Unit price,Term,Cost,Percentage,/);
});

it('gives a proposed unit price’s effect on the cost’s total', async () => {
  const { app, project } = open({
    Tiles: line(10, undefined),
    Reserve: {},
    Oven: {},
    Small: {},
    Large: {},
  });
  const suggestion = {
    key: 't',
    name: 'Tiles',
    target: 'Tiles',
    fields: { line_price: usd(20) },
    sources: [],
  };
  const preview = await previewProposal(project.tree, {
    label: 'Prices',
    suggestions: [suggestion],
  });
  const rows = preview.rows.map((row) => ({
    ...row,
    ticked: true,
    changes: row.changes.map((change) => ({ ...change, ticked: true })),
  }));
  expect(describeEffect(app, { ...preview, rows })).toBe('Cost total $4,650 → $4,850');
});
