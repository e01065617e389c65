import { runAtOnce } from '../../common/steps';
import { today } from '../../text/calendar';
import { createNode } from '../../tree/node';
import { DURATION } from '../../tree/patterns';
import { DEFAULT_PROJECT } from '../../tree/tree';
import { simulate } from './simulate';

const ROWS = 300;
const RUNS = 60;

/** Forecasts a made-up plan and drops the result. Code that has not run yet takes twice as long. */
export function rehearse(): void {
  const ids = Array.from({ length: ROWS }, (_, at) => `row ${at}`);
  const rows = ids.map((id, at) => {
    const hasRange = at % 2 === 0;
    const cost = { amount: 2, currency: DEFAULT_PROJECT.currency, ...(hasRange && { low: 1 }) };
    const fields = { cost, [DURATION.key]: hasRange ? '1–2 days' : '2 days' };
    const dependencies = ids.slice(Math.max(0, at - 2), at).map((on) => ({ on }));
    return createNode({ id, name: id, parent: 'plan', fields, dependencies });
  });
  const root = createNode({ id: 'plan', name: 'Plan', children: ids });
  runAtOnce(simulate([root, ...rows], { today: today(), staleAfterDays: 1, runs: RUNS }));
}
