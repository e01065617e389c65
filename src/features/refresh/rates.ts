// Exchange rates that were fetched are fetched again. That takes no search, and no key.

import * as v from 'valibot';
import { groupBy } from '../../common/records';
import { currenciesIn } from '../../estimate/rates';
import type { RateRenewal, Suggestion } from '../../merge/proposal';
import { fetchRates } from '../../providers/frankfurter';
import { nodesInScope } from '../../research/cells/cell';
import type { StepContext } from '../../research/context';
import type { Finding, Report } from '../../research/report';
import { researchSettingsSchema } from '../../research/settings';
import { uniqueSources } from '../../research/steps/findings';
import { hasStopped } from '../../research/steps/verdict';
import type { WorkflowRequest } from '../../research/workflow';
import { shortDay } from '../../text/calendar';
import type { NodeId } from '../../tree/node';
import { projectOf } from '../../tree/tree';

export interface DueRates {
  readonly rates: readonly Omit<RateRenewal, 'after'>[];
  /** The root, which holds them. */
  readonly target: NodeId;
  readonly baseUrl: string;
}

export interface RateResults {
  readonly renewals: readonly RateRenewal[];
  /** Why some are missing. */
  readonly problem?: string;
}

/** Those that the selected branches use, or else all of them. A typed rate is the user's. */
export function dueRates(request: WorkflowRequest): DueRates | undefined {
  const { tree, selection } = request;
  const project = projectOf(tree);
  const fetched = Object.entries(project.rates ?? {}).filter(([, { source }]) => source);
  if (fetched.length === 0) return undefined;
  const isWholePlan = selection.length === 0 || selection.includes(tree.rootId);
  const used = currenciesIn(isWholePlan ? [] : nodesInScope(request));
  used.delete(project.currency);
  const rates = fetched
    .filter(([code, rate]) => isWholePlan || used.has(code) || used.has(rate.in))
    .map(([code, before]) => ({ code, before }));
  const { baseUrls } = v.parse(researchSettingsSchema, request.settings('research') ?? {});
  const due = { rates, target: tree.rootId, baseUrl: baseUrls.frankfurter };
  return rates.length > 0 ? due : undefined;
}

/** Each in the currency that it was given in, which may be an earlier one of the project. */
export async function fetchAgain(step: StepContext, due: DueRates): Promise<RateResults> {
  const renewals: RateRenewal[] = [];
  let problem: string | undefined;
  for (const [currency, rates] of groupBy(due.rates, ({ before }) => before.in)) {
    const codes = rates.map(({ code }) => code);
    const found = await fetchRates({ codes, currency, baseUrl: due.baseUrl, signal: step.signal });
    problem ??=
      step.signal.aborted && found.problem ? 'Fetching rates was cancelled.' : found.problem;
    for (const { code, before } of rates) {
      const rate = found.rates.get(code);
      if (!rate) continue;
      // An older table is no news.
      const after = rate.date < before.date ? before : { ...rate, in: currency };
      renewals.push({ code, before, after });
    }
  }
  step.conclude({ status: problem ? 'failed' : 'completed', message: problem });
  return { renewals, problem };
}

export const hasMoved = ({ before, after }: RateRenewal): boolean => before.price !== after.price;

const changeOf = ({ code, before, after }: RateRenewal): string =>
  `Rate of ${code}: ${before.price} → ${after.price} ${after.in}`;

export function rateFinding(renewal: RateRenewal): Finding {
  const { date, source } = renewal.after;
  const detail = `Published for ${shortDay(date)}. The earlier rate was for ${shortDay(renewal.before.date)}.`;
  return { topic: changeOf(renewal), detail, sources: source ? [source] : [] };
}

export function rateSuggestion(rate: RateRenewal, target: NodeId): Suggestion {
  return {
    key: `rate/${rate.code}`,
    name: changeOf(rate),
    target,
    rate,
    confirms: !hasMoved(rate),
  };
}

/** The report of the searches, if there were any, with how the rates fared. */
export function withRates(
  searched: Report,
  { renewals, problem }: RateResults,
  hasSearched: boolean,
): Report {
  const sources = uniqueSources([
    ...searched.sources,
    ...renewals.flatMap(({ after }) => after.source ?? []),
  ]);
  const stopped = hasSearched && hasStopped(searched);
  const message = [stopped && searched.message, problem].filter(Boolean).join(' ');
  if (!message) return { ...searched, sources, status: 'complete', message: undefined };
  const hasSome = renewals.length > 0 || (hasSearched && searched.status !== 'failed');
  return { ...searched, sources, status: hasSome ? 'partial' : 'failed', message };
}
