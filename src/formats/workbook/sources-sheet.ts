import { eachOf, type Steps } from '../../common/steps';
import { publisherOf, sourceKeyOf } from '../../evidence/links';
import { isQuote } from '../../evidence/quotes';
import type { Source } from '../../evidence/source';
import { formatValue } from '../../fields/values';
import {
  evidenceOf,
  type FieldEvidence,
  type NodeId,
  nameOf,
  type TreeNode,
} from '../../tree/node';
import { fieldsOf } from '../../tree/patterns';
import { projectOf } from '../../tree/tree';
import { quoteLine } from '../citations';
import type { PlanTable } from '../table/plan-rows';
import { dateCell, type SheetContent, type SheetRow, withoutEmptyColumns } from './cells';
import { SHEET_NAMES } from './names';

/** One use of a source. */
interface Citation {
  readonly number: number;
  readonly source: Source;
  readonly citedFor: string;
  readonly evidence?: FieldEvidence;
}

export interface Sources {
  readonly content: SheetContent;
  /** "1, 4", or ''. */
  readonly numbersOf: (node: TreeNode) => string;
}

function rowOf({ number, source, citedFor, evidence }: Citation, above?: Citation): SheetRow {
  // Gemini's links to one site share a number, and each use keeps its own.
  const isRepeated = above?.number === number && above.source.url === source.url;
  const about = isQuote(source)
    ? [quoteLine(source), '', '']
    : [source.title, publisherOf(source), { url: source.url }];
  return {
    cells: [
      number,
      ...about.map((cell) => (isRepeated ? '' : cell)),
      dateCell(source.published),
      dateCell(source.retrieved || evidence?.researched),
      citedFor,
      evidence && formatValue(evidence.value),
      evidence && [evidence.quote, ...(evidence.conditions ?? [])].join('\n'),
    ],
  };
}

/** A number for each page, in the order of first use, and a row for each use. */
export function* sourcesSheet({ tree, placed }: PlanTable): Steps<Sources> {
  const project = projectOf(tree);
  const labels = new Map(fieldsOf(project).map(({ key, label }) => [key, label]));
  const byPage = new Map<string, Citation[]>();
  const numbers = new Map<NodeId, string>();

  function cite(source: Source, citedFor: string, evidence?: FieldEvidence): number {
    const key = sourceKeyOf(source);
    const uses = byPage.get(key) ?? [];
    const number = uses[0]?.number ?? byPage.size + 1;
    uses.push({ number, source, citedFor, evidence });
    byPage.set(key, uses);
    return number;
  }

  yield* eachOf(placed, ({ node }) => {
    if (!node.evidence && node.sources.length === 0) return;
    const cited = new Map<string, number>();
    for (const key in node.evidence) {
      const evidence = evidenceOf(node, key);
      if (!evidence) continue;
      const citedFor = `${nameOf(node)}: ${labels.get(key) ?? key}`;
      cited.set(sourceKeyOf(evidence.source), cite(evidence.source, citedFor, evidence));
    }
    // A page that came with a value and no text is cited by that value, and only while it stands.
    const values = node.description.trim() ? [] : Object.values(node.evidence ?? {});
    const ofValues = values.map(({ source }) => sourceKeyOf(source));
    for (const source of node.sources) {
      const key = sourceKeyOf(source);
      if (!cited.has(key) && !ofValues.includes(key)) cited.set(key, cite(source, nameOf(node)));
    }
    if (cited.size > 0) numbers.set(node.id, [...cited.values()].sort((a, b) => a - b).join(', '));
  });
  for (const [code, { source }] of Object.entries(project.rates ?? {})) {
    if (source) cite(source, `The rate for ${code}`);
  }

  const citations: Citation[] = [];
  yield* eachOf(byPage.values(), (uses) => {
    for (const use of uses) citations.push(use);
  });
  const content = yield* withoutEmptyColumns({
    name: SHEET_NAMES.sources,
    columns: [
      { header: 'No.' },
      { header: 'Title', holds: 'prose' },
      { header: 'Publisher' },
      { header: 'Address', holds: 'prose' },
      { header: 'Published' },
      { header: 'Retrieved' },
      { header: 'Cited for', holds: 'prose' },
      { header: 'Value' },
      { header: 'Sentence', holds: 'prose' },
    ],
    rowCount: citations.length,
    rowAt(index) {
      const citation = citations[index] as Citation;
      return rowOf(citation, citations[index - 1]);
    },
  });
  return { content, numbersOf: ({ id }) => numbers.get(id) ?? '' };
}
