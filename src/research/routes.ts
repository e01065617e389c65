import { DEFAULT_MODELS } from '../providers/models';
import type { Connection, ProviderId, VendorId } from '../providers/provider';
import type { RunOptions } from './run';
import { ACCOUNT_OF, providerOrder, type ResearchSettings } from './settings';

/** One way to get an answer: a provider, how to reach it, and its models. */
export interface Route {
  readonly provider: ProviderId;
  readonly connection: Connection;
  readonly searchModel: string;
  readonly otherModel: string;
}

export function isVendor(provider: ProviderId): provider is VendorId {
  return provider in ACCOUNT_OF;
}

export function routeTo(provider: ProviderId, settings: ResearchSettings): Route {
  if (!isVendor(provider)) {
    const baseUrl = provider === 'wikipedia' ? settings.baseUrls.wikipedia : '';
    return { provider, connection: { key: '', baseUrl }, searchModel: '', otherModel: '' };
  }
  const account = ACCOUNT_OF[provider];
  return {
    provider,
    connection: { key: settings.keys[account].trim(), baseUrl: settings.baseUrls[account].trim() },
    searchModel: settings.models[account].search.trim() || DEFAULT_MODELS[provider].search,
    otherModel: settings.models[account].other.trim() || DEFAULT_MODELS[provider].other,
  };
}

/** In the order in which they are tried. Empty when there is no key. */
export function routesFor(options: RunOptions, settings: ResearchSettings): Route[] {
  if (!options.provider) return providerOrder(settings).map((vendor) => routeTo(vendor, settings));
  const route = routeTo(options.provider, settings);
  if (isVendor(route.provider) && !route.connection.key) return [];
  return [{ ...route, searchModel: options.model || route.searchModel }];
}
