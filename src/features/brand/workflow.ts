import * as v from 'valibot';
import { clip, counted, grouped, oneLine } from '../../common/text';
import {
  blockedDomainsOf,
  DEFAULT_POLICY,
  exceptionsOf,
  SourcePolicy,
} from '../../evidence/source-policy';
import type { RunContext } from '../../research/context';
import type { Report } from '../../research/report';
import type { Problem, Run } from '../../research/run';
import { NOTHING_FOUND, overallVerdict, type Verdict } from '../../research/steps/verdict';
import type { Workflow } from '../../research/workflow';
import type { NodeId } from '../../tree/node';
import { LONGEST_QUESTION } from './dialogue';
import { distinct, evidenceOf, type Progress } from './evidence';
import { type Hypothesis, proposeHypotheses, SECTIONS } from './hypotheses';
import { type Asked, settleSubject } from './interview';
import { membersOf } from './metrics';
import { type BrandDetail, reportOf } from './report';
import { brandSettingsSchema, profileOf } from './settings';
import type { Subject } from './subject';
import { summarise } from './summary';
import { type Validation, validate } from './validate';

interface BrandInput extends Asked {
  /** As it was when the run began, or as it was overridden for this run. */
  readonly policy: SourcePolicy;
  readonly destination: NodeId | null;
  /** As an earlier run settled it or the user corrected it, so that it is not read again. */
  readonly subject?: Subject;
}

type BrandRun = Run<BrandInput, BrandDetail>;

const LONGEST_TITLE = 120;

function stoppedBy({ kind, message }: Problem): Verdict {
  return { status: kind === 'cancelled' ? 'partial' : 'failed', message };
}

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
  return { hypotheses: [], stop: stoppedBy(problem) };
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
    start.hypotheses.map(async (hypothesis, at) => {
      const { id, topic, section, metric } = hypothesis;
      const about = metric === start.subject.metric ? '' : ` (${metric})`;
      const title = `Hypothesis ${at + 1}${about}: ${topic}`;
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
  const unjudged = validations.flatMap(({ problem }) => problem ?? []);
  if (unjudged[0] && !cancelled) {
    const lead = `Not judged: ${counted(unjudged.length, 'hypothesis', 'hypotheses')}.`;
    const note = `${lead} ${unjudged[0].message} Retry repeats the judging, not the search.`;
    return { ...verdict, message: [verdict.message, note].filter(Boolean).join(' ') };
  }
  const foundNothing = verdict.status === 'complete' && !validations.some(({ support }) => support);
  return foundNothing ? NOTHING_FOUND : verdict;
}

async function research(input: BrandInput, context: RunContext): Promise<Report<BrandDetail>> {
  const { question, settings, policy, today, destination } = input;
  const settled = input.subject ? { subject: input.subject } : await settleSubject(input, context);
  if ('problem' in settled) {
    return { summary: '', sections: [], sources: [], ...stoppedBy(settled.problem) };
  }
  const { subject } = settled;
  const start: Progress = {
    subject,
    policy,
    today,
    destination,
    hypotheses: [],
    sites: profileOf(settings, subject.brand)?.sites ?? [],
    leastConfidence: settings.leastConfidence,
    validations: [],
  };
  // A misread question can then be corrected before any search is paid for.
  context.publish({ ...reportOf(start), status: 'partial' });
  const { hypotheses, stop } = await planFor(subject, question, context);
  if (stop) return { ...reportOf(start, []), ...stop };

  const progress = await validateAll({ ...start, hypotheses }, context);
  const summary = await summarise(context, subject, distinct(evidenceOf(progress)));
  return { ...reportOf(progress, summary), ...verdictFor(progress, context.cancelled) };
}

export const brandWorkflow: Workflow<BrandInput, BrandDetail> = {
  id: 'brand_research',

  /** `extras.policy` overrides the source list for this run, and `extras.subject` the reading. */
  prepare({ text, today, destination, settings: section, extras, followsUp }) {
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
    const subject = (extras?.subject as Subject | undefined) ?? (followsUp && subjectOf(followsUp));
    return {
      title: clip(question, LONGEST_TITLE) || 'Brand research',
      input: { question, today, settings, policy, destination, ...(subject && { subject }) },
      options: {
        blockedDomains: blockedDomainsOf(policy, { defaultBlocks: true }),
        allowedDomains: exceptionsOf(policy),
      },
    };
  },

  more: ({ question }) => ({ text: question }),

  run: research,
};

export function isBrandRun(run: Run): run is BrandRun {
  return run.workflow === brandWorkflow.id;
}

export function subjectOf(run: Run): Subject | undefined {
  return isBrandRun(run) ? run.report?.detail?.subject : undefined;
}
