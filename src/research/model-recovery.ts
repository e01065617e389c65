import { loadProvider, vendorOf } from '../providers/catalogue';
import type { ModelRequest } from '../providers/provider';
import type { Route } from './routes';
import type { Problem } from './run';

const LISTING_LIMIT_MS = 15_000;

// Lessons hold until the page closes, so that only the first request pays for them.
const replacements = new Map<string, string>();
const refusals = new Set<string>();

const modelKey = (route: Route, model: string): string =>
  [route.provider, route.connection.baseUrl, model].join(' ');

export function modelInService(route: Route, wanted: string): string {
  return replacements.get(modelKey(route, wanted)) ?? wanted;
}

export function rememberReplacement(route: Route, wanted: string, replacement: string): void {
  replacements.set(modelKey(route, wanted), replacement);
}

/** The request without the parameters that its model has refused before. */
export function asAccepted(route: Route, request: ModelRequest): ModelRequest {
  const { model, search, json, temperature } = request;
  const refuses = (what: string): boolean => refusals.has(`${modelKey(route, model)} ${what}`);
  const country = refuses(`country ${search?.country}`) ? undefined : search?.country;
  return {
    ...request,
    search: search && { ...search, country },
    temperature: refuses('temperature') ? undefined : temperature,
    // Picking sentences and filling in a schema gain little from long thought.
    lowEffort: json !== undefined && !refuses('effort'),
    withoutLocation: refuses('location'),
  };
}

function refusedIn(sent: ModelRequest, { kind }: Problem): string | undefined {
  if (kind === 'temperature-refused' && sent.temperature !== undefined) return 'temperature';
  if (kind === 'effort-refused' && sent.lowEffort) return 'effort';
  if (kind !== 'location-refused') return undefined;
  if (sent.search?.country) return `country ${sent.search.country}`;
  return sent.withoutLocation ? undefined : 'location';
}

/** True when the problem was a parameter that the request can do without. */
export function rememberRefusal(route: Route, sent: ModelRequest, problem: Problem): boolean {
  const what = refusedIn(sent, problem);
  if (what) refusals.add(`${modelKey(route, sent.model)} ${what}`);
  return what !== undefined;
}

/** A model to try in place of those that the vendor did not know: its own list, else ours. */
export async function findReplacement(
  route: Route,
  unknown: readonly string[],
  signal: AbortSignal,
): Promise<string | undefined> {
  const vendor = vendorOf(route.provider);
  if (!vendor) return undefined;
  const provider = await loadProvider(route.provider, route.connection);
  const listing = await provider.listModels(
    AbortSignal.any([signal, AbortSignal.timeout(LISTING_LIMIT_MS)]),
  );
  const listed = 'models' in listing ? listing.models : [];
  const ours = [route.searchModel, ...Object.values(vendor.account.defaultModels)];
  const candidates = [...ours.filter((model) => listed.includes(model)), ...listed, ...ours];
  return candidates.find((model) => !unknown.includes(model));
}
