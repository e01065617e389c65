import type {
  ContentBlock,
  Message,
  MessageDeltaUsage,
  RawContentBlockDelta,
  RawMessageStreamEvent,
  StopReason,
  TextCitation,
  WebFetchToolResultBlock,
  WebSearchToolResultBlock,
} from '@anthropic-ai/sdk/resources/messages/messages';
import { parseJson } from '../../common/records';
import type { Range } from '../../evidence/markdown';
import { today } from '../../text/calendar';
import type { AnswerDraft, NamedPage } from '../answer-draft';
import { ProviderError } from '../failure';
import type { FailureKind } from '../provider';
import { excerptsOfPage, excerptsOfQuote } from './excerpts';
import { withoutNarration } from './narration';

/** The search errors that pass. The others, such as `query_too_long`, would come again. */
const PASSING_ERRORS: Record<string, FailureKind> = {
  too_many_requests: 'rate-limit',
  unavailable: 'overloaded',
};

/** `page_age` is a date such as "May 21, 2014", or words such as "4 days ago". */
function publishedOf(age: string | null): string | undefined {
  if (age && /^\d{4}-\d\d-\d\d/.test(age)) return age.slice(0, 10);
  const date = new Date(age && /^\w+ \d\d?, \d{4}$/.test(age) ? age : Number.NaN);
  return Number.isNaN(date.getTime()) ? undefined : today(date);
}

/** Reads one turn, which is several messages when Claude pauses. */
export class MessageReader {
  /** Every block so far, as it must be sent back to go on after a pause. */
  readonly blocks: ContentBlock[] = [];
  readonly #draft: AnswerDraft;
  readonly #fetched: NamedPage[] = [];
  /** Where the text since the last tool call starts, and what it cites. */
  #stretchStart = 0;
  #claims: { pages: NamedPage[]; range: Range }[] = [];
  #stopReason: StopReason | null = null;
  #searchError?: string;
  #inputJson = '';
  #usageBefore = { inputTokens: 0, outputTokens: 0, searches: 0 };

  constructor(draft: AnswerDraft) {
    this.#draft = draft;
  }

  /** Gives the reason for stopping once a message's last event has been read. */
  read(event: RawMessageStreamEvent | Message): StopReason | null {
    switch (event.type) {
      case 'message_start':
        this.#begin(event.message);
        break;
      case 'content_block_start':
        this.#open(event.content_block);
        break;
      case 'content_block_delta':
        this.#extend(event.delta);
        break;
      case 'content_block_stop':
        this.#close();
        break;
      case 'message_delta':
        this.#stopReason = event.delta.stop_reason;
        this.#count(event.usage);
        break;
      case 'message_stop':
        return this.#stopReason;
      case 'message':
        this.#begin(event);
        return event.stop_reason;
    }
    return null;
  }

  /** Records the citations since the last tool call, whose text can no longer move. */
  cite(movedBack = 0): void {
    for (const { pages, range } of this.#claims.splice(0))
      this.#draft.cite(pages, { start: range.start - movedBack, end: range.end - movedBack });
  }

  /** When every search has failed, Claude still ends well, with an apology or from memory. */
  checkSearch(): void {
    const code = this.#searchError;
    if (!code || this.#draft.searched) return;
    this.#draft.rewrite('');
    throw new ProviderError(PASSING_ERRORS[code] ?? 'bad-request', code, 'search-failed');
  }

  /** A tool call shows that the text before it was not yet the answer. */
  #dropNarration(): void {
    const draft = this.#draft;
    const cited = this.#claims.map(({ range }) => range);
    const { text, movedBack } = withoutNarration(draft.text, this.#stretchStart, cited);
    draft.rewrite(text);
    this.cite(movedBack);
    this.#stretchStart = text.length;
  }

  #begin({ model, usage, content = [] }: Message): void {
    this.#draft.model = model ?? this.#draft.model;
    this.#stopReason = null;
    this.#usageBefore = { ...this.#draft.usage };
    this.#count(usage);
    for (const block of content) {
      this.#open(block);
      this.#close();
    }
  }

  /** A message's counts are running totals; those of a paused turn's messages add up. */
  #count(counts: MessageDeltaUsage | undefined): void {
    if (!counts) return;
    const { usage } = this.#draft;
    const before = this.#usageBefore;
    const cached =
      (counts.cache_creation_input_tokens ?? 0) + (counts.cache_read_input_tokens ?? 0);
    if (counts.input_tokens) usage.inputTokens = before.inputTokens + counts.input_tokens + cached;
    usage.outputTokens = before.outputTokens + (counts.output_tokens ?? 0);
    usage.searches = before.searches + (counts.server_tool_use?.web_search_requests ?? 0);
  }

  #open(block: ContentBlock): void {
    const draft = this.#draft;
    if (block.type === 'text') {
      if (this.blocks.at(-1)?.type !== 'text') draft.breakParagraph();
      draft.write(block.text);
    }
    if (block.type === 'server_tool_use') this.#dropNarration();
    if (block.type === 'web_search_tool_result') this.#readSearch(block);
    if (block.type === 'web_fetch_tool_result') this.#readFetch(block);
    this.blocks.push(block);
    this.#inputJson = '';
  }

  #extend(delta: RawContentBlockDelta): void {
    const block = this.blocks.at(-1);
    if (delta.type === 'input_json_delta') this.#inputJson += delta.partial_json;
    if (block?.type === 'text' && delta.type === 'text_delta') {
      block.text += delta.text;
      this.#draft.write(delta.text);
    }
    if (block?.type === 'text' && delta.type === 'citations_delta')
      block.citations = [...(block.citations ?? []), delta.citation];
    if (block?.type === 'thinking' && delta.type === 'thinking_delta')
      block.thinking += delta.thinking;
    if (block?.type === 'thinking' && delta.type === 'signature_delta')
      block.signature = delta.signature;
  }

  #close(): void {
    const block = this.blocks.at(-1);
    if (block?.type === 'server_tool_use') {
      block.input = parseJson(this.#inputJson) ?? block.input;
      this.#draft.addQuery(this.#inputOf(block.id).query);
    }
    if (block?.type === 'text' && block.citations?.length)
      this.#readCitations(block.text, block.citations);
  }

  #readCitations(text: string, citations: readonly TextCitation[]): void {
    const pages: NamedPage[] = [];
    for (const citation of citations) {
      const page = this.#pageOf(citation);
      if (!page) continue;
      pages.push(page);
      this.#draft.consult(page);
      this.#draft.quote(page, excerptsOfQuote(citation.cited_text ?? ''));
    }
    const end = this.#draft.text.length;
    this.#claims.push({ pages, range: { start: end - text.length, end } });
  }

  #inputOf(id: string): { query?: string; url?: string } {
    const calls = this.blocks.filter((block) => block.type === 'server_tool_use');
    return calls.findLast((call) => call.id === id)?.input ?? {};
  }

  #readSearch({ content }: WebSearchToolResultBlock): void {
    if (!Array.isArray(content)) {
      // The first is the cause: trying again only ends in `max_uses_exceeded`.
      this.#searchError ??= content.error_code;
      return;
    }
    this.#draft.searched = true;
    for (const { url, title, page_age } of content)
      this.#draft.consult({ url, title, published: publishedOf(page_age) });
  }

  #readFetch({ tool_use_id, content: result }: WebFetchToolResultBlock): void {
    const retrieved = result.type === 'web_fetch_result';
    const page = retrieved ? { url: result.url, title: result.content?.title } : undefined;
    this.#draft.visit(this.#inputOf(tool_use_id).url ?? page?.url, retrieved);
    if (!page) return;
    this.#fetched.push(page);
    this.#draft.consult(page);
    // A PDF comes as base64, which is not read.
    const source = retrieved ? result.content?.source : undefined;
    if (source?.type === 'text') this.#draft.quote(page, excerptsOfPage(source.data));
  }

  /** A fetched page is cited as a numbered document, with no address. */
  #pageOf(citation: TextCitation): NamedPage | undefined {
    if (citation.type === 'web_search_result_location') return citation;
    if (!('document_index' in citation)) return undefined;
    const { document_index, document_title } = citation;
    const numbered = this.#fetched[document_index];
    if (!document_title || numbered?.title === document_title) return numbered;
    return this.#fetched.find(({ title }) => title === document_title) ?? numbered;
  }
}
