import { signal } from '@preact/signals';
import { Copy, Sigma, X } from 'lucide-preact';
import type { VNode } from 'preact';
import type { App } from '../../app/app';
import type { Property } from '../../app/fields/property';
import type { Project } from '../../app/project/project';
import { sumOf } from '../../common/numbers';
import { oncePer } from '../../common/remembered';
import { grouped } from '../../common/text';
import { bottomLine } from '../../estimate/counted';
import { type TotalGroup, totalsByInSteps } from '../../estimate/grouped';
import { formatRounded } from '../../fields/money';
import { shortNameOf } from '../../tree/node';
import { fieldsOf } from '../../tree/patterns';
import { nodeAt, projectOf } from '../../tree/tree';
import { DataTable, IconButton, MenuButton, useCapped } from '../../ui/kit';
import { useApp } from '../../ui/use-app';
import { useSteps } from '../../ui/use-steps';
import { quoted } from './cell-block';
import { WBS } from './cell-value';
import { type ColumnFilter, canGroupBy } from './filter-rules';
import { filterOn, setFilters } from './filters';

const FIRST_GROUPS = 50;

/** The key of the field whose totals show. */
export const totalledBy = oncePer((_: Project) => signal<string | null>(null));

export function TotalByButton(props: { project: Project; properties: Property[] }): VNode {
  const { project, properties } = props;
  const items = properties
    .filter((property) => property !== WBS && canGroupBy(property, projectOf(project.tree)))
    .map(({ key, label }) => ({
      label,
      checked: key === totalledBy(project).value,
      run: (): void => {
        totalledBy(project).value = key;
      },
    }));
  return (
    <MenuButton small variant="ghost" icon={Sigma} label="Total by" align="end" items={items}>
      Total by…
    </MenuButton>
  );
}

/** Leaves exactly the group's rows. */
export function filtersFor(project: Project, by: Property, group: TotalGroup): ColumnFilter[] {
  const picked = new Map([[group.key, group.label]]);
  const costs = fieldsOf(projectOf(project.tree)).filter(
    ({ key }) => key === project.totals().field,
  );
  return [
    { property: by, rule: { kind: 'values', picked } },
    ...costs.map((property): ColumnFilter => ({ property, rule: { kind: 'counted' } })),
  ];
}

const shareOf = (amount: number, whole: number): string =>
  whole > 0 ? `${((amount / whole) * 100).toFixed(1)}%` : '';

/** For a spreadsheet. The amounts are bare and not rounded, so that they add up there too. */
export function groupsAsText(
  project: Project,
  by: Property,
  groups: readonly TotalGroup[],
): string {
  const { currency } = project.totals();
  const whole = bottomLine(project.totalOf(project.zoom.peek()), currency).amount;
  const all = {
    label: 'Total',
    amount: whole,
    count: sumOf(groups, ({ count }) => count),
    leftOut: sumOf(groups, ({ leftOut }) => leftOut),
  };
  const lines = [...groups, all].map(({ label, amount, count, leftOut }) =>
    [quoted(label), amount, shareOf(amount, whole), count, leftOut].join('\t'),
  );
  const headings = [quoted(by.label), `Amount (${currency})`, 'Share', 'Rows', 'Left out'];
  return [headings.join('\t'), ...lines].join('\n');
}

async function copy(app: App, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    app.toasts.show('Copied the totals.');
  } catch {
    app.toasts.show('The browser kept the clipboard closed. Select the totals and copy them.');
  }
}

export function TotalsBy({ project }: { project: Project }): VNode | null {
  const key = totalledBy(project).value;
  const by = key !== null && fieldsOf(projectOf(project.liveTree)).find((one) => one.key === key);
  return by ? <Panel key={key} project={project} by={by} /> : null;
}

function Panel({ project, by }: { project: Project; by: Property }): VNode {
  const app = useApp();
  const top = project.zoom.value;
  const groups = useSteps(project, () => totalsByInSteps(project.totals(), top, by), [top]);
  const scope = top === project.tree.rootId ? '' : ` in ${shortNameOf(nodeAt(project.tree, top))}`;
  const title = `Total by ${by.label}${scope}`;
  const close = (): void => {
    totalledBy(project).value = null;
  };
  return (
    <section class="totals-by" aria-label={title}>
      <div class="totals-by-title">
        <bdi class="truncate">{title}</bdi>
        <IconButton
          small
          icon={Copy}
          label="Copy the totals"
          disabled={!groups?.length}
          onClick={() => copy(app, groupsAsText(project, by, groups ?? []))}
        />
        <IconButton small icon={X} label="Close the totals" onClick={close} />
      </div>
      {groups?.length === 0 && <p class="muted">No row has a cost yet. Type one under Cost.</p>}
      {groups && groups.length > 0 && <Groups project={project} by={by} groups={groups} />}
    </section>
  );
}

function Groups(props: { project: Project; by: Property; groups: readonly TotalGroup[] }): VNode {
  const { project, by, groups } = props;
  const [shown, more] = useCapped(groups, FIRST_GROUPS);
  const totals = project.liveTotals;
  const top = project.zoom.value;
  const whole = bottomLine(totals.of(top), totals.currency).amount;
  const leftOut = totals.leftOut(top);
  const rule = filterOn(project, by.key)?.rule;
  const isOn = ({ key }: TotalGroup): boolean =>
    rule?.kind === 'values' && rule.picked.size === 1 && rule.picked.has(key);
  const toggle = (group: TotalGroup): void =>
    void setFilters(project, isOn(group) ? [] : filtersFor(project, by, group));
  const headings = [by.label, 'Amount', 'Share', 'Rows', ...(leftOut > 0 ? ['Left out'] : [])];
  return (
    <div class="totals-by-groups">
      <DataTable headings={headings}>
        <tbody>
          {shown.map((group) => (
            <tr key={group.key} data-on={isOn(group) || undefined} onClick={() => toggle(group)}>
              <th scope="row">
                <button type="button" class="truncate" aria-pressed={isOn(group)} dir="auto">
                  {group.label}
                </button>
              </th>
              <td>{formatRounded(group.amount, totals.currency)}</td>
              <td>{shareOf(group.amount, whole)}</td>
              <td>{grouped(group.count)}</td>
              {leftOut > 0 && (
                <td class="table-warning">{group.leftOut > 0 && grouped(group.leftOut)}</td>
              )}
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Total</th>
            <td>{formatRounded(whole, totals.currency)}</td>
            <td>{shareOf(whole, whole)}</td>
            <td>{grouped(sumOf(groups, ({ count }) => count))}</td>
            {leftOut > 0 && <td class="table-warning">{grouped(leftOut)}</td>}
          </tr>
        </tfoot>
      </DataTable>
      {more}
    </div>
  );
}
