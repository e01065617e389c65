import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { grouped } from '../../common/text';
import { Button } from './button';

const MORE_AT_ONCE = 100;

/** The start of a long list, and the button that shows more of it. */
export function useCapped<Item>(
  items: readonly Item[],
  first: number,
): [shown: readonly Item[], more: VNode | null] {
  const [limit, setLimit] = useState(first);
  const hidden = items.length - limit;
  if (hidden <= 0) return [items, null];
  const rest = hidden > MORE_AT_ONCE ? ` of ${grouped(hidden)}` : '';
  const more = (
    <Button small variant="ghost" class="show-more" onClick={() => setLimit(limit + MORE_AT_ONCE)}>
      Show {Math.min(hidden, MORE_AT_ONCE)} more{rest}
    </Button>
  );
  return [items.slice(0, limit), more];
}
