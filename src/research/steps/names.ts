import { clip, oneLine } from '../../common/text';
import { withoutLinks } from '../../evidence/links';

const LONGEST_NAME = 120;
const OPENING_VERB =
  /^(please\s+)?(research|look up|search( the web)? for|find (out|information) about)[:\s]+/i;

/** A model's words without the addresses and [1] markers that it may have copied or made up. */
export function cleaned(text: string): string {
  return withoutLinks(text)
    .replace(/ ?\[\d+(, ?\d+)*\]/g, '')
    .trim();
}

export function shortName(written: string): string {
  return clip(oneLine(cleaned(written)), LONGEST_NAME);
}

export function nameDoubt(name: string): string {
  return `The answer does not use the name “${name}”.`;
}

/** A key that follows the name, so that the user's ticks survive a Retry that reorders the nodes. */
export function keysFor(names: readonly string[], prefix: string): string[] {
  const counts = new Map<string, number>();
  return names.map((name) => {
    const key = `${prefix}.${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '-')}`;
    const earlier = counts.get(key) ?? 0;
    counts.set(key, earlier + 1);
    return earlier === 0 ? key : `${key}~${earlier}`;
  });
}

/** A question as a title, without the "Research" that opens it. */
export function topicOf(question: string): string {
  return clip(oneLine(question.replace(OPENING_VERB, '')) || question, LONGEST_NAME);
}
