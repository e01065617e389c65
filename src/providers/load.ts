import { type Adapter, toProvider } from './adapter';
import type { Connection, Provider, ProviderId } from './provider';

export const PROVIDER_NAMES: Record<ProviderId, string> = {
  gemini: 'Gemini',
  chatgpt: 'ChatGPT',
  claude: 'Claude',
  wikipedia: 'Wikipedia',
  sample: 'Sample',
};

type AdapterModule = { createAdapter(connection: Connection): Adapter };

/** Each SDK is evaluated only when its provider is first used. */
const MODULES: Record<ProviderId, () => Promise<AdapterModule>> = {
  gemini: () => import('./gemini/adapter'),
  chatgpt: () => import('./chatgpt/adapter'),
  claude: () => import('./claude/adapter'),
  wikipedia: () => import('./wikipedia/adapter'),
  sample: () => import('./sample/adapter'),
};

export async function loadProvider(
  id: ProviderId,
  { key, baseUrl }: Connection,
): Promise<Provider> {
  const connection = { key: key.trim(), baseUrl: baseUrl.trim() };
  const { createAdapter } = await MODULES[id]();
  return toProvider(createAdapter(connection), connection);
}
