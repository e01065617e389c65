import type {
  Response,
  ResponseFunctionWebSearch,
  ResponseOutputItem,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import type { AnswerDraft } from '../answer-draft';
import { endedEarly, outOfTokens, ProviderError, StreamError } from '../failure';
import { type Citation, claimsOf } from './claims';

/** One stretch of output text. Its citations count from its own start. */
interface Part {
  readonly offset: number;
  text: string;
  citations: Citation[];
}

type CountedResponse = Response & { tool_usage?: { web_search?: { num_requests?: number } } };

const isCitation = (annotation: unknown): annotation is Citation =>
  (annotation as { type?: string } | null)?.type === 'url_citation';

function checkStatus({ status, error, incomplete_details }: Response): void {
  if (error) throw new StreamError(error);
  if (status === 'completed') return;
  if (incomplete_details?.reason === 'max_output_tokens') throw outOfTokens();
  if (incomplete_details?.reason === 'content_filter')
    throw new ProviderError('blocked', 'The content filter stopped the answer.');
  throw endedEarly();
}

export class ResponseReader {
  readonly #draft: AnswerDraft;
  readonly #parts = new Map<string, Part>();
  readonly #items: ResponseOutputItem[] = [];

  constructor(draft: AnswerDraft) {
    this.#draft = draft;
  }

  /** True once the last event has been read. */
  read(event: ResponseStreamEvent | Response): boolean {
    if (!('type' in event)) return this.#finish(event);
    switch (event.type) {
      case 'response.created':
        this.#draft.model = event.response.model ?? this.#draft.model;
        break;
      case 'response.output_text.delta':
        this.#write(this.#part(`${event.output_index}/${event.content_index}`), event.delta);
        break;
      case 'response.output_text.annotation.added':
        if (isCitation(event.annotation)) {
          this.#part(`${event.output_index}/${event.content_index}`).citations.push(
            event.annotation,
          );
          this.#draft.consult(event.annotation);
        }
        break;
      case 'response.output_item.done':
        this.#items.push(event.item);
        if (event.item.type === 'web_search_call') this.#readSearch(event.item);
        break;
      case 'response.completed':
        return this.#finish({ status: 'completed', ...event.response });
      case 'response.incomplete':
      case 'response.failed':
        return this.#finish(event.response);
      case 'error':
        throw new StreamError(event);
    }
    return false;
  }

  cite(): void {
    for (const { offset, text, citations } of this.#parts.values())
      for (const { citation, claim } of claimsOf(text, citations))
        this.#draft.cite(
          [citation],
          claim && { start: offset + claim.start, end: offset + claim.end },
        );
  }

  #part(key: string): Part {
    const known = this.#parts.get(key);
    if (known) return known;
    this.#draft.breakParagraph();
    const part = { offset: this.#draft.text.length, text: '', citations: [] };
    this.#parts.set(key, part);
    return part;
  }

  #write(part: Part, delta = ''): void {
    part.text += delta;
    this.#draft.write(delta);
  }

  #readSearch({ action, status }: ResponseFunctionWebSearch): void {
    const draft = this.#draft;
    const succeeded = status !== 'failed';
    if (action?.type === 'open_page' || action?.type === 'find_in_page') {
      draft.visit(action.url, succeeded);
      if (succeeded) draft.consult({ url: action.url });
      return;
    }
    draft.searched ||= succeeded;
    draft.usage.searches++;
    for (const query of action?.queries ?? [action?.query]) draft.addQuery(query);
    for (const source of action?.sources ?? []) draft.consult(source);
  }

  /** The last event repeats everything, and has whatever a gateway left out of the stream. */
  #finish(response: CountedResponse): true {
    const draft = this.#draft;
    const output = response.output?.length ? response.output : this.#items;
    const searches = output.filter((item) => item.type === 'web_search_call');
    if (searches.length > 0) draft.usage.searches = 0;
    for (const search of searches) this.#readSearch(search);
    draft.model = response.model ?? draft.model;
    draft.usage = {
      inputTokens: response.usage?.input_tokens ?? 0,
      outputTokens: response.usage?.output_tokens ?? 0,
      searches: response.tool_usage?.web_search?.num_requests ?? draft.usage.searches,
    };

    const streamed = [...this.#parts.values()];
    const contents = output.flatMap((item) => (item.type === 'message' ? item.content : []));
    for (const [index, content] of contents.entries()) {
      if (content.type === 'refusal') throw new ProviderError('blocked', content.refusal);
      const part = streamed[index] ?? this.#part(`unstreamed/${index}`);
      const isLast = part.offset + part.text.length === draft.text.length;
      if (isLast && content.text.startsWith(part.text))
        this.#write(part, content.text.slice(part.text.length));
      const citations = (content.annotations ?? []).filter((each) => each.type === 'url_citation');
      if (citations.length > 0) part.citations = citations;
    }
    checkStatus(response);
    return true;
  }
}
