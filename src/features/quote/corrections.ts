// A quote is one source, so a correction of its terms reaches every value that cites it.
import type { App } from '../../app/app';
import type { Project } from '../../app/project/project';
import type { Source } from '../../evidence/source';
import type { Run } from '../../research/run';
import { type Citing, sourcesCitedBy } from '../../tree/documents';
import type { NodeContent } from '../../tree/node';
import { VENDOR_KEY } from '../../tree/patterns';
import type { Tree } from '../../tree/tree';
import { termsOf } from './terms';
import type { QuoteInput } from './workflow';

type Restated = Citing & Partial<Pick<NodeContent, 'fields'>>;

function restated({ sources = [], evidence, fields }: Restated, source: Source): Restated {
  const now = (cited: Source): Source => (cited.url === source.url ? source : cited);
  const values = Object.entries(evidence ?? {}).map(([key, one]) => [
    key,
    { ...one, source: now(one.source) },
  ]);
  const before = sources.find(({ url }) => url === source.url);
  const { vendor } = termsOf(source);
  const namesVendor = before && vendor && fields?.[VENDOR_KEY] === termsOf(before).vendor;
  return {
    sources: sources.map(now),
    ...(evidence && { evidence: Object.fromEntries(values) }),
    ...(namesVendor && { fields: { ...fields, [VENDOR_KEY]: vendor } }),
  };
}

/** The quote as the plan cites it, if it does. */
export function citedIn(tree: Tree, id: string): Source | undefined {
  for (const node of tree.nodes()) {
    if (node.sources.length === 0 && !node.evidence) continue;
    const source = sourcesCitedBy(node).find(({ url }) => url === id);
    if (source) return source;
  }
  return undefined;
}

function restatedRun(run: Run, source: Source): Run {
  const { report } = run;
  const proposal = report?.proposal && {
    ...report.proposal,
    fallbackName: termsOf(source).vendor || report.proposal.fallbackName,
    suggestions: report.proposal.suggestions.map((one) => ({ ...one, ...restated(one, source) })),
  };
  const input = { ...(run.input as QuoteInput), source };
  return { ...run, title: source.title, input, report: report && { ...report, proposal } };
}

export function runsOf(app: App, id: string): Run<QuoteInput>[] {
  const runs = app.runs.ofProject.value.filter(({ workflow }) => workflow === 'read_quote');
  return (runs as Run<QuoteInput>[]).filter(({ input }) => input.source.url === id);
}

/** In the plan, as one undo step, and in what is still proposed. */
export function correctQuote(app: App, project: Project, source: Source): void {
  for (const { id } of runsOf(app, source.url))
    app.runs.get(id)?.update((run) => restatedRun(run, source));
  if (!citedIn(project.tree, source.url)) return;
  project.edit('Correct a quote', (draft) => {
    for (const node of project.tree.nodes()) {
      const cites = sourcesCitedBy(node).some(({ url }) => url === source.url);
      if (cites) draft.update(node.id, restated(node, source));
    }
  });
}
