import type { App } from '../../app/app';
import type { PackedPlan, PackPart, SectionWriter } from '../../app/pack-part';
import { runAtOnce, runSliced, type Steps } from '../../common/steps';
import { type Choices, isTicked, partsOf, unpackParts, usualChoices } from './choices';
import { Citations } from './citations';
import { fileOf, type PackDocument, packDocumentOf, type WrittenPart } from './document';
import { packedPlanOf, sizeProblem } from './packed-plan';
import { BUDGET, writeBudget } from './parts/budget';
import { OUTLINE } from './parts/outline';
import { SOURCES, sourceList } from './parts/sources';
import { SUMMARY, summaryOf } from './parts/summary';
import { NOTHING_PRIVATE } from './shareable';

type Writers = ReadonlyMap<PackPart, SectionWriter>;

function* writeParts(plan: PackedPlan, writers: Writers): Steps<PackDocument> {
  const citations = new Citations(plan, writers.has(SOURCES));
  const written: WrittenPart[] = [];
  for (const [part, write] of writers) {
    written.push({ part, section: yield* write(plan, citations) });
    yield;
  }
  // These two draw on all the others.
  const sections = written.map(({ section }) => section);
  for (const one of written) {
    if (one.part === SUMMARY) one.section = summaryOf(sections);
    if (one.part === SOURCES) one.section = yield* sourceList(plan, citations.sources);
  }
  const filled = written.filter(({ section }) => section.body.length > 0);
  return yield* packDocumentOf(plan, filled);
}

/** Of the plan as it is at the call. It rejects once the signal aborts. */
export async function makePack(
  app: App,
  choices: Choices,
  signal: AbortSignal = new AbortController().signal,
): Promise<PackDocument> {
  const project = app.project.peek();
  project.flush();
  const problem = sizeProblem(project.tree);
  if (problem) throw new Error(problem);
  const plan = await runSliced(packedPlanOf(app, project.tree, choices));
  await runSliced(unpackParts(app));
  const parts = partsOf(app, project, choices);
  const writers = new Map<PackPart, SectionWriter>();
  for (const part of parts) {
    signal.throwIfAborted();
    if (!isTicked(part, plan, choices.ticks) || !part.hasContent(plan)) continue;
    writers.set(part, 'write' in part ? part.write : await part.gather(app, plan, signal));
  }
  if (writers.has(BUDGET) && writers.has(OUTLINE)) {
    writers.set(BUDGET, (_, cite) => writeBudget(plan, cite, true));
  }
  const made = await runSliced(writeParts(plan, writers));
  signal.throwIfAborted();
  return made;
}

/** Every row, with the summary, the sources and the open view's own part. It waits for nothing. */
export function wholePlanAtOnce(app: App): PackDocument {
  const project = app.project.peek();
  project.flush();
  const plan = runAtOnce(packedPlanOf(app, project.tree, NOTHING_PRIVATE));
  const wanted = [SUMMARY.id, app.layout.view.peek(), OUTLINE.id, SOURCES.id];
  const writers = new Map<PackPart, SectionWriter>();
  for (const part of partsOf(app, project, usualChoices(project))) {
    const isPrinted = 'write' in part && wanted.includes(part.id) && part.hasContent(plan);
    if (isPrinted) writers.set(part, part.write);
  }
  return runAtOnce(writeParts(plan, writers));
}

/** With the ticks that the dialog has before the user changes any. */
export async function exportPack(app: App): Promise<Blob> {
  return runSliced(fileOf(await makePack(app, usualChoices(app.project.peek()))));
}
