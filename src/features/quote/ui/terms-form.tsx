import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { isExpired } from '../../../evidence/quotes';
import type { Source } from '../../../evidence/source';
import { shortDay, today } from '../../../text/calendar';
import { Field, Notice, TextInput } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { correctQuote } from '../corrections';
import type { QuoteText } from '../quote-text';
import { readTerms, sourceOf, TERM_NAMES, type Terms, termsOf } from '../terms';
import './quote.css';

const LABELS: Terms = { vendor: 'Vendor', date: 'Date', validUntil: 'Valid until' };

const TEXT = { type: 'text' } as const;
const DAY = { type: 'date', max: '9999-12-31' } as const;

interface TermsFormProps {
  terms: Terms;
  /** Where each was read. */
  remarks?: Partial<Terms>;
  doubts?: readonly string[];
  onChange: (changed: Partial<Terms>) => void;
}

export function TermsForm({ terms, remarks, doubts = [], onChange }: TermsFormProps): VNode {
  const hasExpired = isExpired({ validUntil: terms.validUntil || undefined }, today());
  return (
    <>
      <div class="quote-terms">
        {TERM_NAMES.map((name) => {
          const take = ({
            currentTarget: { value },
          }: {
            currentTarget: HTMLInputElement;
          }): void => {
            if (value !== terms[name]) onChange({ [name]: value });
          };
          return (
            <Field
              key={name}
              label={LABELS[name]}
              hint={remarks && (remarks[name] ?? 'Not found in the text')}
            >
              <TextInput
                key={terms[name]}
                {...(name === 'vendor' ? TEXT : DAY)}
                defaultValue={terms[name]}
                onBlur={take}
                onKeyDown={(event) => event.key === 'Enter' && take(event)}
              />
            </Field>
          );
        })}
      </div>
      {doubts.length > 0 && <Notice tone="warning">{doubts.join(' ')}</Notice>}
      {!terms.validUntil && (
        <Notice tone="neutral">
          No last day is known. Without one, the prices go stale as research does.
        </Notice>
      )}
      {hasExpired && (
        <Notice tone="warning">
          This quote expired on {shortDay(terms.validUntil ?? '')}. Ask the vendor whether it still
          holds.
        </Notice>
      )}
    </>
  );
}

/** For a quote that values cite already, or are proposed from. */
export function SourceTerms({
  source,
  quote,
  onChange,
}: {
  source: Source;
  /** Its text, where that is at hand. */
  quote?: QuoteText;
  onChange?: (source: Source) => void;
}): VNode {
  const app = useApp();
  const terms = termsOf(source);
  const doubts = useMemo(
    () =>
      quote && readTerms(quote, terms, navigator.language, source.retrieved || undefined).doubts,
    [quote, source],
  );
  function correct(changed: Partial<Terms>): void {
    const corrected = sourceOf(source.url, { ...terms, ...changed }, source.retrieved);
    correctQuote(app, app.project.peek(), corrected);
    onChange?.(corrected);
  }
  return <TermsForm terms={terms} doubts={doubts} onChange={correct} />;
}
