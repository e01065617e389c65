import { Pencil } from 'lucide-preact';
import type { VNode } from 'preact';
import { formatMoney } from '../../../fields/money';
import type { Run } from '../../../research/run';
import { Quotation } from '../../../ui/fields/quotation';
import { Badge, Button } from '../../../ui/kit';
import { Doubt } from '../../../ui/report/report-body';
import { useApp } from '../../../ui/use-app';
import type { Offer } from '../detail';
import { doubtOf, featuresOf, marksOf } from '../products';
import { sentencesOf } from '../proposal';
import type { Quoted } from '../quoted';
import { canCorrect, correctOffer } from './correct';

interface RunOffer {
  run: Run;
  offer: Offer;
}

/** As our parser read it, so that a misreading shows beside the marked words. */
export function OfferPrice({ offer }: { offer: Offer }): VNode {
  const { price, delivery, budget, priceChange } = offer;
  if (priceChange === 'ruled out') return <span class="muted">no price</span>;
  const asides = [
    priceChange === 'typed' && '(typed by you)',
    delivery && delivery.amount > 0 && `+ ${formatMoney(delivery)} delivery`,
  ].filter(Boolean);
  return (
    <>
      <strong class={budget === 'over' ? 'over-budget' : undefined}>{formatMoney(price)}</strong>
      {asides.length > 0 && <span class="offer-aside muted"> {asides.join(' ')}</span>}
    </>
  );
}

/** With the words that it was read from, unless they are the same. */
export function OfferStock({ offer: { stock, stockEvidence } }: { offer: Offer }): VNode {
  const { quote = '', marked } = stockEvidence ?? {};
  const words = quote.slice(marked?.start, marked?.end);
  const differs = words !== '' && words.toLowerCase() !== stock;
  return (
    <>
      {stock}
      {differs && <bdi class="offer-aside muted"> (“{words}”)</bdi>}
    </>
  );
}

export function QuotedSentence({ text, sources, confirmed, about }: Quoted): VNode {
  const source = sources.find(({ url }) => url === confirmed?.url) ?? sources[0];
  return (
    <Quotation quotation={{ quote: text, source, passage: confirmed?.passage }}>
      {about && <bdi>on {about}</bdi>}
    </Quotation>
  );
}

/** Whole and in the answer's order, with the words of the price and of the stock marked. */
export function OfferSentences({ offer }: { offer: Offer }): VNode {
  const { evidence, stockEvidence } = offer;
  return (
    <div class="offer-sentences">
      {sentencesOf(offer).map((sentence, index) => {
        const quotation = [evidence, stockEvidence].find((one) => one?.quote === sentence.text);
        return quotation ? (
          <Quotation key={index} quotation={quotation} />
        ) : (
          <QuotedSentence key={index} {...sentence} about={undefined} />
        );
      })}
      {stockEvidence && !stockEvidence.source && (
        <Quotation quotation={stockEvidence}>
          <Badge>No source</Badge>
        </Quotation>
      )}
    </div>
  );
}

/** What it was read to be, and what speaks against it. */
function OfferMarks({ offer }: { offer: Offer }): VNode {
  return (
    <>
      {marksOf(offer).map((mark) => (
        <Badge key={mark} tone="danger">
          {mark}
        </Badge>
      ))}
      {offer.budget === 'other currency' && (
        <Badge tooltip="It cannot be compared with the budget.">Other currency</Badge>
      )}
      {offer.isCorrected && <Badge tone="info">Checked by you</Badge>}
      {featuresOf(offer).length > 0 && (
        <bdi class="fine-print">
          {offer.isCorrected ? 'Specs' : 'Read as'}: {featuresOf(offer).join(' · ')}
        </bdi>
      )}
    </>
  );
}

function OfferDoubt({ run, offer }: RunOffer): VNode | null {
  const app = useApp();
  const doubt = doubtOf(offer);
  if (!doubt) return null;
  return (
    <div class="button-row">
      <Doubt>{doubt}</Doubt>
      {canCorrect(run) && offer.priceChange !== 'ruled out' && (
        <Button
          small
          aria-label={`It is right: ${offer.name} at ${offer.vendor}`}
          onClick={() => correctOffer(app, run.id, offer, { isChecked: true })}
        >
          It is right
        </Button>
      )}
    </div>
  );
}

interface Correctable extends RunOffer {
  onCorrect: (offer: Offer) => void;
}

function CorrectButton({ run, offer, onCorrect }: Correctable): VNode | null {
  if (!canCorrect(run)) return null;
  const label = `Correct ${offer.name} at ${offer.vendor}`;
  return (
    <Button small variant="ghost" icon={Pencil} aria-label={label} onClick={() => onCorrect(offer)}>
      Correct
    </Button>
  );
}

/** What stands under an offer: its sentences, its doubts, and the way to correct it. */
export function OfferBasis({ run, offer, onCorrect }: Correctable): VNode {
  return (
    <>
      <OfferSentences offer={offer} />
      <OfferDoubt run={run} offer={offer} />
      <p class="button-row">
        <OfferMarks offer={offer} />
        <CorrectButton run={run} offer={offer} onCorrect={onCorrect} />
      </p>
    </>
  );
}
