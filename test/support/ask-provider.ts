import { loadProvider } from '../../src/providers/catalogue';
import type { ModelRequest, ProviderEvent, Reply } from '../../src/providers/provider';
import { PROVIDER_OF, STAND_IN_KEY, type StandIn, type Vendor } from '../stand-in';

export const SEARCH: ModelRequest = {
  model: 'test-model',
  instructions: 'Be brief.',
  prompt: 'What does crane hire cost?',
  search: { query: 'What does crane hire cost?' },
};

export const providerAt = (standIn: StandIn, vendor: Vendor, connection = {}) =>
  loadProvider(PROVIDER_OF[vendor], {
    key: STAND_IN_KEY,
    baseUrl: standIn.baseUrls[vendor],
    ...connection,
  });

/** Reads a stream to its end. `claims` pairs each cited stretch with its sources' domains. */
export async function readAll(stream: AsyncIterable<ProviderEvent>, onEvent?: (event) => void) {
  const events: ProviderEvent[] = [];
  for await (const event of stream) {
    events.push(event);
    onEvent?.(event);
  }
  const reply = events.at(-1) as Reply;
  const { text, spans, sources } = reply.answer;
  const claims = spans.map((span) => [
    text.slice(span.start, span.end),
    ...span.sources.map((index) => sources[index].domain),
  ]);
  let streamed = '';
  for (const event of events) {
    if (event.type === 'text') streamed += event.delta;
    if (event.type === 'rewrite') streamed = event.text;
  }
  return { ...reply, events, claims, streamed };
}

export async function ask(standIn: StandIn, vendor: Vendor, request = {}, connection = {}) {
  const provider = await providerAt(standIn, vendor, connection);
  return readAll(provider.stream({ ...SEARCH, ...request }, new AbortController().signal));
}
