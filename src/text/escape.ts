const MARKUP = /[\\`*[\]<~]|&(?=#?\w+;)|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])/gu;

export function asEntities(text: string): string {
  return Array.from(text, (character) => `&#${character.codePointAt(0)};`).join('');
}

/** Makes text mean nothing but itself in Markdown, on one line. */
export function escapeLine(text: string): string {
  return text
    .replace(MARKUP, '\\$&')
    .replace(/^[#>+=|-]|#$/g, '\\$&')
    .replace(/^(\d+)([.)])(?=\s|$)/, '$1\\$2')
    .replace(/^\s|\s$|[\n\r\u2028\u2029]/g, asEntities);
}
