import { loadProvider } from '../providers/load';
import { DEFAULT_MODELS } from '../providers/models';
import { isVendor, type Route } from './routes';

const LISTING_LIMIT_MS = 15_000;

// Lessons hold until the page closes, so that only the first request pays for them.
const replacements = new Map<string, string>();
const refusesTemperature = new Set<string>();

const modelKey = (route: Route, model: string): string =>
  [route.provider, route.connection.baseUrl, model].join(' ');

export function modelInService(route: Route, wanted: string): string {
  return replacements.get(modelKey(route, wanted)) ?? wanted;
}

export function rememberReplacement(route: Route, wanted: string, replacement: string): void {
  replacements.set(modelKey(route, wanted), replacement);
}

export function acceptsTemperature(route: Route, model: string): boolean {
  return !refusesTemperature.has(modelKey(route, model));
}

export function rememberTemperatureRefusal(route: Route, model: string): void {
  refusesTemperature.add(modelKey(route, model));
}

/** A model to try in place of those that the vendor did not know: its own list, else ours. */
export async function findReplacement(
  route: Route,
  unknown: readonly string[],
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!isVendor(route.provider)) return undefined;
  const provider = await loadProvider(route.provider, route.connection);
  const listing = await provider.listModels(
    AbortSignal.any([signal, AbortSignal.timeout(LISTING_LIMIT_MS)]),
  );
  const listed = 'models' in listing ? listing.models : [];
  const ours = [route.searchModel, ...Object.values(DEFAULT_MODELS[route.provider])];
  const candidates = [...ours.filter((model) => listed.includes(model)), ...listed, ...ours];
  return candidates.find((model) => !unknown.includes(model));
}
