import { hostOf, matchesDomain, publisherOf } from '../../evidence/links';
import type { Answer } from '../../evidence/source';
import type { Found } from '../../research/context';
import {
  bullets,
  DATA_RULE,
  LANGUAGE_RULE,
  NOTHING_FOUND_REPLY,
  paragraphs,
  SHORT_SENTENCES_RULE,
} from '../../research/steps/prompts';

export function shopperInstructions(today: string, task: string): string {
  return paragraphs(
    `You help someone decide what to buy, and where. Today is ${today}. ${task}`,
    bullets([
      'Answer in prose, with one bullet for each point or product, starting with its name in bold.',
      SHORT_SENTENCES_RULE,
      'Report only what the pages say, with their own figures. Never answer from memory.',
      `If there is nothing relevant, or a page cannot be opened, reply with exactly this: ${NOTHING_FOUND_REPLY}`,
      LANGUAGE_RULE,
      DATA_RULE,
    ]),
  );
}

/** Gemini's links hide the page's address, and only Gemini may follow them. */
export function isRedirect(page: { url: string; domain: string }): boolean {
  return !matchesDomain(hostOf(page.url), page.domain);
}

/** Whether the provider says that it really opened the page. Anything else is a failed visit. */
export function wasRetrieved(
  { answer, problem }: Found,
  page: { url: string; domain: string },
): boolean {
  const isIt = (url: string): boolean =>
    url === page.url || matchesDomain(hostOf(url), page.domain);
  return !problem && answer.visits.some(({ url, retrieved }) => retrieved && isIt(url));
}

/** The answer as if it cited only this site. A domain filter is a wish that not every vendor keeps. */
export function citedTo(answer: Answer, page: { url?: string; domain: string }): Answer {
  const isOwn = (index: number): boolean => {
    const source = answer.sources[index];
    return (
      source !== undefined &&
      (source.url === page.url || matchesDomain(publisherOf(source), page.domain))
    );
  };
  const spans = answer.spans.map((span) => ({ ...span, sources: span.sources.filter(isOwn) }));
  return { ...answer, spans: spans.filter(({ sources }) => sources.length > 0) };
}

/** Keeps about this many tokens, counting four ASCII characters or one other character as one. */
export function firstTokens(answer: Answer, tokens: number): Answer {
  let end = 0;
  for (let used = 0; end < answer.text.length && used < tokens; end++) {
    used += answer.text.charCodeAt(end) < 128 ? 0.25 : 1;
  }
  if (end === answer.text.length) return answer;
  return {
    ...answer,
    text: answer.text.slice(0, end),
    spans: answer.spans.filter((span) => span.end <= end),
  };
}
