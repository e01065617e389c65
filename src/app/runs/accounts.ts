import { loadProvider, PROVIDER_NAMES } from '../../providers/load';
import { DEFAULT_MODELS } from '../../providers/models';
import type { VendorId } from '../../providers/provider';
import { keyTrouble, OFFLINE, problemOf } from '../../research/problems';
import { routeTo } from '../../research/routes';
import { ACCOUNT_OF, type AccountId } from '../../research/settings';
import type { App } from '../app';

const LISTING_MS = 15_000;

export interface Vendor {
  readonly id: VendorId;
  readonly name: string;
  readonly account: AccountId;
  readonly defaultModels: { readonly search: string; readonly other: string };
}

export const VENDORS: readonly Vendor[] = (['gemini', 'chatgpt', 'claude'] as const).map((id) => ({
  id,
  name: PROVIDER_NAMES[id],
  account: ACCOUNT_OF[id],
  defaultModels: DEFAULT_MODELS[id],
}));

export type ModelListing = { readonly models: readonly string[] } | { readonly problem: string };

/** Asks the vendor which models the key may use, which also tests the key. It costs nothing. */
export async function listModels(app: App, { id, name }: Vendor): Promise<ModelListing> {
  const signal = AbortSignal.timeout(LISTING_MS);
  const provider = await loadProvider(id, routeTo(id, app.settings.research.value).connection);
  const listing = await provider.listModels(signal);
  if ('models' in listing) return listing;
  if (signal.aborted) return { problem: `${name} did not answer in time.` };
  if (listing.failure.kind === 'bad-key')
    return { problem: keyTrouble(id, listing.failure, `${name} rejected this key.`) };
  const isOffline = listing.failure.kind === 'unreachable' && !navigator.onLine;
  return { problem: (isOffline ? OFFLINE : problemOf(id, listing.failure)).message };
}
