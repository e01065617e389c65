import { Check, Eye, ImagePlus, Strikethrough } from 'lucide-preact';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { formatValue } from '../../../fields/values';
import type { Run } from '../../../research/run';
import { Quotation } from '../../../ui/fields/quotation';
import { Badge, Dialog, IconButton, Select, type Tone } from '../../../ui/kit';
import { PictureDrop } from '../../../ui/photos/picture-drop';
import { Citation } from '../../../ui/report/citation';
import { PricePlot } from '../../../ui/report/price-plot';
import { useApp } from '../../../ui/use-app';
import { CONDITIONS } from '../condition';
import type { ListingDraft } from '../draft';
import type { MatchType, Tier } from '../pricing';
import { isCounted, tierLabel } from '../pricing';
import { percentDown } from '../scores';
import type { ComparableRow, Valuation } from '../valuation';
import { rangeOf } from '../valuation';
import { canRevise, comparePicture, markComparable } from './revise';

const TIER_TONES: Record<Tier, Tone> = {
  insufficient: 'danger',
  low: 'warning',
  recommended: 'accent',
  high: 'info',
};

const MATCH_NAMES: Record<MatchType, string> = {
  UPC_EXACT: 'Same barcode',
  ASIN_EXACT: 'Same ASIN',
  EBAY_ITEM_ID: 'Same eBay item',
  BRAND_MODEL_IMAGE: 'Brand, model and picture',
  IMAGE_SIMILARITY: 'Looks the same',
  BRAND_MODEL_KEYWORD: 'Brand and model',
  GENERIC_KEYWORD: 'Keywords only',
};

const USE_NOTES: Record<ComparableRow['use'], string> = {
  full: '',
  half: 'counts half',
  dropped: 'left out: too loose a match',
  wild: 'left out: far from the rest',
  foreign: 'left out: another currency',
  otherCondition: 'left out: another condition',
  doubted: 'left out until you count it',
  struck: 'struck out',
};

const CONDITION_OPTIONS = [{ value: '', label: 'Condition not stated' } as const, ...CONDITIONS];

const priceOf = ({ price, currency }: ComparableRow): string =>
  formatValue({ amount: price, currency });

function pictureNote({ confirmed, imageScore, picture, matchType }: ComparableRow): string {
  if (confirmed) return 'confirmed by you';
  if (imageScore !== undefined) return `picture ${percentDown(imageScore)} alike`;
  if (picture) return 'your picture is not compared yet';
  return matchType === 'BRAND_MODEL_KEYWORD' ? 'picture unchecked' : '';
}

interface ComparablesProps {
  run: Run;
  draft: ListingDraft;
}

function Comparable({ run, draft, row }: ComparablesProps & { row: ComparableRow }): VNode {
  const app = useApp();
  const [isPasting, setPasting] = useState(false);
  const { id, title, matchType, struck = false, confirmed = false, checked = false, doubt } = row;
  const isLoose = matchType.endsWith('KEYWORD');
  const notes = [
    `${MATCH_NAMES[matchType]} ${row.score.toFixed(2)}`,
    pictureNote(row),
    row.isUnread && 'no model read it',
    USE_NOTES[row.use],
  ];
  const shared = { small: true, disabled: !canRevise(run) };
  function compare([file]: File[]): void {
    setPasting(false);
    if (file) void comparePicture(app, run.id, draft, id, file);
  }
  return (
    <li data-use={row.use} data-match={matchType}>
      <div>
        <Quotation quotation={row} />
        <p class="fine-print">{notes.filter(Boolean).join(' · ')}</p>
        {doubt && !checked && <p class="listing-doubt">{doubt}</p>}
      </div>
      <p class="comparable-price">
        <span>{priceOf(row)}</span> <span class="fine-print">{row.isSold ? 'Sold' : 'Asking'}</span>
      </p>
      <div class="comparable-actions unprinted">
        <Select
          aria-label={`Condition of ${title}`}
          value={row.condition ?? ''}
          options={CONDITION_OPTIONS}
          disabled={shared.disabled}
          onChange={(conditionRead) => markComparable(app, run.id, draft, id, { conditionRead })}
        />
        {doubt && (
          <IconButton
            {...shared}
            icon={Check}
            label={`Count ${title}`}
            tooltip="I read its sentence, and this is its price"
            aria-pressed={checked}
            onClick={() => markComparable(app, run.id, draft, id, { checked: !checked })}
          />
        )}
        {isLoose && draft.dossier.item.photoIds.length > 0 && (
          <IconButton
            {...shared}
            icon={ImagePlus}
            label={`Compare a picture of ${title}`}
            tooltip="Paste its picture, to compare it with yours"
            onClick={() => setPasting(true)}
          />
        )}
        {(isLoose || confirmed) && (
          <IconButton
            {...shared}
            icon={Eye}
            label={`Confirm ${title}`}
            tooltip="I looked, and it is the same product"
            aria-pressed={confirmed}
            onClick={() => markComparable(app, run.id, draft, id, { confirmed: !confirmed })}
          />
        )}
        <IconButton
          {...shared}
          icon={Strikethrough}
          label={`Strike out ${title}`}
          tooltip={struck ? 'Count it again' : 'Strike out'}
          aria-pressed={struck}
          onClick={() => markComparable(app, run.id, draft, id, { struck: !struck })}
        />
      </div>
      {isPasting && (
        <Dialog title="Compare a picture" size="small" onClose={() => setPasting(false)}>
          <PictureDrop label="Choose a picture" focused onFiles={compare}>
            <p>
              Open <Citation source={row.source} />, copy its picture and paste it here. It goes to
              your provider with your own photos.
            </p>
          </PictureDrop>
        </Dialog>
      )}
    </li>
  );
}

/** Wild prices would squeeze the others into one dot, so only those that count are plotted. */
function Plot({ valuation }: { valuation: Valuation }): VNode | null {
  const { estimate, currency } = valuation;
  const rows = valuation.rows.filter(isCounted);
  if (rows.length < 2) return null;
  const format = (amount: number): string => formatValue({ amount, currency });
  const prices = rows.map((row) => ({
    amount: row.price,
    label: `${priceOf(row)} ${row.isSold ? 'sold' : 'asking'}: ${row.title}`,
    tone: row.use === 'full' ? ('accent' as const) : ('neutral' as const),
  }));
  const line = estimate ? { amount: estimate.amount, label: 'Estimate' } : undefined;
  return <PricePlot prices={prices} line={line} format={format} />;
}

export function Comparables({ run, draft }: ComparablesProps): VNode {
  const { valuation } = draft;
  const { estimate, currency, rows } = valuation;
  return (
    <div class="comparables">
      <div class="listing-heading" aria-live="polite">
        <h5>
          {estimate
            ? `Estimate ${formatValue({ amount: estimate.amount, currency })}`
            : 'No estimate'}{' '}
          <span class="muted">{rangeOf(valuation)}</span>
        </h5>
        <Badge tone={TIER_TONES[valuation.tier]}>{tierLabel(valuation)}</Badge>
      </div>
      <p class="muted">{valuation.reasoning}</p>
      <Plot valuation={valuation} />
      {rows.length > 0 && (
        <ul aria-label="Comparables">
          {rows.map((row) => (
            <Comparable key={row.id} run={run} draft={draft} row={row} />
          ))}
        </ul>
      )}
    </div>
  );
}
