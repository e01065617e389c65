import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Run } from '../../../research/run';
import { Button, Field, FormDialog, Select, Switch, TextArea } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import type { Offer } from '../detail';
import { CONDITIONS, STOCKS } from '../detail';
import { correctOffer } from './correct';
import { OfferSentences } from './offer-parts';
import { TypedField, useTypedCount, useTypedMoney } from './typed-field';

interface OfferDialogProps {
  run: Run;
  offer: Offer;
  onClose: () => void;
}

/** What the model read of one offer, under the sentences that it read. */
export function OfferDialog({ run, offer, onClose }: OfferDialogProps): VNode {
  const app = useApp();
  const typedPrice = useTypedMoney(
    offer.priceChange === 'ruled out' ? null : offer.price,
    offer.price.currency,
  );
  const typedDelivery = useTypedMoney(
    offer.delivery?.amount ? offer.delivery : null,
    offer.price.currency,
  );
  const typedPack = useTypedCount(offer.pack);
  const [stock, setStock] = useState(offer.stock);
  const [condition, setCondition] = useState(offer.condition ?? 'unknown');
  const [specLines, setSpecLines] = useState(offer.specs.join('\n'));
  const [isSuitable, setSuitable] = useState(!offer.isUnsuitable);

  function save(): void {
    const [price, charge, pack] = [typedPrice.read(), typedDelivery.read(), typedPack.read()];
    if (price === undefined || charge === undefined || pack === undefined) return;
    const { currency } = price ?? offer.price;
    if (charge && charge.currency !== currency) {
      typedDelivery.setProblem(`Enter it in ${currency}, as the price is.`);
      return;
    }
    const specs = specLines
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    correctOffer(app, run.id, offer, {
      ...(typedPrice.isChanged && { price }),
      ...(typedDelivery.isChanged && { delivery: charge ?? { amount: 0, currency } }),
      ...(typedPack.isChanged && { pack }),
      stock,
      condition,
      specs,
      isUnsuitable: !isSuitable,
    });
    onClose();
  }

  function revert(): void {
    correctOffer(app, run.id, offer, null);
    onClose();
  }

  return (
    <FormDialog
      title={`${offer.name} at ${offer.vendor}`}
      size="small"
      submitLabel="Save"
      onSubmit={save}
      onClose={onClose}
      otherAction={offer.isCorrected && <Button onClick={revert}>Back to what was read</Button>}
    >
      <OfferSentences offer={offer} />
      <TypedField
        autofocus
        label="Price"
        hint="A price that you type has no source. Empty rules the price out."
        typed={typedPrice}
      />
      <div class="offer-fields">
        <TypedField label="Delivery charge" typed={typedDelivery} />
        <TypedField label="Items in the pack" typed={typedPack} />
        <Field label="Stock">
          <Select value={stock} options={STOCKS} onChange={setStock} />
        </Field>
        <Field label="Condition">
          <Select value={condition} options={CONDITIONS} onChange={setCondition} />
        </Field>
      </div>
      <Field label="Specs" hint="One a line. Offers whose figures differ get a row each.">
        <TextArea value={specLines} onInput={(event) => setSpecLines(event.currentTarget.value)} />
      </Field>
      <Switch
        label="It is what I asked for"
        hint="Otherwise it is never recommended."
        checked={isSuitable}
        onChange={setSuitable}
      />
    </FormDialog>
  );
}
