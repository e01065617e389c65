// The names within a backup. docs/internals.md describes the format.

export const BACKUP_EXTENSION = '.zip';
/** The first entry, so that a backup that is cut short still says what it held. */
export const CONTENTS_PATH = 'treebeard-backup.json';
export const CHECKSUMS_PATH = 'checksums.json';
