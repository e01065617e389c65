import { type Grade, gradeSource } from '../../evidence/grades';
import type { Source } from '../../evidence/source';
import type { SourcePolicy } from '../../evidence/source-policy';
import type { Run } from '../../research/run';
import { questionOf } from '../../workflows/brand/subject';
import { brandWorkflow, isBrandRun } from '../../workflows/brand/workflow';
import type { ModelChoice } from '../../workflows/evaluation/suite';
import { sourcePolicy } from '../runs/sources';
import { startWorkflow } from '../runs/start';
import { profileFor } from './settings';

export function brandOf(run: Run): string | undefined {
  return isBrandRun(run) ? run.report?.detail?.subject.brand : undefined;
}

/** By the run's own list. A correction of the brand's site shows in earlier reports too. */
export function brandGradeOf(run: Run, source: Source): Grade {
  const policy = isBrandRun(run) ? run.input.policy : sourcePolicy.value;
  const brand = brandOf(run);
  return gradeSource(source, policy, {
    brand,
    brandDomains: profileFor(brand ?? '').sites,
  });
}

/** A run's question, with the user's replies worked in. */
export function settledQuestionOf(run: Run | undefined): string {
  if (!run || !isBrandRun(run)) return '';
  const subject = run.report?.detail?.subject;
  return subject ? questionOf(subject) : run.input.question;
}

/** The model and the list hold for this run only. */
export function startBrandResearch(text: string, policy: SourcePolicy, model?: ModelChoice): void {
  void startWorkflow(brandWorkflow.id, { text, options: model, extras: { policy } });
}
