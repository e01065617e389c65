/** On everything that is stored. Data with a higher number is neither read nor written. */
export const FORMAT_VERSION = 1;

export function isNewer(record: unknown): boolean {
  const version = (record as { version?: unknown } | null | undefined)?.version;
  return typeof version === 'number' && version > FORMAT_VERSION;
}
