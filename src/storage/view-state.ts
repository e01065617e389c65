import * as v from 'valibot';
import { read, transact } from './database';
import { readForTab, readLocal, writeForTab, writeLocal } from './local';
import { FORMAT_VERSION, isNewer } from './version';

const ids = v.array(v.string());
const viewStateSchema = v.object({ folded: ids, selection: ids, zoom: v.string() });
const recordSchema = v.object({
  version: v.literal(FORMAT_VERSION),
  json: v.pipe(v.string(), v.parseJson(), viewStateSchema),
});

export type ViewState = v.InferOutput<typeof viewStateSchema>;

export async function readViewState(projectId: string): Promise<ViewState | null> {
  const record = await transact('readonly', (store) => read(store, ['view', projectId]));
  const parsed = v.safeParse(recordSchema, record);
  return parsed.success ? parsed.output.json : null;
}

export function writeViewState(projectId: string, state: ViewState): Promise<void> {
  return transact('readwrite', async (store) => {
    if (isNewer(await read(store, ['view', projectId]))) return;
    store.put({ version: FORMAT_VERSION, json: JSON.stringify(state) }, ['view', projectId]);
  });
}

const NAME = 'last-project';

/** A reloaded tab returns to its own project, and a new tab to the last one used in any. */
export function lastProjectId(): string | null {
  const id = readForTab(NAME) || readLocal(NAME);
  return typeof id === 'string' ? id : null;
}

export function setLastProjectId(id: string): void {
  writeLocal(NAME, id);
  writeForTab(NAME, id);
}
