import { OpenAI } from 'openai/client';
import { toStrictJsonSchema } from 'openai/lib/transform';
import type {
  ResponseCreateParamsStreaming,
  ResponseFormatTextJSONSchemaConfig,
  WebSearchTool,
} from 'openai/resources/responses/responses';
import { today } from '../../text/calendar';
import type { Adapter } from '../adapter';
import { endedEarly } from '../failure';
import type { Connection, ModelRequest } from '../provider';
import { rankModels, withoutDate } from '../rank-models';
import { clientOptions, countryOf, domainsOf, promptOf, schemaOf } from '../request';
import { ResponseReader } from './response-reader';

function formatOf(json: NonNullable<ModelRequest['json']>): ResponseFormatTextJSONSchemaConfig {
  const format = { type: 'json_schema', name: json.name.replace(/[^\w-]/g, '_') } as const;
  try {
    return { ...format, strict: true, schema: { ...toStrictJsonSchema(schemaOf(json)) } };
  } catch {
    // Strict mode has no optional properties, and would refuse the whole request.
    return { ...format, strict: false, schema: schemaOf(json) };
  }
}

function searchToolOf(request: ModelRequest): WebSearchTool {
  const allowed_domains = domainsOf(request);
  // Without a location OpenAI searches from the United States. One with no country stops that.
  const user_location = { type: 'approximate', country: countryOf(request) } as const;
  return {
    type: 'web_search',
    ...(allowed_domains && { filters: { allowed_domains } }),
    ...(!request.withoutLocation && { user_location }),
  };
}

function parametersOf(request: ModelRequest): ResponseCreateParamsStreaming {
  const { model, instructions, images = [], json, temperature, maxOutputTokens } = request;
  const content = [
    ...images.map((image_url) => ({ type: 'input_image', image_url, detail: 'auto' }) as const),
    { type: 'input_text', text: promptOf(request) } as const,
  ];
  return {
    model,
    stream: true,
    store: false,
    instructions: instructions || undefined,
    input: [{ role: 'user', content }],
    temperature,
    max_output_tokens: maxOutputTokens,
    ...(request.lowEffort && { reasoning: { effort: 'low' } }),
    ...(json && { text: { format: formatOf(json) } }),
    ...((request.search || request.readUrls?.length) && {
      tools: [searchToolOf(request)],
      tool_choice: 'required',
      include: ['web_search_call.action.sources'],
    }),
  };
}

/** The list keeps models that are shut down, and their undated names with no date at all. */
function inService(models: readonly { id: string; shutdown_date?: string | null }[]): string[] {
  const live = models.filter(({ shutdown_date }) => !shutdown_date || shutdown_date > today());
  const hasSnapshot = (list: typeof models, name: string): boolean =>
    list.some(({ id }) => id !== name && withoutDate(id) === name);
  return live.map(({ id }) => id).filter((id) => hasSnapshot(live, id) || !hasSnapshot(models, id));
}

export function createAdapter(connection: Connection): Adapter {
  const clientOver = (fetch: typeof globalThis.fetch): OpenAI =>
    new OpenAI({ ...clientOptions(connection), fetch });

  return {
    needsKey: true,
    hidesBadKey: true,

    async *answer(request, draft, { fetchEvents, signal }) {
      const events = await clientOver(fetchEvents).responses.create(parametersOf(request), {
        signal,
      });
      const reader = new ResponseReader(draft);
      try {
        for await (const event of events) {
          if (reader.read(event)) return;
          yield;
        }
      } finally {
        reader.cite();
      }
      throw endedEarly();
    },

    async listModels({ fetch, signal }) {
      const { data } = await clientOver(fetch).models.list({ signal });
      return rankModels(inService(data));
    },
  };
}
