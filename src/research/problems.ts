import { clip, counted, oneLine } from '../common/text';
import type { ProviderId } from '../providers/catalogue';
import { nameOfProvider, USUAL_VENDORS, vendorOf } from '../providers/catalogue';
import type { Failure, FailureCause } from '../providers/provider';
import type { Problem } from './run';

const NO_KEY: Problem = {
  kind: 'no-key',
  message: `Research requires ${USUAL_VENDORS} API key`,
};

/** Whoever has chosen a model of their own may expect it to search. */
export function noKey(ownModel: ProviderId | '' | undefined): Problem {
  if (!ownModel) return NO_KEY;
  const why = `${nameOfProvider(ownModel)} never searches, so research needs a search provider.`;
  return { ...NO_KEY, message: `${NO_KEY.message}. ${why}` };
}

export const OFFLINE: Problem = {
  kind: 'offline',
  message: 'Research requires internet connection',
};
export const CANCELLED: Problem = { kind: 'cancelled', message: 'Cancelled.' };
export const OUT_OF_TIME: Problem = { kind: 'out-of-time', message: 'The time limit was reached.' };

export function stalled(provider: ProviderId): Problem {
  return { kind: 'stalled', message: `${nameOfProvider(provider)} stopped responding.` };
}

const LONGEST_DETAIL = 240;

/** Google documents no error of its own for these, so any key that it refuses may be one. */
/** Rounded up, so that a try after this long is not too early. */
function waitInWords(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  if (seconds < 120) return counted(seconds, 'second');
  const minutes = Math.ceil(seconds / 60);
  return minutes < 120 ? counted(minutes, 'minute') : counted(Math.ceil(minutes / 60), 'hour');
}

function tryAgain({ retryAfterMs }: Failure): string {
  return retryAfterMs ? `Try again in ${waitInWords(retryAfterMs)}.` : 'Try again later.';
}

const shortDetail = ({ detail }: Failure): string => clip(oneLine(detail), LONGEST_DETAIL);

/** Our sentences, and then the vendor's. */
function withDetail(name: string, failure: Failure, ...sentences: (string | false)[]): string {
  const detail = shortDetail(failure);
  const said = failure.verbatim && detail ? `${name} said: “${detail}”` : detail;
  return [...sentences, said].filter(Boolean).join(' ');
}

function searchError(failure: Failure): string {
  const code = `(${shortDetail(failure)})`;
  if (failure.kind === 'rate-limit') return `reached its rate limit ${code}. Try again later.`;
  if (failure.kind === 'overloaded') return `is out of service ${code}. Try again later.`;
  return `failed ${code}. Try rephrasing the question.`;
}

function messageOfCause(provider: ProviderId, failure: Failure, cause: FailureCause): string {
  const name = nameOfProvider(provider);
  const explain = (...sentences: (string | false)[]): string =>
    withDetail(name, failure, ...sentences);
  switch (cause) {
    case 'website-restricted':
      return explain(
        `This ${name} key is restricted to certain websites, and this page is not one of them.`,
        'Use a key without that restriction, or add this site to it in the Google Cloud console.',
        'A page opened from disk cannot be added.',
      );
    case 'browsers-barred':
      return explain(
        `This ${name} key’s organisation does not allow requests from a browser.`,
        'Use a key from another organisation, or enter a gateway’s base URL in Settings.',
      );
    case 'needs-workspace':
      return explain(
        `This ${name} key spans several workspaces.`,
        'Create a key for one workspace in the Claude Console, and use that.',
      );
    case 'forbidden':
      return explain(
        `${name} does not allow this key to make the request.`,
        'Check the key’s permissions and its account.',
        vendorOf(provider)?.account.keyAdvice ?? false,
      );
    case 'region-barred':
      return explain(
        `${name} does not serve the region that you are in.`,
        'Choose another provider in Settings.',
      );
    case 'keyless-allowance':
      return `${name}’s daily limit for searches without a key was reached. It resets at midnight UTC.`;
    case 'search-failed':
      return `${name}'s web search ${searchError(failure)}`;
  }
}

/** `verdict` is said of a key that is simply not accepted. */
export function keyTrouble(provider: ProviderId, failure: Failure, verdict: string): string {
  if (failure.cause) return messageOfCause(provider, failure, failure.cause);
  const advice = failure.verbatim && vendorOf(provider)?.account.keyAdvice;
  return withDetail(nameOfProvider(provider), failure, verdict, advice || false);
}

function messageOfKind(provider: ProviderId, failure: Failure): string {
  const name = nameOfProvider(provider);
  const explain = (...sentences: string[]): string => withDetail(name, failure, ...sentences);
  const aside = failure.detail ? ` (${shortDetail(failure)})` : '';
  switch (failure.kind) {
    case 'bad-key':
      return keyTrouble(provider, failure, `${name} rejected the API key. Check it in Settings.`);
    case 'no-credit':
      return explain(`The ${name} account has no credit left. Check its quota and billing.`);
    case 'search-unavailable':
      return explain(
        `${name} cannot search with this key.`,
        vendorOf(provider)?.account.searchAdvice ?? 'Web search is switched off for this account.',
      );
    case 'daily-quota':
      return explain(
        `${name}'s daily quota for this model is used up. It resets at midnight Pacific time.`,
        'Until then, choose another model in Settings or raise the account’s tier.',
      );
    case 'rate-limit':
      return explain(`${name}'s rate limit was reached.`, tryAgain(failure));
    case 'overloaded':
      return explain(`${name} is overloaded.`, tryAgain(failure));
    case 'unknown-model':
      return `${name} does not offer this model${aside}. Choose another in Settings.`;
    case 'temperature-refused':
    case 'effort-refused':
    case 'location-refused':
    case 'bad-request':
      return `${name} refused the request${aside}.`;
    case 'blocked':
      return `${name} blocked this answer${aside}. Try rephrasing the question.`;
    case 'cut-off':
      return `${name}'s answer was cut off${aside}.`;
    case 'unreachable':
      return explain(
        `${name} could not be reached. Check the connection, and its base URL in Settings.`,
      );
    case 'cancelled':
      return CANCELLED.message;
  }
}

/** Puts a vendor's failure into words that say what happened and what to do. */
export function problemOf(provider: ProviderId, failure: Failure): Problem {
  const { kind, cause, advice } = failure;
  if (advice) return { kind, message: withDetail(nameOfProvider(provider), failure, advice) };
  const message = cause
    ? messageOfCause(provider, failure, cause)
    : messageOfKind(provider, failure);
  return { kind, message, ...(cause === 'region-barred' && { isLasting: true }) };
}

/** The answer stopped short, as opposed to being refused. */
export function isInterruption({ kind }: Problem): boolean {
  return kind === 'cancelled' || kind === 'stalled' || kind === 'cut-off' || kind === 'out-of-time';
}

const HOPELESS: readonly Problem['kind'][] = [
  'no-key',
  'bad-key',
  'no-credit',
  'search-unavailable',
  'daily-quota',
  'unknown-model',
  'offline',
  'unreachable',
  'cancelled',
];

/** Every retry, model and provider has been tried by now, so the run's later calls would fail too. */
export function isHopeless({ kind, isLasting }: Problem): boolean {
  return isLasting === true || HOPELESS.includes(kind);
}
