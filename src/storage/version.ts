/** On everything that is stored. Data with a higher number is neither read nor written. */
export const FORMAT_VERSION = 1;

/**
 * On runs and chats, whose roles and buttons version 1 would misread. On a project, and on a note
 * of its unsaved edits, only where version 1 would do it harm: see `outgrowsVersion1`, and the bin.
 */
export const PROJECT_VERSION = 2;

export function isNewer(record: unknown, than: number = FORMAT_VERSION): boolean {
  const version = (record as { version?: unknown } | null | undefined)?.version;
  return typeof version === 'number' && version > than;
}
