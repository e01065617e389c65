// The project's table of exchange rates, as the user sees and fills it.
import { getOwn } from '../../common/records';
import { clip } from '../../common/text';
import { exchangeOf, rateProblem, withRate } from '../../estimate/rates';
import { fetchRates } from '../../providers/frankfurter';
import { evaluate } from '../../text/arithmetic';
import { today } from '../../text/calendar';
import { parseNumber } from '../../text/numbers';
import type { ExchangeRate, ProjectInfo } from '../../tree/node';
import { projectOf } from '../../tree/tree';
import type { App } from '../app';
import type { Project } from '../project/project';
import { changeInfo } from './terms';

export interface RateRow {
  readonly code: string;
  /** Of one unit, in the project's currency. */
  readonly price?: number;
  /** The rate that the price rests on. It may date from an earlier currency of the project. */
  readonly given?: ExchangeRate & { readonly of: string };
}

/** A row for each other currency that is in use or has a rate. */
export function rateRows(info: ProjectInfo, inUse: Iterable<string>): RateRow[] {
  const exchange = exchangeOf(info);
  const rates = Object.entries(info.rates ?? {}).map(([of, rate]) => ({ ...rate, of }));
  const codes = new Set([...inUse, ...rates.flatMap((rate) => [rate.of, rate.in])]);
  if (info.budget) codes.add(info.budget.currency);
  codes.delete(info.currency);
  // The exchange lists each currency after the one through which it was reached.
  const reached = [...exchange.keys()];
  const linkOf = (code: string): RateRow['given'] =>
    reached.flatMap((known) =>
      rates.filter((rate) => [rate.of, rate.in].sort().join() === [code, known].sort().join()),
    )[0];
  return [...codes]
    .sort()
    .map((code) => ({ code, price: exchange.get(code), given: linkOf(code) }));
}

const THOUSANDS_OR_DECIMALS = /^[1-9]\d{0,2},\d{3}$/;

/** A number, or a sum such as 1/150. '' removes the rate. Returns the reason when it is refused. */
export function typeRate(project: Project, code: string, typed: string): string | undefined {
  const text = typed.trim();
  if (text === '') {
    changeInfo(project, `Remove the rate for ${code}`, (info) => withRate(info, code, undefined));
    return undefined;
  }
  if (THOUSANDS_OR_DECIMALS.test(text)) {
    return `“${text}” could be ${text.replace(',', '.')} or ${text.replace(',', '')}. Write one of those.`;
  }
  const price = parseNumber(text) ?? evaluate(text, (numeral) => parseNumber(numeral));
  if (price === null) return `“${clip(text, 40)}” is not a number. Write one like 1.08.`;
  const problem = rateProblem(projectOf(project.tree), code, price);
  if (problem) return problem;
  const rate = { price, date: today() };
  changeInfo(project, `Set the rate for ${code}`, (info) => withRate(info, code, rate));
  return undefined;
}

/** One undo step for all that arrive. Resolves with the reason where some did not. */
export async function fetchRatesFor(
  app: App,
  codes: readonly string[],
  signal?: AbortSignal,
): Promise<string | undefined> {
  const project = app.project.peek();
  const asked = projectOf(project.tree);
  const baseUrl = app.settings.research.peek().baseUrls.frankfurter;
  const { rates, problem } = await fetchRates({ codes, currency: asked.currency, baseUrl, signal });
  if (signal?.aborted) return undefined;
  if (projectOf(project.tree).currency !== asked.currency) {
    return 'The project’s currency changed while the rates were on their way.';
  }
  changeInfo(project, 'Fetch rates', (before) => {
    let info = before;
    for (const [code, rate] of rates) {
      const wasTypedMeanwhile = getOwn(before.rates, code) !== getOwn(asked.rates, code);
      if (!wasTypedMeanwhile) info = withRate(info, code, rate);
    }
    return info;
  });
  return problem;
}
