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
