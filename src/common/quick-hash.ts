/** Drawn for each page, so that no file can be made of texts that all collide. */
const SEED = Math.floor(Math.random() * 2 ** 30);

/** For tables in memory. It has 30 bits, which the engine passes on without making an object. */
export function quickHashOf(text: string): number {
  let hash = SEED;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 15), 0x9e3779b1);
  return (hash ^ (hash >>> 16)) & 0x3fffffff;
}
