import type { VNode } from 'preact';
import { groupBy } from '../../common/records';
import { formatValue } from '../../fields/values';
import type { ValueChange } from '../../merge/preview-types';
import { Attribution } from '../fields/quotation';
import { Marked } from '../kit';
import { useShown } from './use-shown';

const isProse = ({ field }: ValueChange): boolean => field === 'description' || field === 'notes';

/** Where the words of some values stand in a text that holds their sentences. */
function marksIn(text: string, values: readonly ValueChange[]): { start: number; end: number }[] {
  return values.flatMap(({ quote, marked }) => {
    const at = quote ? text.indexOf(quote) : -1;
    return marked && at >= 0 ? [{ start: at + marked.start, end: at + marked.end }] : [];
  });
}

/** A new node's values and their sentences, for as long as nobody asks to tick them one by one. */
export function Gist({ changes }: { changes: readonly ValueChange[] }): VNode {
  const show = useShown();
  const description = formatValue(changes.find(({ field }) => field === 'description')?.after);
  const values = changes.filter((change) => !isProse(change));
  const quotes = new Set(
    values.flatMap(({ quote, conditions = [] }) => (quote ? [quote, ...conditions] : [])),
  );
  const otherQuotes = [...quotes].filter((quote) => !description.includes(quote));
  const marks = marksIn(description, values);
  const bySource = groupBy(values, ({ source, passage }) => `${source?.url} ${passage}`);
  return (
    <>
      {description && (
        <p class="review-description" dir="auto" data-whole={marks.length > 0 || undefined}>
          <Marked text={description} ranges={marks} />
        </p>
      )}
      {otherQuotes.map((quote) => (
        <p key={quote} class="muted" dir="auto">
          <Marked text={quote} ranges={marksIn(quote, values)} />
        </p>
      ))}
      {[...bySource].map(([source, group]) => (
        <p key={source} class="review-values">
          {group.map((change) => (
            <span key={change.key}>
              <span class="muted">{change.label}</span> {show.after(change)}
            </span>
          ))}
          <Attribution {...group[0]} />
        </p>
      ))}
    </>
  );
}
