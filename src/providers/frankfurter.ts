// Exchange rates. Whole tables are asked for, so a request says nothing of the plan, and a cross
// rate is worked out from the figures as they were published.
import * as v from 'valibot';
import { parseJson } from '../common/records';
import type { Source } from '../evidence/source';
import { today } from '../text/calendar';
import type { ExchangeRate } from '../tree/node';

const HOME = 'https://api.frankfurter.dev';
const PATIENCE_MS = 15_000;
const KEPT_DIGITS = 6;

const positive = v.pipe(v.number(), v.finite(), v.gtValue(0));
const day = v.pipe(v.string(), v.isoDate());

const quoteSchema = v.object({ date: day, base: v.string(), quote: v.string(), rate: positive });
/** One `base` buys `rate` of `quote`. */
type Quote = v.InferOutput<typeof quoteSchema>;

const bankTableSchema = v.pipe(
  v.object({
    amount: positive,
    base: v.string(),
    date: day,
    rates: v.record(v.string(), positive),
  }),
  v.transform(({ amount, base, date, rates }) =>
    Object.entries(rates).map(([quote, rate]) => ({ date, base, quote, rate: rate / amount })),
  ),
);

interface Table {
  readonly path: string;
  readonly title: string;
  readonly schema: v.GenericSchema<unknown, Quote[]>;
}

/** The second is asked only for the currencies that the European Central Bank does not quote. */
const TABLES: readonly Table[] = [
  { path: '/v1/latest', title: 'Frankfurter (ECB)', schema: bankTableSchema },
  { path: '/v2/rates', title: 'Frankfurter', schema: v.array(quoteSchema) },
];

export interface RateRequest {
  readonly codes: readonly string[];
  /** The currency in which their prices are wanted. */
  readonly currency: string;
  /** '' for Frankfurter itself. */
  readonly baseUrl: string;
  readonly signal?: AbortSignal;
  readonly patienceMs?: number;
}

type Rate = Omit<ExchangeRate, 'in'>;

export interface FetchedRates {
  readonly rates: ReadonlyMap<string, Rate>;
  /** Why some are missing. */
  readonly problem?: string;
}

/** The table's quotes, or why there are none. */
async function quotesAt(
  url: string,
  table: Table,
  request: RateRequest,
): Promise<Quote[] | string> {
  const timeout = AbortSignal.timeout(request.patienceMs ?? PATIENCE_MS);
  const signal = request.signal ? AbortSignal.any([request.signal, timeout]) : timeout;
  try {
    const response = await fetch(url, {
      signal,
      credentials: 'omit',
      referrerPolicy: 'no-referrer',
    });
    if (!response.ok) return `Frankfurter answered with an error (${response.status}).`;
    const read = v.safeParse(table.schema, parseJson(await response.text()));
    return read.success ? read.output : 'Frankfurter’s answer was not a table of rates.';
  } catch {
    if (timeout.aborted) return 'Frankfurter took too long to answer.';
    const isOffline = globalThis.navigator?.onLine === false;
    return isOffline ? 'You are offline.' : 'Frankfurter could not be reached.';
  }
}

function quoteOf(quotes: readonly Quote[], code: string): Quote | undefined {
  const [first] = quotes;
  if (first?.base === code) return { ...first, quote: code, rate: 1 };
  return quotes.find(({ base, quote }) => quote === code && base === first?.base);
}

/** The price of one `code` in `currency`, dated as the older of the quotes that it rests on. */
function crossRate(quotes: readonly Quote[], code: string, currency: string): Rate | undefined {
  const [foreign, own] = [quoteOf(quotes, code), quoteOf(quotes, currency)];
  if (!foreign || !own) return undefined;
  const [date = own.date] = [foreign, own]
    .flatMap(({ base, quote, date }) => (base === quote ? [] : date))
    .sort();
  return { price: Number((own.rate / foreign.rate).toPrecision(KEPT_DIGITS)), date };
}

/** Never rejects. */
export async function fetchRates(request: RateRequest): Promise<FetchedRates> {
  const { codes, currency } = request;
  const home = request.baseUrl.trim().replace(/\/+$/, '') || HOME;
  const rates = new Map<string, Rate>();
  const missing = (): string[] => codes.filter((code) => !rates.has(code));
  const lack = (): string => `rate for ${missing().join(', ')} in ${currency}`;
  for (const table of TABLES) {
    const url = home + table.path;
    const quotes = await quotesAt(url, table, request);
    if (typeof quotes === 'string')
      return { rates, problem: `There is no new ${lack()}. ${quotes}` };
    const domain = new URL(url, globalThis.location?.href).hostname;
    const source: Source = { url, title: table.title, domain, retrieved: today() };
    for (const code of missing()) {
      const rate = crossRate(quotes, code, currency);
      if (rate) rates.set(code, { ...rate, source });
    }
    if (missing().length === 0) return { rates };
  }
  return { rates, problem: `Frankfurter has no ${lack()}.` };
}
