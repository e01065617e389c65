import { isRecord } from '../../common/records';
import type { Source } from '../../evidence/source';
import { sourceAt } from '../citations';

/** A `sources` key on the node itself, as other programs write it: addresses, or titles with them. */
export function readPlainSources(value: unknown): Source[] {
  if (!Array.isArray(value)) return [];
  return value.flatMap((entry) => {
    const { url, title } = isRecord(entry) ? entry : { url: entry, title: '' };
    if (typeof url !== 'string') return [];
    return sourceAt(url, typeof title === 'string' ? title : '') ?? [];
  });
}
