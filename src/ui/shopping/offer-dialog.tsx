import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { CONDITIONS, correctOffer, STOCKS } from '../../app/shopping/corrections';
import type { Run } from '../../research/run';
import type { Offer } from '../../workflows/shopping/detail';
import { Button, Field, FormDialog, Select, Switch, TextArea } from '../kit';
import { OfferSentences } from './offer-parts';

interface OfferDialogProps {
  run: Run;
  offer: Offer;
  onClose: () => void;
}

/** What the model read of one offer, under the sentences that it read. */
export function OfferDialog({ run, offer, onClose }: OfferDialogProps): VNode {
  const [stock, setStock] = useState(offer.stock);
  const [condition, setCondition] = useState(offer.condition ?? 'unknown');
  const [specLines, setSpecLines] = useState(offer.specs.join('\n'));
  const [isSuitable, setSuitable] = useState(!offer.isUnsuitable);

  function save(): void {
    const specs = specLines
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean);
    correctOffer(run.id, offer, { stock, condition, specs, isUnsuitable: !isSuitable });
    onClose();
  }

  function revert(): void {
    correctOffer(run.id, offer, null);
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
      <Field label="Stock">
        <Select autofocus value={stock} options={STOCKS} onChange={setStock} />
      </Field>
      <Field label="Condition">
        <Select value={condition} options={CONDITIONS} onChange={setCondition} />
      </Field>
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
