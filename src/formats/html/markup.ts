// HTML in which whatever is put in stays text, unless it was made here.
import { escapeXml } from '../xml/escape-xml';

export class Html {
  readonly code: string;

  constructor(code: string) {
    this.code = code;
  }
}

/** `false` and `undefined` give nothing, so a piece can stand behind a condition. */
export type Content = Html | string | number | false | undefined | readonly Content[];

function codeOf(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object') return escapeXml(String(content));
  if (content instanceof Html) return content.code;
  let code = '';
  for (const part of content) code += codeOf(part);
  return code;
}

/** A tag for templates. Attributes must be in double quotes. */
export function html(parts: TemplateStringsArray, ...contents: readonly Content[]): Html {
  let code = parts[0] ?? '';
  for (let at = 0; at < contents.length; at++) code += codeOf(contents[at]) + parts[at + 1];
  return new Html(code);
}

/**
 * One after the other, in one flat text. What a template gives is a tree of its pieces, and keeping
 * that for each of many rows gives the collector much to copy.
 */
export const flattened = (...contents: readonly Content[]): Html =>
  new Html(contents.map(codeOf).join(''));

/** Those that say something, with a separator between them. `undefined` where none does. */
export function joined(contents: readonly Content[], separator: string): Html | undefined {
  let all = '';
  for (const content of contents) {
    const code = codeOf(content);
    if (code) all = all ? all + codeOf(separator) + code : code;
  }
  return all ? new Html(all) : undefined;
}
