import { TimeSlice } from '../../common/pause';
import type { TreeNode } from '../../tree/node';
import type { Settings } from './plan';
import type { Driver, Forecast } from './result';
import type { Reply, Request, Task } from './worker';
import source from './worker.ts?raw';

const NODES_AT_ONCE = 500;
/** In rows × runs. Below it, a second worker takes longer to start than it saves. */
const LONG_WORK = 3e6;
/** Enough for the leader to report progress, which is when its partner starts. */
const FEWEST_SHARED_RUNS = 1000;
const PARTNER_DELAY_MS = 40;
const MOST_IDLE = 2;
const NO_WORKER = 'This browser does not let the page start a worker.';

export interface Watch {
  readonly signal?: AbortSignal;
  /** Provisional figures, a few times a second. */
  readonly onProgress?: (soFar: Forecast) => void;
}

/** Without the prose and the photos, which may be most of a plan. */
function essentialsOf(node: TreeNode): TreeNode {
  const { typed: _typed, photos: _photos, extra: _extra, ...rest } = node;
  return { ...rest, description: '', notes: '', sources: [] };
}

/** Workers without work. They start the next sooner, with their code compiled. */
const idle: Worker[] = [];
let address: string | undefined;

function takeWorker(): Worker {
  address ??= URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  return idle.shift() ?? new Worker(address);
}

export function keepWorkerReady(): void {
  const worker = takeWorker();
  // One that could not start would never answer, so the forecast starts its own and says why.
  worker.onerror = (event): void => {
    event.preventDefault();
    idle.splice(idle.indexOf(worker), 1);
  };
  worker.postMessage('rehearse' satisfies Request);
  idle.push(worker);
}

async function sendPlan(
  worker: Worker,
  nodes: readonly TreeNode[],
  task: Task,
  signal: AbortSignal | undefined,
): Promise<void> {
  const slice = new TimeSlice();
  for (let from = 0; from < nodes.length && !signal?.aborted; from += NODES_AT_ONCE) {
    const part: Request = { nodes: nodes.slice(from, from + NODES_AT_ONCE).map(essentialsOf) };
    worker.postMessage(part);
    if (slice.isOver()) await slice.next();
  }
  if (!signal?.aborted) worker.postMessage(task, task.port ? [task.port] : []);
}

/** Gives the leader's replies a listener, which puts the drivers back into the forecast. */
function listenerFor(
  onProgress: (soFar: Forecast) => void,
  onDone: (forecast: Forecast) => void,
): (event: MessageEvent<Reply>) => void {
  const drivers = { cost: [] as Driver[], finish: [] as Driver[] };
  return ({ data }) => {
    if ('drivers' in data) drivers[data.kind].push(...data.drivers);
    else if (data.kind === 'progress') onProgress(data.forecast);
    else {
      const { cost, finish } = data.forecast;
      onDone({
        ...data.forecast,
        cost: cost && { ...cost, drivers: drivers.cost },
        finish: finish && { ...finish, drivers: drivers.finish },
      });
    }
  };
}

/** Long work is shared between two workers. It gives `null` once the signal aborts. */
export async function simulateInWorker(
  nodes: readonly TreeNode[],
  settings: Settings,
  { signal, onProgress }: Watch,
): Promise<Forecast | null> {
  const { runs } = settings;
  const isLong = nodes.length * runs >= LONG_WORK && runs >= FEWEST_SHARED_RUNS;
  const channel = isLong ? new MessageChannel() : undefined;
  const split = channel ? Math.ceil(runs / 2) : runs;
  const workers: Worker[] = [];
  let partnerStart: ReturnType<typeof setTimeout> | undefined;

  const running = new Promise<Forecast | null>((resolve, reject) => {
    function employ(isPartner: boolean, port: MessagePort | undefined): Worker {
      const worker = takeWorker();
      workers.push(worker);
      worker.onerror = (event): void => {
        event.preventDefault();
        reject(new Error(`The forecast could not run. ${event.message ?? NO_WORKER}`));
      };
      sendPlan(worker, nodes, { settings, split, isPartner, port }, signal).catch(reject);
      return worker;
    }

    function progress(soFar: Forecast): void {
      // Not before the first figures are drawn, which its start would hold up.
      if (channel) partnerStart ??= setTimeout(employ, PARTNER_DELAY_MS, true, channel.port2);
      onProgress?.(soFar);
    }

    signal?.addEventListener('abort', () => resolve(null));
    employ(false, channel?.port1).onmessage = listenerFor(progress, resolve);
  });

  let result: Forecast | null = null;
  try {
    result = await running;
    return result;
  } finally {
    clearTimeout(partnerStart);
    for (const worker of workers) {
      worker.onmessage = null;
      worker.onerror = null;
      if (result && idle.length < MOST_IDLE) idle.push(worker);
      else worker.terminate();
    }
  }
}
