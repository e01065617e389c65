import { type Claim, claimsOf, firstEndingAfter, mergeRanges, writtenLead } from './claims';
import {
  ADDRESS,
  hostOf,
  LINK,
  LINK_GROUP,
  matchesDomain,
  publisherOf,
  type SourceLike,
} from './links';
import { blocksOf, type Range } from './markdown';
import type { Answer, CitedSpan } from './source';

interface DroppedClaim {
  readonly text: string;
  readonly domains: string[];
}

interface Screened {
  readonly answer: Answer;
  readonly dropped: DroppedClaim[];
}

type IsBlocked = (source: SourceLike) => boolean;
type WrittenLink = Range & SourceLike;

const LINK_OR_ADDRESS = new RegExp(`${LINK}|${ADDRESS}`, 'gi');
const ANY_LINK_GROUP = new RegExp(` ?${LINK_GROUP}`, 'g');
const BARE_DOMAIN = /(?<![a-z\d.-])(?:[a-z\d-]{1,63}\.){1,5}[a-z]{2,24}\b/gi;

/** Domains written without a scheme, as in "site:reddit.com". */
function domainsIn(text: string): SourceLike[] {
  return (text.match(BARE_DOMAIN) ?? []).map((url) => ({ url }));
}

function linksIn(text: string, offset = 0): WrittenLink[] {
  return [...text.matchAll(LINK_OR_ADDRESS)].map(({ 0: whole, 1: title, 2: url, index }) => ({
    start: offset + index,
    end: offset + index + whole.length,
    url: url ?? whole.replace(/^<|>$/g, ''),
    title,
  }));
}

/** Blocked links with their separators, and the brackets that hold nothing else. */
function linkCuts(text: string, isBlocked: IsBlocked): Range[] {
  const cuts: Range[] = linksIn(text).filter(isBlocked);
  for (const { 0: group, index } of text.matchAll(ANY_LINK_GROUP)) {
    const links = linksIn(group, index);
    const lastKept = links.findLast((link) => !isBlocked(link));
    if (!lastKept) cuts.push({ start: index, end: index + group.length });
    else cuts.push({ start: lastKept.end, end: links.at(-1)?.end ?? lastKept.end });
    for (const [at, link] of links.entries()) {
      if (isBlocked(link)) cuts.push({ start: link.start, end: links[at + 1]?.start ?? link.end });
    }
  }
  return cuts.filter(({ start, end }) => start < end);
}

/** A block with no claim left goes whole. Otherwise its lead stays, as the subject of the rest. */
function claimCuts(text: string, claims: readonly Claim[], gone: ReadonlySet<Claim>): Range[] {
  const blocks = blocksOf(text);
  const surviving = new Set(claims.filter((claim) => !gone.has(claim)).map(({ block }) => block));
  return [...gone].flatMap(({ start, end, block: index }) => {
    const block = blocks[index];
    if (!block) return [];
    if (!surviving.has(index)) return { start: block.lineStart, end: block.end + 1 };
    const lead = start === block.start ? writtenLead(text.slice(start, end)).length : 0;
    if (lead > 0) return { start: start + lead, end };
    return { start, end: text[end] === ' ' ? end + 1 : end };
  });
}

/** The text without some ordered ranges, and the new place of any old offset. */
function cut(
  text: string,
  cuts: readonly Range[],
): { text: string; moved: (at: number) => number } {
  const lengthBefore: number[] = [];
  let kept = '';
  let from = 0;
  for (const { start, end } of [...cuts, { start: text.length, end: text.length }]) {
    kept += text.slice(from, start);
    lengthBefore.push(kept.length);
    from = end;
  }
  const moved = (at: number): number => {
    const index = firstEndingAfter(cuts, at);
    return (lengthBefore[index] ?? 0) - Math.max(0, (cuts[index]?.start ?? text.length) - at);
  };
  return { text: kept, moved };
}

/** What a claim rests on: its cited sources or, failing those, the sites written in it. */
function basisOf(answer: Answer, { sources, start, end }: Claim): SourceLike[] {
  if (sources.length > 0) return sources.flatMap((index) => answer.sources[index] ?? []);
  const written = answer.text.slice(start, end);
  const links = linksIn(written);
  return links.length > 0 ? links : domainsIn(written);
}

function screen(answer: Answer, isBlocked: IsBlocked): Screened {
  const claims = claimsOf(answer);
  const gone = new Set<Claim>();
  const dropped: DroppedClaim[] = [];
  for (const claim of claims) {
    const basis = basisOf(answer, claim);
    if (basis.length === 0 || !basis.every(isBlocked)) continue;
    gone.add(claim);
    dropped.push({ text: claim.text, domains: [...new Set(basis.map(publisherOf))] });
  }
  const cuts = [...claimCuts(answer.text, claims, gone), ...linkCuts(answer.text, isBlocked)];
  const { text, moved } = cut(answer.text, mergeRanges(cuts));
  const sources = answer.sources.filter((source) => !isBlocked(source));
  const newIndex = answer.sources.map((source) => sources.indexOf(source));
  const movedSpan = (span: CitedSpan): CitedSpan => ({
    start: moved(span.start),
    end: moved(span.end),
    sources: span.sources.map((index) => newIndex[index] ?? -1).filter((index) => index >= 0),
  });
  const spans = answer.spans
    .map(movedSpan)
    .filter((span) => span.sources.length > 0 && span.start < span.end);
  const consulted = answer.consulted.filter((source) => !isBlocked(source));
  const excerpts = answer.excerpts?.filter(({ url }) => sources.some((kept) => kept.url === url));
  const visits = answer.visits.filter((visit) => !isBlocked(visit));
  const queries = answer.queries.filter((query) => !domainsIn(query).some(isBlocked));
  // Search Suggestions repeat the queries, and may not be edited.
  const searchSuggestions =
    queries.length === answer.queries.length ? answer.searchSuggestions : undefined;
  const left = { text, sources, spans, consulted, excerpts, visits, queries, searchSuggestions };
  return { answer: { ...answer, ...left }, dropped };
}

/**
 * Removes blocked sources, their links, excerpts and queries, and the claims that rest on them alone. A domain
 * in `except` is let through although it lies under a blocked one.
 */
export function withoutBlocked(
  answer: Answer,
  blockedDomains: readonly string[],
  except: readonly string[] = [],
): Screened {
  const verdicts = new Map<string, boolean>();
  const isBlockedHost = (host: string): boolean => {
    const covers = (domain: string): boolean => matchesDomain(host, domain);
    const verdict = verdicts.get(host) ?? (blockedDomains.some(covers) && !except.some(covers));
    verdicts.set(host, verdict);
    return verdict;
  };
  const isBlocked: IsBlocked = (source) =>
    isBlockedHost(publisherOf(source)) || isBlockedHost(hostOf(source.domain ?? ''));
  const written = [
    ...linksIn(answer.text),
    ...domainsIn([answer.text, ...answer.queries].join(' ')),
  ];
  const named = [...answer.sources, ...answer.consulted, ...answer.visits, ...written];
  return named.some(isBlocked) ? screen(answer, isBlocked) : { answer, dropped: [] };
}
