import {
  type GenerateContentParameters,
  type GenerateContentResponse,
  GoogleGenAI,
  ThinkingLevel,
} from '@google/genai/web';
import type { Adapter } from '../adapter';
import type { AnswerDraft } from '../answer-draft';
import { endedEarly, outOfTokens, ProviderError } from '../failure';
import type { Connection, ModelRequest } from '../provider';
import { rankModels } from '../rank-models';
import { domainsInWords, promptOf, schemaOf, splitDataUrl } from '../request';
import { Grounding } from './grounding';

const FILTERS = /SAFETY|RECITATION|BLOCKLIST|PROHIBITED|SPII|LANGUAGE/;

function parametersOf(request: ModelRequest, abortSignal: AbortSignal): GenerateContentParameters {
  const { model, instructions, images = [], json, temperature, maxOutputTokens } = request;
  const tools = [
    ...(request.search ? [{ googleSearch: {} }] : []),
    ...(request.readUrls?.length ? [{ urlContext: {} }] : []),
  ];
  const parts = [
    ...images.map((image) => ({ inlineData: splitDataUrl(image) })),
    { text: promptOf(request) + domainsInWords(request) },
  ];
  return {
    model,
    contents: [{ role: 'user', parts }],
    config: {
      abortSignal,
      store: false,
      systemInstruction: instructions || undefined,
      temperature,
      maxOutputTokens,
      ...(request.lowEffort && { thinkingConfig: { thinkingLevel: ThinkingLevel.LOW } }),
      ...(tools.length > 0 && { tools }),
      ...(json && { responseMimeType: 'application/json', responseJsonSchema: schemaOf(json) }),
    },
  };
}

function readEvent(event: GenerateContentResponse, draft: AnswerDraft): void {
  const { candidates, modelVersion, promptFeedback, usageMetadata: usage } = event;
  draft.model = modelVersion ?? draft.model;
  if (usage) {
    draft.usage.inputTokens = (usage.promptTokenCount ?? 0) + (usage.toolUsePromptTokenCount ?? 0);
    draft.usage.outputTokens = (usage.candidatesTokenCount ?? 0) + (usage.thoughtsTokenCount ?? 0);
  }
  if (promptFeedback?.blockReason)
    throw new ProviderError('blocked', `The request was blocked (${promptFeedback.blockReason}).`);
  for (const part of candidates?.[0]?.content?.parts ?? [])
    if (!part.thought) draft.write(part.text ?? '');
}

function checkFinish(reason: string | undefined): void {
  if (reason === 'STOP') return;
  if (!reason) throw endedEarly();
  if (reason === 'MAX_TOKENS') throw outOfTokens();
  const kind = FILTERS.test(reason) ? 'blocked' : 'cut-off';
  throw new ProviderError(kind, `The answer was stopped (${reason}).`);
}

export function createAdapter({ key, baseUrl }: Connection): Adapter {
  const modelsOver = (fetch: typeof globalThis.fetch): GoogleGenAI['models'] =>
    new GoogleGenAI({ apiKey: key, httpOptions: { fetch, ...(baseUrl && { baseUrl }) } }).models;

  return {
    needsKey: true,

    async *answer(request, draft, { fetchEvents, signal }) {
      const events = await modelsOver(fetchEvents).generateContentStream(
        parametersOf(request, signal),
      );
      const grounding = new Grounding(draft);
      let finishReason: string | undefined;
      try {
        for await (const event of events) {
          readEvent(event, draft);
          const candidate = event.candidates?.[0] ?? {};
          grounding.read(candidate);
          finishReason = candidate.finishReason ?? finishReason;
          yield;
        }
      } finally {
        grounding.cite();
      }
      checkFinish(finishReason);
    },

    async listModels({ fetch, signal }) {
      const config = { pageSize: 1000, abortSignal: signal };
      const { page } = await modelsOver(fetch).list({ config });
      const writers = page.filter(
        (model) => model.supportedActions?.includes('generateContent') ?? true,
      );
      return rankModels(writers.flatMap(({ name }) => name?.replace(/^models\//, '') ?? []));
    },
  };
}
