import { type Content, type Dialect, hostOf, namedFrame, titleOf, trimmed } from './script';

const MODELS = ['text-embedding-3-small', 'gpt-6-luna', 'gpt-6.1-terra', 'gpt-6.1-sol'];
const INCOMPLETE = { 'max-tokens': 'max_output_tokens', blocked: 'content_filter' };

/** The address as OpenAI cites it. */
export const tagged = (url: string) => `${url}${url.includes('?') ? '&' : '?'}utm_source=openai`;

function messageOf(passages: Content['passages'], id: string, phase?: string) {
  let text = '';
  const annotations = [];
  for (const passage of passages) {
    const [before, claim, after] = trimmed(passage.text);
    text += before + claim;
    for (const page of passage.sources) {
      const url = tagged(page.url);
      const marker = `([${hostOf(page.url)}](${url}))`;
      const start = [...text].length + 1;
      text += ` ${marker}`;
      annotations.push({
        type: 'url_citation',
        start_index: start,
        end_index: start + [...marker].length,
        title: titleOf(page),
        url,
      });
    }
    text += after;
  }
  const part = { type: 'output_text', annotations, text };
  return { id, type: 'message', phase, status: 'completed', role: 'assistant', content: [part] };
}

function callsOf({ queries, cited, consulted, visits }: Content) {
  const sources = [...cited, ...consulted].map(({ url }) => ({ type: 'url', url }));
  const searches = queries.map((query, index) => ({
    status: 'completed',
    action: { type: 'search', query, sources: index === 0 ? sources : [] },
  }));
  const opens = visits.map(({ url, retrieved }) => ({
    status: retrieved ? 'completed' : 'failed',
    action: { type: 'open_page', url },
  }));
  return [...searches, ...opens].map((call, index) => ({
    id: `ws_${index}`,
    type: 'web_search_call',
    ...call,
  }));
}

function outputOf(content: Content) {
  const { narration, passages } = content;
  const calls = callsOf(content).flatMap((call, index) =>
    narration[index] ? [messageOf(narration[index], `msg_c${index}`, 'commentary'), call] : [call],
  );
  const phase = narration.length > 0 ? 'final_answer' : undefined;
  return [...calls, messageOf(passages, 'msg_1', phase)];
}

function* partEvents(part, place: object, deltas: Content['deltas']) {
  const empty = { ...part, text: '', annotations: [] };
  yield { type: 'response.content_part.added', ...place, part: empty };
  const waiting = [...part.annotations];
  let sent = 0;
  for (const delta of deltas(part.text)) {
    yield { type: 'response.output_text.delta', ...place, delta };
    sent += [...delta].length;
    while (waiting[0]?.end_index <= sent) {
      const annotation_index = part.annotations.length - waiting.length;
      const annotation = waiting.shift();
      yield {
        type: 'response.output_text.annotation.added',
        ...place,
        annotation_index,
        annotation,
      };
    }
  }
}

function* eventsOf(response, deltas: Content['deltas']) {
  const started = { ...response, status: 'in_progress', output: [], usage: null };
  yield { type: 'response.created', response: started };
  for (const [output_index, item] of response.output.entries()) {
    const { id, type, phase } = item;
    const added = {
      id,
      type,
      phase,
      status: 'in_progress',
      ...(type === 'message' && { content: [] }),
    };
    yield { type: 'response.output_item.added', output_index, item: added };
    if (type === 'message') {
      const place = { item_id: id, output_index, content_index: 0 };
      yield* partEvents(item.content[0], place, deltas);
      if (response.status === 'in_progress' && phase !== 'commentary') return;
      yield { type: 'response.output_text.done', ...place, text: item.content[0].text };
    }
    yield { type: 'response.output_item.done', output_index, item };
  }
  yield { type: `response.${response.status}`, response };
}

const numbered = (events: Iterable<object>) =>
  [...events].map((event, sequence_number) => ({ ...event, sequence_number }));

function answer(content: Content) {
  const reason = INCOMPLETE[content.finish];
  const ended = reason ? 'incomplete' : 'completed';
  const whole = {
    id: 'resp_1',
    object: 'response',
    status: content.finish === 'none' ? 'in_progress' : ended,
    model: content.model,
    error: null,
    incomplete_details: reason ? { reason } : null,
    output: outputOf(content),
    usage: { input_tokens: content.usage.inputTokens, output_tokens: content.usage.outputTokens },
    tool_usage: { web_search: { num_requests: content.queries.length } },
  };
  return { events: numbered(eventsOf(whole, content.deltas)), whole };
}

export const openai: Dialect = {
  parse(_url, body) {
    const parts = body.input[0].content;
    const search = body.tools?.find(({ type }) => type === 'web_search');
    const schemaName = body.text?.format?.name;
    return {
      kind: (search && 'search') ?? (schemaName && 'structure') ?? 'plain',
      model: body.model,
      instructions: body.instructions ?? '',
      prompt: parts.map(({ text }) => text ?? '').join(''),
      schemaName,
      images: parts.flatMap(({ image_url }) => image_url ?? []),
      onlyDomains: search?.filters?.allowed_domains,
      temperature: body.temperature,
      effort: body.reasoning?.effort,
      country: search?.user_location?.country,
      schema: body.text?.format?.schema,
    };
  },
  answer,
  frame: namedFrame,
  streamOf: (whole) => numbered(eventsOf(whole, (text) => [text])),
  error(name, { model, key }, retryAfterSeconds) {
    const invalid = 'invalid_request_error';
    const [status, type, code, message, param = null] = {
      'bad-key': [401, invalid, 'invalid_api_key', `Incorrect API key provided: ${key}.`],
      'no-credit': [
        429,
        'insufficient_quota',
        'insufficient_quota',
        'You exceeded your current quota.',
      ],
      'rate-limit': [
        429,
        'requests',
        'rate_limit_exceeded',
        `Rate limit reached for ${model}. Please try again in ${retryAfterSeconds}s.`,
      ],
      'too-large': [
        429,
        'tokens',
        'rate_limit_exceeded',
        `Request too large for ${model} on tokens per min (TPM).`,
      ],
      'search-unavailable': [
        400,
        invalid,
        null,
        `Tool 'web_search' is not supported with ${model}.`,
        'tools',
      ],
      overloaded: [503, 'server_error', 'server_is_overloaded', 'The server is overloaded.'],
      'unknown-model': [
        400,
        invalid,
        'model_not_found',
        `The requested model '${model}' does not exist.`,
        'model',
      ],
      'temperature-refused': [
        400,
        invalid,
        null,
        "Unsupported parameter: 'temperature' is not supported with this model.",
        'temperature',
      ],
      'effort-refused': [
        400,
        invalid,
        'unsupported_parameter',
        "Unsupported parameter: 'reasoning.effort' is not supported with this model.",
        'reasoning.effort',
      ],
      'country-refused': [
        400,
        invalid,
        'invalid_value',
        'Invalid input.',
        'tools[0].user_location',
      ],
      'bad-request': [400, invalid, 'invalid_value', "Invalid value for 'input'.", 'input'],
    }[name];
    return { status: Number(status), body: { error: { message, type, param, code } } };
  },
  errorFrame: ({ body }) => namedFrame({ type: 'error', ...body }),
  models: (names = MODELS) => ({
    object: 'list',
    data: names.map((id) => ({ id, object: 'model', created: 1790000000, shutdown_date: null })),
  }),
};
