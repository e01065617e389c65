// The whole product in Node, without its page. For test files that run in the node environment.
import 'fake-indexeddb/auto';
import { afterAll, afterEach, beforeAll, beforeEach, vi } from 'vitest';
import { type App, createApp } from '../../src/app/app';
import { acceptOffer } from '../../src/app/review/accept';
import { offerOfRun } from '../../src/app/review/offer';
import { scriptingOf } from '../../src/app/scripting';
import { FEATURES } from '../../src/main';
import { transact } from '../../src/storage/database';
import { saved } from '../../src/storage/saver';
import { connect, type StandIn, startStandIn } from '../stand-in';

/** The little that the app asks of a page. Being hidden, it waits for no frame. */
function stubPage() {
  vi.stubGlobal('window', globalThis);
  vi.stubGlobal('document', { hidden: true, title: '', addEventListener() {} });
  vi.stubGlobal('navigator', { language: 'en-US', onLine: true });
  vi.stubGlobal('addEventListener', () => {});
  // It is the only tab.
  vi.stubGlobal(
    'BroadcastChannel',
    class {
      postMessage() {}
    },
  );
}

/** Takes the place of Playwright's page for the helpers that only call `window.treebeard`. */
const page = { evaluate: async (call, given?) => call(given) };

/** As a page that has just been loaded: it opens what the store holds. */
export async function startApp(features = FEATURES) {
  const app = createApp(features);
  vi.stubGlobal('treebeard', scriptingOf(app, app.start()));
  await window.treebeard.ready;
  return { app, page };
}

/** As closing its page: what it has stored stays, and nothing more of it runs. */
export async function closeApp(app: App) {
  for (const live of app.runs.live) live.abandon();
  await saved();
}

export const lastRun = (app: App) => app.runs.ofProject.value.at(-1);

/** As "Start research" on a plan. */
export function startPlan(app: App, data = lastRun(app).question.data) {
  return app.runs.get(lastRun(app).id).reply(data);
}

/** As "Add findings to tree". Gives what the toast says. */
export async function acceptFindings(app: App) {
  await acceptOffer(app, offerOfRun(lastRun(app)));
  return app.toasts.shown.value.at(-1)?.text;
}

/** Call once at the top of a test file. Each test starts with an empty store. */
export function useApp() {
  const standIn = {} as StandIn;
  const apps: App[] = [];
  beforeAll(async () => {
    stubPage();
    Object.assign(standIn, await startStandIn());
  });
  beforeEach(async () => {
    standIn.requests.length = 0;
    await transact('readwrite', (store) => store.clear());
  });
  afterEach(() => Promise.all(apps.splice(0).map(closeApp)));
  afterAll(() => standIn.close());

  async function openApp(vendor: Parameters<typeof connect>[2], features = FEATURES) {
    const started = await startApp(features);
    apps.push(started.app);
    await connect(page, standIn, vendor);
    return started;
  }

  return { standIn, openApp };
}
