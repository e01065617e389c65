import { type Content, type Dialect, hostOf, titleOf, trimmed, type WebPage } from './script';

const REDIRECT = 'https://vertexaisearch.cloud.google.com/grounding-api-redirect/';
const FINISH = { stop: 'STOP', 'max-tokens': 'MAX_TOKENS', blocked: 'SAFETY', pause: 'STOP' };
const MODELS = ['gemini-embedding-2', 'gemini-3.5-flash-lite', 'gemini-3.8-flash'];
const OVER_QUOTA = 'You exceeded your current quota, please check your plan and billing details.';

/** The link that Gemini gives in place of a page's address. */
export const redirectTo = (url: string) => REDIRECT + Buffer.from(url).toString('base64url');

/** The page behind a stand-in redirect link. Any other address comes back unchanged. */
export const behindRedirect = (url: string) =>
  url.startsWith(REDIRECT) ? Buffer.from(url.slice(REDIRECT.length), 'base64url').toString() : url;

function chunkOf(page: WebPage, content: Content) {
  const wasRead = content.visits.some(({ url }) => url === page.url);
  if (wasRead) return { web: { uri: page.url, title: titleOf(page) } };
  return { web: { uri: redirectTo(page.url), title: hostOf(page.url) } };
}

function groundingOf(content: Content) {
  const pages = [...content.cited, ...content.consulted];
  const supports = [];
  let offset = 0;
  for (const { text, sources } of content.passages) {
    const [before, claim] = trimmed(text);
    const start = offset + Buffer.byteLength(before);
    offset += Buffer.byteLength(text);
    if (sources.length === 0) continue;
    supports.push({
      segment: {
        startIndex: start || undefined,
        endIndex: start + Buffer.byteLength(claim),
        text: claim,
      },
      groundingChunkIndices: sources.map(({ url }) => pages.findIndex((page) => page.url === url)),
    });
  }
  const chips = content.queries.map(
    (query) => `<a class="chip" href="${redirectTo(query)}">${query.replaceAll('<', '&lt;')}</a>`,
  );
  const style = '<style>.chip{font:14px sans-serif;margin-right:8px}</style>';
  const renderedContent =
    content.searchSuggestions ?? `${style}<div class="container">${chips.join('')}</div>`;
  return {
    ...(chips.length > 0 && {
      searchEntryPoint: { renderedContent },
      webSearchQueries: content.queries,
    }),
    ...(supports.length > 0 && {
      groundingChunks: pages.map((page) => chunkOf(page, content)),
      groundingSupports: supports,
    }),
  };
}

function answer(content: Content) {
  const event = (text: string, more = {}) => ({
    candidates: [{ content: { parts: [{ text }], role: 'model' }, index: 0, ...more }],
    usageMetadata: {
      promptTokenCount: content.usage.inputTokens,
      candidatesTokenCount: content.usage.outputTokens,
    },
    modelVersion: content.model,
  });
  const text = content.passages.map((passage) => passage.text).join('');
  const events = content.deltas(text).map((delta) => event(delta));
  if (content.finish === 'none') return { events, whole: event(text) };
  const urlMetadata = content.visits.map(({ url, retrieved }) => ({
    retrievedUrl: url,
    urlRetrievalStatus: `URL_RETRIEVAL_STATUS_${retrieved ? 'SUCCESS' : 'ERROR'}`,
  }));
  const last = {
    finishReason: FINISH[content.finish],
    groundingMetadata: groundingOf(content),
    ...(urlMetadata.length > 0 && { urlContextMetadata: { urlMetadata } }),
  };
  return { events: [...events, event('', last)], whole: event(text, last) };
}

const detail = (type: string, fields: object) => ({
  '@type': `type.googleapis.com/google.rpc.${type}`,
  ...fields,
});

const textOf = (parts: { text?: string }[] = []) => parts.map(({ text }) => text ?? '').join('');

export const gemini: Dialect = {
  parse(url, body) {
    const parts = body.contents[0].parts;
    const tools = Object.assign({}, ...(body.tools ?? []));
    const schema = body.generationConfig?.responseJsonSchema;
    return {
      kind: (tools.googleSearch && 'search') ?? (schema && 'structure') ?? 'plain',
      model: decodeURIComponent(url.pathname.match(/models\/(.*):/)?.[1] ?? ''),
      instructions: textOf(body.systemInstruction?.parts),
      prompt: textOf(parts),
      schemaName: schema?.title,
      images: parts
        .filter((part) => part.inlineData)
        .map(({ inlineData }) => `data:${inlineData.mimeType};base64,${inlineData.data}`),
      temperature: body.generationConfig?.temperature,
      effort: body.generationConfig?.thinkingConfig?.thinkingLevel?.toLowerCase(),
      schema,
    };
  },
  answer,
  frame: (event) => `data: ${JSON.stringify(event)}\r\n\r\n`,
  streamOf: (whole) => [whole],
  error(name, { model }, retryAfterSeconds) {
    const quota = (quotaId: string) => detail('QuotaFailure', { violations: [{ quotaId }] });
    const retry = detail('RetryInfo', { retryDelay: `${retryAfterSeconds}s` });
    const keyInvalid = detail('ErrorInfo', { reason: 'API_KEY_INVALID' });
    const [code, status, message, details] = {
      'bad-key': [
        400,
        'INVALID_ARGUMENT',
        'API key not valid. Please pass a valid API key.',
        [keyInvalid],
      ],
      'no-credit': [429, 'RESOURCE_EXHAUSTED', 'Your prepayment credits are depleted.'],
      'rate-limit': [
        429,
        'RESOURCE_EXHAUSTED',
        OVER_QUOTA,
        [quota('GenerateRequestsPerMinutePerProjectPerModel'), retry],
      ],
      'search-unavailable': [429, 'RESOURCE_EXHAUSTED', OVER_QUOTA],
      'too-large': [400, 'INVALID_ARGUMENT', 'The input token count exceeds the maximum allowed.'],
      overloaded: [503, 'UNAVAILABLE', 'This model is currently experiencing high demand.'],
      'unknown-model': [404, 'NOT_FOUND', `models/${model} is not found for API version v1beta.`],
      'temperature-refused': [
        400,
        'INVALID_ARGUMENT',
        'temperature is not supported by this model.',
      ],
      'effort-refused': [
        400,
        'INVALID_ARGUMENT',
        'Thinking level is not supported for this model.',
      ],
      'daily-quota': [
        429,
        'RESOURCE_EXHAUSTED',
        OVER_QUOTA,
        [quota('GenerateRequestsPerDayPerProjectPerModel'), retry],
      ],
      'website-restricted': [
        403,
        'PERMISSION_DENIED',
        'Requests from referer <empty> are blocked.',
        [detail('ErrorInfo', { reason: 'API_KEY_HTTP_REFERRER_BLOCKED' })],
      ],
      'bad-request': [400, 'INVALID_ARGUMENT', 'Request contains an invalid argument.'],
    }[name];
    return { status: Number(code), body: { error: { code, message, status, details } } };
  },
  errorFrame: ({ body }) => `${JSON.stringify(body, null, 2)}\n`,
  models: (names = MODELS) => ({
    models: names.map((name) => ({
      name: `models/${name}`,
      supportedGenerationMethods: [name.includes('embedding') ? 'embedContent' : 'generateContent'],
    })),
  }),
};
