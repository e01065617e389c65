import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { QuotePlace } from '../../../app/fields/show-quote';
import { Button, Marked } from '../../../ui/kit';
import { choicesIn } from '../figures';
import type { Place } from '../line';
import { type Passage, placeIn } from '../passages';
import type { QuoteText } from '../quote-text';

const MOST_PASSAGES = 150;
const CHARACTERS_AT_ONCE = 10_000;

interface PageProps {
  quote: QuoteText;
  /** The sentence to mark. */
  at: QuotePlace;
  /** With it, each figure is a button. */
  onPick?: (place: Place, isTime: boolean) => void;
  onStep: (by: 1 | -1) => void;
}

interface PassageProps {
  quote: QuoteText;
  passage: Passage;
}

function Figures({
  quote,
  passage,
  onPick,
}: PassageProps & Required<Pick<PageProps, 'onPick'>>): VNode {
  const choices = useMemo(
    () =>
      choicesIn(quote, passage).map((choice) => ({
        choice,
        place: placeIn(quote.text, passage, choice),
      })),
    [passage],
  );
  let shown = passage.start;
  const parts = choices.flatMap(({ choice, place }): ComponentChildren[] => {
    const before = quote.text.slice(shown, place.start);
    shown = place.end;
    return [
      before,
      <button
        key={place.start}
        type="button"
        class="quote-figure"
        tabIndex={-1}
        onClick={() => onPick({ ...choice, passage }, choice.isTime)}
      >
        {quote.text.slice(place.start, place.end)}
      </button>,
    ];
  });
  return <>{[...parts, quote.text.slice(shown, passage.end)]}</>;
}

function Sentence({ quote, passage, marked }: PassageProps & Pick<QuotePlace, 'marked'>): VNode {
  const element = useRef<HTMLSpanElement>(null);
  useEffect(
    () =>
      (element.current?.querySelector('mark') ?? element.current)?.scrollIntoView({
        block: 'center',
        inline: 'nearest',
      }),
    [],
  );
  const place = marked && placeIn(quote.text, passage, marked);
  const ranges = place
    ? [{ start: place.start - passage.start, end: place.end - passage.start }]
    : [];
  return (
    <span ref={element} class="quote-sentence">
      <Marked text={quote.text.slice(passage.start, passage.end)} ranges={ranges} />
    </span>
  );
}

/** The document as it was given. A long one is drawn a stretch at a time. */
export function Page({ quote, at, onPick, onStep }: PageProps): VNode {
  const { passages, text } = quote;
  const atOnce = Math.min(
    MOST_PASSAGES,
    Math.ceil((passages.length * CHARACTERS_AT_ONCE) / text.length),
  );
  const target = passages.find((passage) => passage.text === at.quote);
  const [from, setFrom] = useState(
    Math.max(0, passages.length > atOnce ? (target?.number ?? 0) - Math.ceil(atOnce / 2) : 0),
  );
  const element = useRef<HTMLElement>(null);
  const isPicking = onPick !== undefined;
  useEffect(() => {
    if (isPicking) element.current?.focus();
  }, [isPicking]);
  const to = from + atOnce;

  function onKeyDown(event: KeyboardEvent): void {
    const arrow = /^Arrow(\w+)$/.exec(event.key)?.[1];
    if (!isPicking || !arrow) return;
    event.preventDefault();
    const by = arrow === 'Down' || arrow === 'Right' ? 1 : -1;
    if (arrow === 'Down' || arrow === 'Up') {
      onStep(by);
      return;
    }
    const figures = [...(element.current?.querySelectorAll<HTMLElement>('.quote-figure') ?? [])];
    figures[Math.max(0, figures.indexOf(document.activeElement as HTMLElement) + by)]?.focus();
  }

  function draw(passage: Passage): ComponentChildren {
    if (onPick)
      return <Figures key={passage.number} quote={quote} passage={passage} onPick={onPick} />;
    if (passage !== target) return text.slice(passage.start, passage.end);
    return <Sentence key={passage.number} quote={quote} passage={passage} marked={at.marked} />;
  }

  return (
    <section
      ref={element}
      class="quote-page"
      aria-label="The quote"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and the arrow keys reach its figures
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {from > 0 && (
        <Button small onClick={() => setFrom(Math.max(0, from - atOnce))}>
          Earlier lines
        </Button>
      )}
      <pre key={from} dir="auto">
        {passages
          .slice(from, to)
          .map((passage) => [
            text.slice(passages[passage.number - 2]?.end ?? 0, passage.start),
            draw(passage),
          ])}
      </pre>
      {to < passages.length && (
        <Button
          small
          onClick={() => {
            setFrom(to);
            element.current?.scrollTo(0, 0);
          }}
        >
          Later lines
        </Button>
      )}
    </section>
  );
}
