const BEFORE_THREE_DIGITS = /\B(?=(\d{3})+$)/g;
const REGEXP_SIGN = /[$()*+.?[\\\]^{|}]/g;

/** A whole number as "12,345". `toLocaleString` would load locale data before the first paint. */
export function grouped(count: number): string {
  return String(count).replace(BEFORE_THREE_DIGITS, ',');
}

/** "1 search", "1,200 searches". */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}

/** 0.256 as "26%". */
export function percent(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** At most `length` characters, ending in "…" if it was cut. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const splitsCharacter = (text.codePointAt(length - 2) ?? 0) > 0xffff;
  return `${text.slice(0, length - (splitsCharacter ? 2 : 1)).trimEnd()}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Those that apply, one after another. */
export function sentences(...parts: readonly unknown[]): string {
  return parts.filter(Boolean).join(' ');
}

/** Leaves a name such as "iPhone" alone. */
export function capitalised(text: string): string {
  return text.replace(/^\p{Ll}(?!\p{Lu})/u, (first) => first.toUpperCase());
}

export function escapeForRegExp(text: string): string {
  return text.replace(REGEXP_SIGN, '\\$&');
}

/** Of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Two 32-bit FNV-style hashes. They tell a few texts apart, and keep no secret. */
export function hashOf(text: string): string {
  let first = 0x811c9dc5;
  let second = text.length;
  for (let index = 0; index < text.length; index++) {
    first = Math.imul(first ^ text.charCodeAt(index), 0x01000193);
    second = Math.imul(second ^ text.charCodeAt(index), 0x5bd1e995);
  }
  return `${(first >>> 0).toString(36)}-${(second >>> 0).toString(36)}`;
}
