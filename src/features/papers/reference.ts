import * as v from 'valibot';
import { doiAddress, doiOf, isRetracted } from '../../evidence/doi';
import { isWebUrl } from '../../evidence/links';
import { WORK_KINDS, type Work } from '../../evidence/work';
import { fieldOf, fieldText, type TreeNode } from '../../tree/node';
import { AND_OTHERS } from './authors';

const text = v.fallback(v.optional(v.string()), undefined);
const author = v.object({ name: v.string(), family: text, isGroup: v.optional(v.boolean()) });

/** It may have come from a file. */
const detailsSchema = v.object({
  title: text,
  kind: v.fallback(v.optional(v.picklist(WORK_KINDS)), undefined),
  url: text,
  authors: v.fallback(v.array(author), []),
  publisher: text,
  volume: text,
  issue: text,
  pages: text,
});

/** The work that a node is: by its fields as they stand now, and the details that came with it. */
export function referenceOf(node: TreeNode): Work | undefined {
  const doi = doiOf(node);
  const given = node.extra?.reference;
  if (!doi && !given) return undefined;
  const kept = v.parse(v.fallback(detailsSchema, { authors: [] }), given);
  const url = doi ? doiAddress(doi) : kept.url;
  if (!url || !isWebUrl(url)) return undefined;
  // The details are of another work once the user has changed the DOI.
  const details = kept.url === url || !kept.url?.includes('doi.org') ? kept : { authors: [] };
  const field = (key: string): string => fieldText(node, key).trim();
  const names = field('authors')
    .split(';')
    .flatMap((name) => name.trim() || []);
  const venue = field('venue') || undefined;
  return {
    ...details,
    title: details.title ?? (node.name.startsWith('Untitled (') ? '' : node.name),
    kind: details.kind ?? (venue ? 'article' : 'other'),
    url,
    doi,
    authors: names
      .filter((name) => name !== AND_OTHERS)
      .map((name) => kept.authors.find((known) => known.name === name) ?? { name }),
    hasMoreAuthors: names.includes(AND_OTHERS),
    year: Number(/\d{4}/.exec(String(fieldOf(node, 'year')))?.[0]) || undefined,
    venue,
    isRetracted: isRetracted(node),
  };
}
