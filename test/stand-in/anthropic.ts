import { type Content, type Dialect, namedFrame, titleOf, trimmed, type WebPage } from './script';

const MODELS = ['claude-sonnet-5-6', 'claude-haiku-5-5'];
const PAGE_TEXT = 'The text of the page.';
const STOP = {
  stop: 'end_turn',
  'max-tokens': 'max_tokens',
  blocked: 'refusal',
  pause: 'pause_turn',
};

function toolBlocks(name: string, id: string, input: object, content: object) {
  return [
    { type: 'server_tool_use', id, name, input },
    { type: `${name}_tool_result`, tool_use_id: id, content },
  ];
}

function searchBlocks({ queries, cited, consulted, searchErrors }: Content) {
  const results = [...cited, ...consulted].map((page) => ({
    type: 'web_search_result',
    title: titleOf(page),
    url: page.url,
    encrypted_content: 'c2VhbGVk',
    page_age: page.published
      ? new Date(page.published).toLocaleDateString('en-US', { dateStyle: 'long', timeZone: 'UTC' })
      : null,
  }));
  const firstToWork = queries.findIndex((_, index) => !searchErrors[index]);
  return queries.map((query, index) => {
    const error_code = searchErrors[index];
    const found = index === firstToWork ? results : [];
    const content = error_code ? { type: 'web_search_tool_result_error', error_code } : found;
    return toolBlocks('web_search', `srvtoolu_s${index}`, { query }, content);
  });
}

function fetchBlocks({ visits }: Content) {
  return visits.map((visit, index) => {
    const source = { type: 'text', media_type: 'text/plain', data: visit.text ?? PAGE_TEXT };
    const document = { type: 'document', title: titleOf(visit), source };
    const result = visit.retrieved
      ? { type: 'web_fetch_result', url: visit.url, content: document }
      : { type: 'web_fetch_tool_result_error', error_code: 'url_not_accessible' };
    return toolBlocks('web_fetch', `srvtoolu_f${index}`, { url: visit.url }, result);
  });
}

/** A fetched page is cited as a numbered document, with no address. */
function citationOf(page: WebPage, { visits }: Content) {
  const fetched = visits.filter(({ retrieved }) => retrieved);
  const document_index = fetched.findIndex(({ url }) => url === page.url);
  const cited_text = page.quote ?? PAGE_TEXT;
  if (document_index < 0) {
    const type = 'web_search_result_location';
    return { type, cited_text, url: page.url, title: titleOf(page), encrypted_index: 'c2VhbGVk' };
  }
  const document_title = titleOf(fetched[document_index]);
  const range = { start_char_index: 0, end_char_index: cited_text.length };
  return { type: 'char_location', cited_text, document_index, document_title, ...range };
}

function textBlocks(passages: Content['passages'], content: Content) {
  const blocks = passages.flatMap(({ text, sources }) => {
    if (sources.length === 0) return [{ text }];
    const [before, claim, after] = trimmed(text);
    const citations = sources.map((page) => citationOf(page, content));
    return [{ text: before }, { text: claim, citations }, { text: after }];
  });
  return blocks.filter(({ text }) => text).map((block) => ({ type: 'text', ...block }));
}

function* blockEvents(block, index: number, deltas: Content['deltas']) {
  const start = (content_block: object) => ({ type: 'content_block_start', index, content_block });
  const delta = (delta: object) => ({ type: 'content_block_delta', index, delta });
  if (block.type === 'text') {
    yield start({ type: 'text', text: '', citations: block.citations && [] });
    for (const citation of block.citations ?? [])
      yield delta({ type: 'citations_delta', citation });
    for (const text of deltas(block.text)) yield delta({ type: 'text_delta', text });
  } else if (block.type === 'server_tool_use') {
    yield start({ ...block, input: {} });
    for (const partial_json of deltas(JSON.stringify(block.input)))
      yield delta({ type: 'input_json_delta', partial_json });
  } else yield start(block);
  yield { type: 'content_block_stop', index };
}

function* eventsOf(message, deltas: Content['deltas']) {
  const { content, stop_reason, usage } = message;
  const soFar = { input_tokens: usage.input_tokens, output_tokens: 1 };
  yield {
    type: 'message_start',
    message: { ...message, content: [], stop_reason: null, usage: soFar },
  };
  for (const [index, block] of content.entries()) yield* blockEvents(block, index, deltas);
  if (!stop_reason) return;
  yield { type: 'message_delta', delta: { stop_reason, stop_sequence: null }, usage };
  yield { type: 'message_stop' };
}

function answer(content: Content) {
  const calls = [...searchBlocks(content), ...fetchBlocks(content)].flatMap((blocks, index) => [
    ...textBlocks(content.narration[index] ?? [], content),
    ...blocks,
  ]);
  const whole = {
    id: 'msg_1',
    type: 'message',
    role: 'assistant',
    model: content.model,
    content: [...calls, ...textBlocks(content.passages, content)],
    stop_reason: STOP[content.finish] ?? null,
    usage: {
      input_tokens: content.usage.inputTokens,
      output_tokens: content.usage.outputTokens,
      server_tool_use: { web_search_requests: content.queries.length },
    },
  };
  return { events: [...eventsOf(whole, content.deltas)], whole };
}

export const anthropic: Dialect = {
  parse(_url, body) {
    const parts = body.messages[0].content;
    const search = body.tools?.find(({ name }) => name === 'web_search');
    const schema = body.output_config?.format?.schema;
    return {
      kind: (search && 'search') ?? (schema && 'structure') ?? 'plain',
      model: body.model,
      instructions: body.system ?? '',
      prompt: parts.map(({ text }) => text ?? '').join(''),
      schemaName: schema?.title,
      images: parts
        .filter(({ type }) => type === 'image')
        .map(({ source }) => source.url ?? `data:${source.media_type};base64,${source.data}`),
      onlyDomains: search?.allowed_domains,
      temperature: body.temperature,
      effort: body.output_config?.effort,
      country: search?.user_location?.country,
      schema,
    };
  },
  answer,
  frame: namedFrame,
  ping: namedFrame({ type: 'ping' }),
  streamOf: (whole) => [...eventsOf(whole, (text) => [text])],
  error(name, { model, country }) {
    const invalid = 'invalid_request_error';
    const [status, type, message] = {
      'bad-key': [401, 'authentication_error', 'invalid x-api-key'],
      'no-credit': [400, invalid, 'Your credit balance is too low to access the Anthropic API.'],
      'rate-limit': [
        429,
        'rate_limit_error',
        "This request would exceed your organization's rate limit.",
      ],
      'too-large': [
        413,
        'request_too_large',
        'Request exceeds the maximum allowed number of bytes.',
      ],
      'search-unavailable': [400, invalid, 'Web search is not enabled for this organization.'],
      overloaded: [529, 'overloaded_error', 'Overloaded'],
      'unknown-model': [404, 'not_found_error', `model: ${model}`],
      'temperature-refused': [400, invalid, '`temperature` is deprecated for this model.'],
      'effort-refused': [400, invalid, 'This model does not support the effort parameter.'],
      'country-refused': [
        400,
        invalid,
        `tools.0.web_search_20250305: Country code ${country} is not supported.`,
      ],
      'browsers-barred': [
        401,
        'authentication_error',
        'CORS requests are not allowed for this Organization because of its settings.',
      ],
      'needs-workspace': [
        400,
        invalid,
        'anthropic-workspace-id is required when authenticating with an identity-linked API key.',
      ],
      'bad-request': [400, invalid, 'messages: at least one message is required'],
    }[name];
    return { status: Number(status), body: { type: 'error', error: { type, message } } };
  },
  errorFrame: ({ body }) => namedFrame(body),
  models: (names = MODELS) => ({
    data: names.map((id) => ({ type: 'model', id, created_at: '2026-09-01T00:00:00Z' })),
    has_more: false,
  }),
};
