import type { Connection, Provider, ProviderId } from './provider';

export const PROVIDER_NAMES: Record<ProviderId, string> = {
  gemini: 'Gemini',
  chatgpt: 'ChatGPT',
  claude: 'Claude',
  wikipedia: 'Wikipedia',
  sample: 'Sample',
};

export async function loadProvider(id: ProviderId, _connection: Connection): Promise<Provider> {
  throw new Error(`${PROVIDER_NAMES[id]} has no adapter yet.`);
}
export { SAMPLE_QUESTION } from './sample-question';
