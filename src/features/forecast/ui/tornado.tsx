import type { VNode } from 'preact';
import type { Project } from '../../../app/project/project';
import { shortNameOf } from '../../../tree/node';
import { fieldsOf } from '../../../tree/patterns';
import { projectOf } from '../../../tree/tree';
import { DataTable, useCapped } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { KNOWN } from '../assumptions';
import type { Driver } from '../result';
import { RESTS_ON_LABELS, shareWords } from '../wording';
import type { Measure } from './measures';

const FIRST_DRIVERS = 8;

const isAssumed = ({ restsOn }: Driver): boolean => KNOWN.some((known) => known === restsOn);

function causeOf(project: Project, driver: Driver): string {
  const field = fieldsOf(projectOf(project.tree)).find(({ key }) => key === driver.key);
  const label = RESTS_ON_LABELS[driver.restsOn];
  if (!field) return label;
  return `${field.label}: ${label.toLowerCase()}${isAssumed(driver) ? ', assumed spread' : ''}`;
}

/** A table whose middle column is the chart, so that screen readers get the same rows. */
export function Tornado({ measure, project }: { measure: Measure; project: Project }): VNode {
  const { layout } = useApp();
  const { outcome, gap, driversTitle } = measure;
  const [drivers, more] = useCapped(outcome.drivers, FIRST_DRIVERS);
  const reach = Math.max(...drivers.flatMap(({ down, up }) => [-down, up])) || 1;
  const widthOf = (size: number): string => `${(Math.max(0, size) / reach) * 50}%`;

  function show(id: string): void {
    if (!project.tree.get(id)) return;
    project.select(id);
    layout.activePane.value = 'plan';
  }

  return (
    <div class="forecast-tornado">
      <DataTable label={driversTitle} headings={[driversTitle, 'Moves it by', 'Share']}>
        <tbody>
          {drivers.map((driver, at) => {
            const { id, down, up, share } = driver;
            const node = project.tree.get(id);
            return (
              <tr key={`${id} ${at}`}>
                <th scope="row">
                  <button
                    type="button"
                    class="tornado-row truncate"
                    dir="auto"
                    onClick={() => show(id)}
                  >
                    {node ? shortNameOf(node) : 'Deleted row'}
                  </button>
                  <div class="fine-print">{causeOf(project, driver)}</div>
                </th>
                <td>
                  <div class="tornado-bar" data-assumed={isAssumed(driver)} aria-hidden>
                    <span style={{ right: '50%', width: widthOf(-down) }} />
                    <span style={{ left: '50%', width: widthOf(up) }} />
                  </div>
                  <div class="fine-print">
                    −{gap(Math.abs(down))} to +{gap(Math.abs(up))}
                  </div>
                </td>
                <td>{shareWords(share)}</td>
              </tr>
            );
          })}
        </tbody>
      </DataTable>
      {more}
    </div>
  );
}
