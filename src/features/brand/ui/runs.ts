import type { App } from '../../../app/app';
import { startWorkflow } from '../../../app/runs/start';
import { type Grade, gradeSource } from '../../../evidence/grades';
import type { Source } from '../../../evidence/source';
import type { SourcePolicy } from '../../../evidence/source-policy';
import type { Run } from '../../../research/run';
import { today } from '../../../text/calendar';
import { type Correction, corrected, questionOf } from '../subject';
import type { ModelChoice } from '../suite/suite';
import { brandWorkflow, isBrandRun, subjectOf } from '../workflow';
import { profileFor } from './settings';

export function brandOf(run: Run): string | undefined {
  return subjectOf(run)?.brand;
}

/** By the run's own list. A correction of the brand's site shows in earlier reports too. */
export function brandGradeOf(app: App, run: Run, source: Source): Grade {
  const policy = isBrandRun(run) ? run.input.policy : app.settings.sourcePolicy.value;
  const brand = brandOf(run);
  return gradeSource(source, policy, {
    brand,
    brandDomains: profileFor(app, brand ?? '').sites,
  });
}

/** A run's question, with the user's replies worked in. */
export function settledQuestionOf(run: Run | undefined): string {
  if (!run || !isBrandRun(run)) return '';
  const subject = subjectOf(run);
  return subject ? questionOf(subject) : run.input.question;
}

interface Choices {
  readonly policy: SourcePolicy;
  readonly model?: ModelChoice;
  /** The run whose question was offered. Left as it is, it is not read again. */
  readonly from?: Run;
}

/** The model and the list hold for this run only. */
export function startBrandResearch(app: App, text: string, { policy, model, from }: Choices): void {
  const subject = from && text === settledQuestionOf(from) ? subjectOf(from) : undefined;
  void startWorkflow(app, app.workflow(brandWorkflow.id), {
    text,
    options: model,
    extras: { policy, subject },
  });
}

/** Stops the run if it is going, and starts one like it. Returns what is wrong with the input. */
export function correctSubject(app: App, run: Run, typed: Correction): Partial<Correction> | null {
  const read = subjectOf(run);
  if (!read || !isBrandRun(run)) return null;
  const result = corrected(read, typed, today());
  if ('problems' in result) return result.problems;
  app.runs.get(run.id)?.cancel();
  const { provider, model } = run.options;
  const { policy, destination } = run.input;
  void startWorkflow(app, app.workflow(brandWorkflow.id), {
    text: questionOf(result.subject),
    destination,
    options: { provider, model },
    extras: { policy, subject: result.subject },
  });
  return null;
}
