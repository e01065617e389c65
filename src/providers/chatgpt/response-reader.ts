import type {
  Response,
  ResponseFunctionWebSearch,
  ResponseOutputItem,
  ResponseOutputMessage,
  ResponseOutputText,
  ResponseStreamEvent,
} from 'openai/resources/responses/responses';
import type { AnswerDraft } from '../answer-draft';
import { endedEarly, outOfTokens, ProviderError, StreamError } from '../failure';
import { type Citation, claimsOf } from './claims';

/** Stands for the place in the output of a message that only the last event holds. */
const UNSTREAMED = -1;

/** One stretch of output text. Its citations count from its own start. */
interface Part {
  text: string;
  citations: Citation[];
  isNarration: boolean;
}

const isShown = (part: Part): boolean => !part.isNarration || part.citations.length > 0;

/** Models that label no phase narrate too: in a message that a search and another message follow. */
function isNarration({ phase }: ResponseOutputMessage, later: ResponseOutputItem[]): boolean {
  if (phase) return phase === 'commentary';
  const search = later.findIndex(({ type }) => type === 'web_search_call');
  return search >= 0 && later.slice(search).some(({ type }) => type === 'message');
}

type CountedResponse = Response & { tool_usage?: { web_search?: { num_requests?: number } } };

const isCitation = (annotation: unknown): annotation is Citation =>
  (annotation as { type?: string } | null)?.type === 'url_citation';

/** Adds what the stream left out of a part. */
function complete(part: Part, { text, annotations }: ResponseOutputText, narrates: boolean): void {
  // A stream with gaps gives way to the whole text, which the citations count in.
  if (text?.length >= part.text.length) part.text = text;
  const citations = (annotations ?? []).filter((each) => each.type === 'url_citation');
  if (citations.length > 0) part.citations = citations;
  part.isNarration ||= narrates;
}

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
  /** The places in the output of the messages that were announced as commentary. */
  readonly #commentary = new Set<number>();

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
      case 'response.output_item.added':
        if (event.item.type === 'message' && event.item.phase === 'commentary')
          this.#commentary.add(event.output_index);
        break;
      case 'response.output_text.delta':
        this.#write(this.#part(event.output_index, event.content_index), event.delta);
        break;
      case 'response.output_text.annotation.added':
        if (isCitation(event.annotation)) {
          this.#part(event.output_index, event.content_index).citations.push(event.annotation);
          this.#draft.consult(event.annotation);
        }
        break;
      case 'response.output_item.done':
        this.#items.push(event.item);
        if (event.item.type === 'web_search_call') this.#readSearch(event.item);
        if (event.item.type === 'message') this.#readMessage(event.item, event.output_index);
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
    for (const [{ text, citations }, offset] of this.#layOut())
      for (const { citation, claim } of claimsOf(text, citations))
        this.#draft.cite(
          [citation],
          claim && { start: offset + claim.start, end: offset + claim.end },
        );
  }

  /** Makes the draft's text that of the parts which belong to the answer. Gives where each starts. */
  #layOut(): Map<Part, number> {
    const offsets = new Map<Part, number>();
    let text = '';
    for (const part of [...this.#parts.values()].filter(isShown)) {
      if (/\S/.test(text.slice(-1))) text += '\n\n';
      offsets.set(part, text.length);
      text += part.text;
    }
    this.#draft.rewrite(text);
    return offsets;
  }

  #part(item: number, content: number): Part {
    const key = `${item}/${content}`;
    const known = this.#parts.get(key);
    if (known) return known;
    const part = { text: '', citations: [], isNarration: this.#commentary.has(item) };
    this.#parts.set(key, part);
    if (!part.isNarration) this.#draft.breakParagraph();
    return part;
  }

  #write(part: Part, delta = ''): void {
    part.text += delta;
    if (!part.isNarration) this.#draft.write(delta);
  }

  #readMessage(message: ResponseOutputMessage, place: number): void {
    for (const [index, content] of (message.content ?? []).entries())
      if (content.type === 'output_text')
        complete(this.#part(place, index), content, isNarration(message, []));
    this.#layOut();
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
    let index = 0;
    for (const [place, item] of output.entries()) {
      if (item.type !== 'message') continue;
      for (const content of item.content) {
        if (content.type === 'refusal') throw new ProviderError('blocked', content.refusal);
        // By order, because a gateway may number the stream's items otherwise.
        const part = streamed[index] ?? this.#part(UNSTREAMED, index);
        complete(part, content, isNarration(item, output.slice(place + 1)));
        index++;
      }
    }
    checkStatus(response);
    return true;
  }
}
