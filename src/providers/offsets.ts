/** How a vendor counts its way through a text. */
type Counting = 'bytes' | 'code-points';

function utf8Length(codePoint: number): number {
  if (codePoint < 0x80) return 1;
  if (codePoint < 0x800) return 2;
  return codePoint < 0x10000 ? 3 : 4;
}

/** Turns a vendor's offsets into string indexes. One inside a character goes to its start. */
export function indexFinder(text: string, counting: Counting): (offset: number) => number {
  const indexes: number[] = [];
  let index = 0;
  for (const character of text) {
    const units = counting === 'bytes' ? utf8Length(character.codePointAt(0) ?? 0) : 1;
    for (let unit = 0; unit < units; unit++) indexes.push(index);
    index += character.length;
  }
  return (offset) => indexes[Math.max(0, offset)] ?? text.length;
}
