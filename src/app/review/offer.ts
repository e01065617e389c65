import type { Choices, Proposal } from '../../merge/proposal';
import type { Run } from '../../research/run';
import type { App } from '../app';
import type { Message } from '../chat/message';

export type Review = NonNullable<Run['review']>;

/** A proposal in the thread, from a run or from the assistant, and what the user did with it. */
export interface Offer {
  /** The id of its run or message. */
  readonly id: string;
  readonly projectId: string;
  readonly proposal: Proposal;
  readonly review: Review;
}

const UNTOUCHED: Review = { choices: {} };

export function offerOfRun({ id, projectId, report, review = UNTOUCHED }: Run): Offer | null {
  const proposal = report?.proposal;
  return proposal?.suggestions.length ? { id, projectId, proposal, review } : null;
}

export function offerOfMessage(app: App, message: Message): Offer | null {
  if (message.kind === 'proposal') {
    const { id, projectId, proposal, review = UNTOUCHED } = message;
    return { id, projectId, proposal, review };
  }
  const run = message.kind === 'run' ? app.runs.byId.value.get(message.runId) : undefined;
  return run ? offerOfRun(run) : null;
}

/** As it is now. An offer that a button holds may be a moment old. */
export function reviewOf(app: App, { id, review }: Offer): Review {
  const run = app.runs.byId.peek().get(id);
  const message = app.chat.thread.peek().find((candidate) => candidate.id === id);
  return (message?.kind === 'proposal' ? message.review : run?.review) ?? review;
}

export function updateReview(app: App, id: string, change: (review: Review) => Review): void {
  app.runs.get(id)?.update((run) => ({ ...run, review: change(run.review ?? UNTOUCHED) }));
  const message = app.chat.thread.peek().find((candidate) => candidate.id === id);
  if (message?.kind !== 'proposal') return;
  app.chat.replace(message, { ...message, review: change(message.review ?? UNTOUCHED) });
}

/** Ticks, roles and settled matches are added to the earlier ones. */
export function withChoices(choices: Choices, changes: Choices): Choices {
  return {
    ...choices,
    ...changes,
    ticks: { ...choices.ticks, ...changes.ticks },
    roles: changes.roles ? { ...choices.roles, ...changes.roles } : choices.roles,
    sameAs: changes.sameAs ? { ...choices.sameAs, ...changes.sameAs } : choices.sameAs,
  };
}

export function choose(app: App, { id }: Offer, changes: Choices): void {
  updateReview(app, id, (review) => ({ ...review, choices: withChoices(review.choices, changes) }));
}

export function setDismissed(app: App, { id }: Offer, dismissed: boolean): void {
  updateReview(app, id, (review) => ({ ...review, dismissed }));
}

/** A workflow's latest run, while it is going or waits for the user. */
export function openRunOf(app: App, workflow: string | undefined): Run | undefined {
  const run = app.runs.ofProject.value.findLast((one) => one.workflow === workflow);
  if (run?.state !== 'finished') return run;
  return offerOfRun(run) && !run.review?.accepted && !run.review?.dismissed ? run : undefined;
}
