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
  // Joined, since text that is added together stays in its many pieces until it is read.
  const pieces = new Array<string | undefined>(2 * contents.length + 1);
  pieces[0] = parts[0];
  for (let at = 0; at < contents.length; at++) {
    pieces[2 * at + 1] = codeOf(contents[at]);
    pieces[2 * at + 2] = parts[at + 1];
  }
  return new Html(pieces.join(''));
}

/** Those that say something, with a separator between them. `undefined` where none does. */
export function joined(contents: readonly Content[], separator: string): Html | undefined {
  let all = '';
  for (const content of contents) {
    const code = codeOf(content);
    if (code) all = all ? all + codeOf(separator) + code : code;
  }
  return all ? new Html(all) : undefined;
}
