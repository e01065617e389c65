import { resolve } from 'node:path';

/** Outside test data belongs to others, so it lives beside the checkout and never in it. */
export const sharedPath = (path: string) => resolve('../shared', path);
