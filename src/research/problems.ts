import { PROVIDER_NAMES } from '../providers/load';
import type { Failure, ProviderId } from '../providers/provider';
import type { Problem } from './run';

export const NO_KEY: Problem = {
  kind: 'no-key',
  message: 'Research requires Gemini or ChatGPT API key',
};
export const OFFLINE: Problem = {
  kind: 'offline',
  message: 'Research requires internet connection',
};
export const CANCELLED: Problem = { kind: 'cancelled', message: 'Cancelled.' };
export const OUT_OF_TIME: Problem = { kind: 'out-of-time', message: 'The time limit was reached.' };

export function stalled(provider: ProviderId): Problem {
  return { kind: 'stalled', message: `${PROVIDER_NAMES[provider]} stopped responding.` };
}

const LONGEST_DETAIL = 240;

/** Puts a vendor's failure into words that say what happened and what to do. */
export function problemOf(provider: ProviderId, { kind, detail }: Failure): Problem {
  const name = PROVIDER_NAMES[provider];
  const quoted = detail ? ` (${detail.slice(0, LONGEST_DETAIL)})` : '';
  const searchHint =
    provider === 'gemini'
      ? 'Google Search needs a key with billing turned on; free keys cannot search.'
      : 'Web search is switched off for this account.';
  const messages: Record<Failure['kind'], string> = {
    'bad-key': `${name} rejected the API key. Check it in Settings.`,
    'no-credit': `The ${name} account has no credit left. Check its quota and billing.`,
    'search-unavailable': `${name} cannot search with this key. ${searchHint}`,
    'rate-limit': `${name}'s rate limit was reached. Try again later.`,
    overloaded: `${name} is overloaded. Try again later.`,
    'unknown-model': `${name} does not offer this model${quoted}. Choose another in Settings.`,
    'temperature-refused': `${name} refused the request${quoted}.`,
    'bad-request': `${name} refused the request${quoted}.`,
    blocked: `${name} blocked this answer${quoted}. Try rephrasing the question.`,
    'cut-off': `${name}'s answer was cut off${quoted}.`,
    unreachable: `${name} could not be reached. Check the connection, and its base URL in Settings.`,
    cancelled: CANCELLED.message,
  };
  return { kind, message: messages[kind] };
}

/** The answer stopped short, as opposed to being refused. */
export function isInterruption({ kind }: Problem): boolean {
  return kind === 'cancelled' || kind === 'stalled' || kind === 'cut-off' || kind === 'out-of-time';
}
