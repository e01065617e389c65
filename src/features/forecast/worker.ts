// The worker's own script. Long lists cross in parts, so that the page never reads much at once.
import { runAtOnce } from '../../common/steps';
import type { TreeNode } from '../../tree/node';
import type { Settings } from './plan';
import { rehearse } from './rehearsal';
import type { Driver, Forecast } from './result';
import { type Share, Simulation } from './simulate';

/** The runs before `split` are the leader's. Its partner does the rest, and sends them over. */
export interface Task {
  readonly settings: Settings;
  readonly split: number;
  readonly isPartner: boolean;
  readonly port?: MessagePort;
}

export type Request = { readonly nodes: readonly TreeNode[] } | Task | 'rehearse';

export type Reply =
  | { readonly kind: 'progress' | 'done'; readonly forecast: Forecast }
  | { readonly kind: 'cost' | 'finish'; readonly drivers: readonly Driver[] };

const DRAWING_MS = 40;
const DRIVERS_AT_ONCE = 2000;
const nodes: TreeNode[] = [];
const reply = (message: Reply): void => postMessage(message);

function finish(whole: Forecast): void {
  const forecast = { ...whole };
  for (const kind of ['cost', 'finish'] as const) {
    const outcome = whole[kind];
    if (!outcome) continue;
    for (let from = 0; from < outcome.drivers.length; from += DRIVERS_AT_ONCE) {
      reply({ kind, drivers: outcome.drivers.slice(from, from + DRIVERS_AT_ONCE) });
    }
    forecast[kind] = { ...outcome, drivers: [] };
  }
  reply({ kind: 'done', forecast });
}

async function work({ settings, split, isPartner, port }: Task): Promise<void> {
  const simulation = new Simulation(nodes.splice(0), settings);
  if (isPartner) {
    runAtOnce(simulation.run(split, settings.runs));
    port?.postMessage(simulation.share);
    return;
  }
  const end = simulation.isEmpty ? settings.runs : split;
  let reports = 0;
  const steps = simulation.run(0, end, (forecast) => {
    reports++;
    reply({ kind: 'progress', forecast });
  });
  while (reports === 0 && !steps.next().done);
  // On two cores the page would draw the first figures at half its speed.
  if (port) await new Promise((resolve) => setTimeout(resolve, DRAWING_MS));
  runAtOnce(steps);
  if (!port || simulation.isEmpty) {
    finish(simulation.forecast());
    return;
  }
  port.onmessage = ({ data }: MessageEvent<Share>): void => {
    port.close();
    simulation.takeIn(data);
    finish(simulation.forecast());
  };
}

addEventListener('message', ({ data }: MessageEvent<Request>) => {
  if (data === 'rehearse') rehearse();
  else if ('settings' in data) work(data).catch(reportError);
  else for (const node of data.nodes) nodes.push(node);
});
