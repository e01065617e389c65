// The SDK's main entry would bring its beta resources too, at three times the size.
import { BaseAnthropic } from '@anthropic-ai/sdk/client';
import { transformJSONSchema } from '@anthropic-ai/sdk/lib/transform-json-schema';
import {
  type Base64ImageSource,
  type ContentBlockParam,
  type MessageCreateParamsStreaming,
  Messages,
  type StopReason,
  type ToolUnion,
} from '@anthropic-ai/sdk/resources/messages/messages';
import { Models } from '@anthropic-ai/sdk/resources/models';
import type { Adapter } from '../adapter';
import { endedEarly, outOfTokens, ProviderError } from '../failure';
import type { Connection, ModelRequest } from '../provider';
import { rankModels } from '../rank-models';
import { clientOptions, countryOf, domainsOf, promptOf, schemaOf, splitDataUrl } from '../request';
import { MessageReader } from './message-reader';

const DEFAULT_MAX_TOKENS = 16_000;
const MAX_SEARCHES = 8;
const MAX_PAGE_TOKENS = 20_000;
const MAX_PAUSES = 4;

function toolsOf(request: ModelRequest): ToolUnion[] {
  const tools: ToolUnion[] = [];
  const country = countryOf(request);
  if (request.search)
    tools.push({
      type: 'web_search_20250305',
      name: 'web_search',
      max_uses: MAX_SEARCHES,
      allowed_domains: domainsOf(request),
      ...(country && { user_location: { type: 'approximate' as const, country } }),
    });
  if (request.readUrls?.length)
    tools.push({
      type: 'web_fetch_20250910',
      name: 'web_fetch',
      max_uses: request.readUrls.length,
      max_content_tokens: MAX_PAGE_TOKENS,
      citations: { enabled: true },
    });
  return tools;
}

function imageOf(url: string): ContentBlockParam {
  const { mimeType, data } = splitDataUrl(url);
  const media_type = mimeType as Base64ImageSource['media_type'];
  return { type: 'image', source: { type: 'base64', media_type, data } };
}

/** The Messages API takes no temperature. */
function parametersOf(request: ModelRequest): MessageCreateParamsStreaming {
  const { model, instructions, images = [], json, maxOutputTokens } = request;
  const tools = toolsOf(request);
  const effort = request.lowEffort ? 'low' : undefined;
  const schema = json && transformJSONSchema(schemaOf(json));
  return {
    model,
    stream: true,
    max_tokens: maxOutputTokens ?? DEFAULT_MAX_TOKENS,
    system: instructions || undefined,
    messages: [
      {
        role: 'user',
        content: [...images.map(imageOf), { type: 'text', text: promptOf(request) }],
      },
    ],
    ...(tools.length > 0 && { tools }),
    ...(schema && { output_config: { effort, format: { type: 'json_schema', schema } } }),
  };
}

function checkStop(reason: StopReason | null): void {
  if (reason === 'end_turn' || reason === 'stop_sequence') return;
  if (!reason) throw endedEarly();
  if (reason === 'max_tokens' || reason === 'model_context_window_exceeded') throw outOfTokens();
  if (reason === 'refusal') throw new ProviderError('blocked', 'The model declined to answer.');
  throw new ProviderError('cut-off', `The answer was stopped (${reason}).`);
}

export function createAdapter(connection: Connection): Adapter {
  const clientOver = (fetch: typeof globalThis.fetch): BaseAnthropic =>
    new BaseAnthropic({ ...clientOptions(connection), fetch });

  return {
    needsKey: true,

    async *answer(request, draft, { fetchEvents, signal }) {
      const api = new Messages(clientOver(fetchEvents));
      const parameters = parametersOf(request);
      const reader = new MessageReader(draft);
      let stop: StopReason | null = 'pause_turn';
      try {
        for (let pauses = 0; stop === 'pause_turn' && pauses <= MAX_PAUSES; pauses++) {
          const content = reader.blocks.filter((block) => block.type !== 'text' || block.text);
          const soFar = content.length > 0 ? [{ role: 'assistant', content } as const] : [];
          const messages = [...parameters.messages, ...soFar];
          stop = null;
          for await (const event of await api.create({ ...parameters, messages }, { signal })) {
            stop = reader.read(event);
            if (stop) break;
            yield;
          }
        }
      } finally {
        reader.cite();
      }
      reader.checkSearch();
      checkStop(stop);
    },

    async listModels({ fetch, signal }) {
      const { data } = await new Models(clientOver(fetch)).list({ limit: 1000 }, { signal });
      return rankModels(
        data.filter(({ lifecycle }) => lifecycle !== 'retired').map(({ id }) => id),
      );
    },
  };
}
