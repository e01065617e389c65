import { RefreshCw, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { fetchRatesFor, type RateRow, rateRows, typeRate } from '../../app/budget/rates';
import type { Project } from '../../app/project/project';
import { currencyChoices } from '../../app/workspace/choices';
import { currenciesIn } from '../../estimate/rates';
import { isWebUrl } from '../../evidence/links';
import { shortDay } from '../../text/calendar';
import { projectOf } from '../../tree/tree';
import { Button, IconButton, Notice, Select, TextInput } from '../kit';
import { useApp } from '../use-app';
import { useSetting } from './use-setting';

const formatRate = (price: number, digits: number = 10): string =>
  price.toLocaleString('en', { maximumSignificantDigits: digits, useGrouping: false });

interface RateTableProps {
  project: Project;
  /** The currency whose box has the focus at first. */
  wanted?: string;
}

export function RateTable({ project, wanted }: RateTableProps): VNode {
  const app = useApp();
  const info = projectOf(project.liveTree);
  const inUse = useMemo(() => currenciesIn(project.tree.nodes()), []);
  const [added, setAdded] = useState<string[]>([]);
  const [isFetching, setFetching] = useState(false);
  const [problem, setProblem] = useState<string>();
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);
  const choices = useMemo(() => currencyChoices(info.currency), [info.currency]);

  const rows = rateRows(info, [...inUse, ...added]);
  const listed = [info.currency, ...rows.map(({ code }) => code)];
  // A typed rate may be one that was agreed, so only its own button replaces it.
  const open = rows.filter(({ given }) => !given || given.source).map(({ code }) => code);

  async function fetchFor(codes: readonly string[]): Promise<void> {
    if (isFetching) return;
    setFetching(true);
    setProblem(undefined);
    setProblem(await fetchRatesFor(app, codes, closing.signal));
    setFetching(false);
  }

  return (
    <>
      {rows.length === 0 && <p class="field-hint">Every amount is in {info.currency}.</p>}
      {rows.map((row) => (
        <Rate
          key={row.code}
          {...row}
          project={project}
          isWanted={row.code === (added.at(-1) ?? wanted)}
          onFetch={() => fetchFor([row.code])}
        />
      ))}
      <div class="rate-actions">
        <Select
          aria-label="Add a currency"
          value=""
          options={[
            { value: '', label: 'Add a currency…' },
            ...choices.filter(({ value }) => !listed.includes(value)),
          ]}
          onChange={(code) => setAdded([...added, code])}
        />
        {(open.length > 0 || isFetching) && (
          <Button icon={RefreshCw} aria-busy={isFetching} onClick={() => fetchFor(open)}>
            {isFetching ? 'Fetching…' : 'Fetch from Frankfurter'}
          </Button>
        )}
      </div>
      {problem && (
        <Notice tone="warning" role="alert">
          {problem} Try again, or type the rate.
        </Notice>
      )}
    </>
  );
}

interface RateProps extends RateRow {
  project: Project;
  isWanted: boolean;
  onFetch: () => void;
}

function Rate({ project, isWanted, onFetch, ...row }: RateProps): VNode {
  const { code, price } = row;
  const { currency } = projectOf(project.tree);
  const saved = price === undefined ? '' : formatRate(price);
  const { box, problem, reset } = useSetting(saved, (text) => typeRate(project, code, text));
  const label = useRef<HTMLLabelElement>(null);
  useEffect(() => {
    if (isWanted) label.current?.control?.focus();
  }, []);

  function remove(): void {
    reset();
    typeRate(project, code, '');
  }

  function fetchAnew(): void {
    reset();
    onFetch();
  }

  return (
    <div class="rate">
      {/* biome-ignore lint/a11y/noLabelWithoutControl: TextInput is the control */}
      <label ref={label}>
        <span>1 {code} =</span>
        <TextInput
          {...box}
          inputMode="decimal"
          placeholder="No rate"
          aria-label={`1 ${code} in ${currency}`}
        />
        <span>{currency}</span>
      </label>
      <Origin {...row} currency={currency} />
      <span class="rate-buttons">
        <IconButton
          small
          icon={RefreshCw}
          label={`Fetch the rate for ${code}`}
          onClick={fetchAnew}
        />
        <IconButton
          small
          icon={X}
          label={`Remove the rate for ${code}`}
          disabled={price === undefined}
          onClick={remove}
        />
      </span>
      {problem && (
        <p class="field-error" role="alert">
          {problem}
        </p>
      )}
    </div>
  );
}

/** The rate the other way round shows at a glance whether it was typed the right way. */
function Origin({ code, price, given, currency }: RateRow & { currency: string }): VNode {
  if (price === undefined || !given) {
    return <p class="rate-origin rate-missing">{code} is not counted without a rate.</p>;
  }
  const { source, date } = given;
  const isDirect = given.of === code && given.in === currency;
  return (
    <p class="rate-origin">
      <span>
        {isDirect
          ? `1 ${currency} = ${formatRate(1 / price, 5)} ${code}`
          : `From 1 ${given.of} = ${formatRate(given.price)} ${given.in}`}
      </span>{' '}
      <span>
        {source && isWebUrl(source.url) ? (
          <a href={source.url} target="_blank" rel="noopener noreferrer">
            {source.title || source.domain}
          </a>
        ) : (
          'Typed'
        )}
        {date && `, ${shortDay(date)}`}
      </span>
    </p>
  );
}
