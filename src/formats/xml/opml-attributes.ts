/** Holds as JSON what OPML has no attribute for, in the shape of our JSON files. */
export const OWN_ATTRIBUTE = '_treebeard';

/** Where a node's `extra` keeps the attributes that are of no use as columns. */
export const KEPT_KEY = 'opmlAttributes';

const READ_DIRECTLY = ['text', 'description', '_note', '_complete', OWN_ATTRIBUTE];
const BOOKKEEPING = /^(_|is[A-Z]|fl[A-Z]|(type|created|icon|name|title|version|language|id)$)|:/;

export const isReadDirectly = (name: string): boolean => READ_DIRECTLY.includes(name);

export const isBookkeeping = (name: string): boolean => BOOKKEEPING.test(name);
