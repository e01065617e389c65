import { BadgeCheck, Clock } from 'lucide-preact';
import { type ComponentChildren, Fragment, type VNode } from 'preact';
import { linkToPassage } from '../../evidence/passages';
import { isExpired, isQuote } from '../../evidence/quotes';
import type { Source } from '../../evidence/source';
import { shortDay, today } from '../../text/calendar';
import type { Quotation as Quoted } from '../../tree/node';
import { Badge, Marked } from '../kit';
import { Citation, SourceLink } from '../report/citation';
import './quotation.css';

/** A source whose link opens at a passage of its page. */
export function atPassage(source: Source, passage: string | undefined): Source {
  return passage ? { ...source, url: linkToPassage(source.url, passage) } : source;
}

interface ConfirmedProps {
  source: Source;
  passage: string;
  label?: string;
}

/** Says that the page itself has the figure, which is more than the provider's attribution. */
export function Confirmed({
  source,
  passage,
  label = 'Confirmed on the page',
}: ConfirmedProps): VNode {
  return (
    <SourceLink
      source={atPassage(source, passage)}
      class="confirmed"
      tooltip={`The page says “${passage}”. Only the figure was compared.`}
    >
      <BadgeCheck size={12} aria-hidden />
      {label}
    </SourceLink>
  );
}

/** Whose a value is, and how far that was checked. */
export function Attribution({ source, passage, quote, marked }: Partial<Quoted>): VNode | null {
  if (!source) return null;
  if (isQuote(source)) {
    return (
      <>
        <SourceLink
          source={source}
          at={{ quote, marked }}
          class="citation"
          tooltip="Show it in the quote"
        >
          <span class="truncate">{source.title}</span>
        </SourceLink>
        {isExpired(source, today()) && (
          <Badge tone="warning" icon={Clock}>
            Expired {shortDay(source.validUntil ?? '')}
          </Badge>
        )}
      </>
    );
  }
  return (
    <>
      <Citation source={atPassage(source, passage)} />
      {passage && <Confirmed source={source} passage={passage} />}
    </>
  );
}

interface QuotationProps {
  /** Field evidence and a previewed change both fit. */
  quotation: Partial<Quoted>;
  /** More for the line that names the source. */
  children?: ComponentChildren;
}

/** A value's sentence, whole and with the value's words marked, and then its source. */
export function Quotation({ quotation, children }: QuotationProps): VNode {
  const { quote, marked, conditions = [] } = quotation;
  return (
    <div class="provenance">
      {quote && (
        <q dir="auto">
          <Marked text={quote} ranges={marked ? [marked] : []} />
        </q>
      )}{' '}
      {conditions.map((text) => (
        <Fragment key={text}>
          <q dir="auto">{text}</q>{' '}
        </Fragment>
      ))}
      <span class="provenance-source">
        <Attribution {...quotation} />
        {children}
      </span>
    </div>
  );
}
