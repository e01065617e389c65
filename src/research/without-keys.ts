import { escapeForRegExp } from '../common/text';

const SHORTEST_KEY = 8;
const SHORTEST_VENDOR_KEY = 39;
/** In characters. Remembering every small record of a large plan would hold the page. */
const WORTH_REMEMBERING = 1000;
const REMOVED = '[key removed]';
/** The vendors' and OpenRouter's keys, for one that is not in the settings yet, or any more. */
const VENDOR_KEY =
  /(?<![\w-])(?:AIza[\w-]{35}(?![\w-])|sk-(?:proj|svcacct|admin|ant|or)-[\w-]{40,}|sk-[A-Za-z\d]{40,})/g;

type KeyRemover = <Value>(value: Value) => Value;

/**
 * No key is ever put into a run, but a user may paste one into a question or a node. The remover
 * takes text or plain data that no longer changes, and returns the very same where it finds none.
 */
export function keyRemover(keys: readonly string[]): KeyRemover {
  const known = keys
    .map((key) => key.trim())
    .filter((key) => key.length >= SHORTEST_KEY)
    .sort((a, b) => b.length - a.length);
  // In any case, since a title is capitalised.
  const knownKey = known.length > 0 && new RegExp(known.map(escapeForRegExp).join('|'), 'gi');
  const shortest = Math.min(SHORTEST_VENDOR_KEY, known.at(-1)?.length ?? Infinity);
  const done = new WeakMap<object, unknown>();
  let read = 0;

  function cleanText(text: string): string {
    // A photo's bytes could look like a key by chance.
    if (text.length < shortest || text.startsWith('data:image/')) return text;
    read += text.length;
    const rest = text.replace(VENDOR_KEY, REMOVED);
    return knownKey ? rest.replace(knownKey, REMOVED) : rest;
  }

  function isClean(part: unknown): boolean {
    if (typeof part === 'string') return part.length < shortest || cleanText(part) === part;
    return typeof part !== 'object' || clean(part) === part;
  }

  function cleanParts(value: object): unknown {
    if (Array.isArray(value)) return value.every(isClean) ? value : value.map(clean);
    for (const name in value) {
      if (isClean(value[name as keyof object])) continue;
      return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, clean(part)]));
    }
    return value;
  }

  function clean(value: unknown): unknown {
    if (typeof value === 'string') return cleanText(value);
    if (typeof value !== 'object' || value === null) return value;
    if (done.has(value)) return done.get(value);
    const before = read;
    const cleaned = cleanParts(value);
    if (cleaned !== value || read - before >= WORTH_REMEMBERING) done.set(value, cleaned);
    return cleaned;
  }

  return clean as KeyRemover;
}
