import * as v from 'valibot';
import { clip, grouped, oneLine } from '../../common/text';
import {
  blockedDomainsOf,
  DEFAULT_POLICY,
  exceptionsOf,
  SourcePolicy,
} from '../../evidence/source-policy';
import type { RunContext } from '../../research/context';
import type { Report } from '../../research/report';
import type { Run } from '../../research/run';
import type { NodeId } from '../../tree/node';
import { NOTHING_FOUND, overallVerdict, type Verdict } from '../shared/verdict';
import type { Workflow } from '../workflow';
import { type Hypothesis, proposeHypotheses, SECTIONS } from './hypotheses';
import { membersOf } from './metrics';
import { type BrandDetail, type Progress, reportOf, shownOf } from './report';
import { brandSettingsSchema, profileOf } from './settings';
import { type Asked, LONGEST_QUESTION, type Subject, settleSubject } from './subject';
import { summarise } from './summary';
import { type Validation, validate } from './validate';

interface BrandInput extends Asked {
  /** As it was when the run began, or as it was overridden for this run. */
  readonly policy: SourcePolicy;
  readonly destination: NodeId | null;
}

type BrandRun = Run<BrandInput, BrandDetail>;

const LONGEST_TITLE = 120;

/** Each metric of a group gets hypotheses, and so searches, of its own. */
async function planFor(
  subject: Subject,
  question: string,
  context: RunContext,
): Promise<{ hypotheses: Hypothesis[]; stop?: Verdict }> {
  const plans = await Promise.all(
    membersOf(subject.metric).map((metric, at) =>
      context.step({ id: `hypotheses-${at + 1}`, title: `Hypotheses for ${metric}` }, (step) =>
        proposeHypotheses(step, subject, metric, question),
      ),
    ),
  );
  const problem = plans.find((plan) => plan.problem)?.problem;
  if (!problem) return { hypotheses: plans.flatMap(({ hypotheses }) => hypotheses) };
  const status = problem.kind === 'cancelled' ? 'partial' : 'failed';
  return { hypotheses: [], stop: { status, message: problem.message } };
}

/** Checks them side by side, and shows each finding as soon as it has been checked. */
async function validateAll(start: Progress, context: RunContext): Promise<Progress> {
  const done = new Map<Hypothesis, Validation>();
  const soFar = (): Progress => ({
    ...start,
    validations: start.hypotheses.flatMap((hypothesis) => done.get(hypothesis) ?? []),
  });
  const publish = (): void => context.publish({ ...reportOf(soFar()), status: 'partial' });
  publish();
  await Promise.all(
    start.hypotheses.map(async (hypothesis) => {
      const { id, topic, section, metric } = hypothesis;
      const title = metric === start.subject.metric ? topic : `${metric}: ${topic}`;
      const plan = { id, title, group: SECTIONS[section] };
      done.set(hypothesis, await context.step(plan, (step) => validate(step, hypothesis, start)));
      publish();
    }),
  );
  return soFar();
}

function verdictFor({ validations }: Progress, cancelled: boolean): Verdict {
  const verdict = overallVerdict(
    validations.map((one) => one.verdict),
    cancelled,
  );
  const foundNothing = verdict.status === 'complete' && !validations.some(({ support }) => support);
  return foundNothing ? NOTHING_FOUND : verdict;
}

async function research(input: BrandInput, context: RunContext): Promise<Report<BrandDetail>> {
  const { question, settings, policy, today, destination } = input;
  const subject = settleSubject(input, context);
  const { hypotheses, stop } = await planFor(subject, question, context);
  const start = {
    subject,
    policy,
    today,
    destination,
    hypotheses,
    sites: profileOf(settings, subject.brand)?.sites ?? [],
    leastConfidence: settings.leastConfidence,
    validations: [],
  };
  if (stop) return { ...reportOf(start, []), ...stop };

  const progress = await validateAll(start, context);
  const verdict = verdictFor(progress, context.cancelled);
  const evidence = [...new Set(shownOf(progress).map(({ text }) => text))];
  const plan = { id: 'summary', title: 'Executive summary', group: 'Report' };
  const written =
    evidence.length > 2 && !context.cancelled
      ? await context.step(plan, (step) => summarise(step, subject, evidence))
      : [];
  return { ...reportOf(progress, written), ...verdict };
}

export const brandWorkflow: Workflow<BrandInput, BrandDetail> = {
  id: 'brand_research',
  title: 'Brand research',
  description: 'Finds cited facts around a change in a brand metric, from graded sources.',
  argument: 'question',
  long: true,

  /** `extras.policy` overrides the source list for this run. */
  prepare({ text, today, destination, settings: section, extras }) {
    const question = oneLine(text);
    if (question.length > LONGEST_QUESTION) {
      const most = grouped(LONGEST_QUESTION);
      return { refusal: `A brand question can be ${most} characters at most.` };
    }
    const settings = v.parse(brandSettingsSchema, { ...(section('brand') as object) });
    const policy = v.parse(
      v.fallback(SourcePolicy, DEFAULT_POLICY),
      extras?.policy ?? section('sourcePolicy'),
    );
    return {
      title: clip(question, LONGEST_TITLE) || 'Brand research',
      input: { question, today, settings, policy, destination },
      options: {
        blockedDomains: blockedDomainsOf(policy, { defaultBlocks: true }),
        allowedDomains: exceptionsOf(policy),
      },
    };
  },

  more: ({ question, policy }) => ({ text: question, extras: { policy } }),

  run: research,
};

export function isBrandRun(run: Run): run is BrandRun {
  return run.workflow === brandWorkflow.id;
}
