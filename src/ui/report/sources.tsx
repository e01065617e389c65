import type { VNode } from 'preact';
import { useContext } from 'preact/hooks';
import { publisherOf, trustedRatio } from '../../app/runs/sources';
import { researchSettings } from '../../app/settings';
import { counted, percent } from '../../common/text';
import type { Grade } from '../../evidence/grades';
import type { Source } from '../../evidence/source';
import { Disclosure, useCapped } from '../kit';
import { GradeBadge, Grader, SourceLink } from './citation';

const FIRST_SOURCES = 12;
const TIER_ORDER = ['trusted', 'reputable', 'brand', 'unverified'] as const;

function tally(grades: readonly Grade[]): string {
  return TIER_ORDER.map((tier) => [tier, grades.filter((one) => one.tier === tier).length] as const)
    .filter(([, count]) => count > 0)
    .map(([tier, count]) => `${count} ${tier}`)
    .join(', ');
}

function factsOf(source: Source): string {
  const publisher = publisherOf(source);
  const date = source.published ? `published ${source.published}` : `found ${source.retrieved}`;
  return publisher && publisher !== source.title ? `${publisher} · ${date}` : date;
}

function SourceList({ sources }: { sources: readonly Source[] }): VNode {
  const [shown, more] = useCapped(sources, FIRST_SOURCES);
  return (
    <>
      <ul class="source-list" aria-label="Sources">
        {shown.map((source) => (
          <li key={source.url}>
            <SourceLink
              source={source}
              class="truncate"
              tooltip={`${source.title}, ${factsOf(source)}`}
            >
              {source.title || source.url}
            </SourceLink>
            <span class="fine-print">{source.published ?? `found ${source.retrieved}`}</span>
            <GradeBadge source={source} />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

/** Best publishers first. On paper they are numbered, with their addresses written out. */
export function Sources({ sources }: { sources: readonly Source[] }): VNode | null {
  const gradeOf = useContext(Grader);
  if (sources.length === 0) return null;
  const graded = sources.map((source) => ({ source, ...gradeOf(source) }));
  const best = graded.toSorted((a, b) => b.score - a.score).map(({ source }) => source);
  const ratio = percent(trustedRatio(graded));
  return (
    <>
      <Disclosure
        summary={`${counted(sources.length, 'source')} · ${ratio} trusted`}
        defaultOpen={researchSettings.value.showSources}
      >
        <SourceList sources={best} />
        <p class="fine-print">
          {tally(graded)}. Citations are the provider’s attribution; the pages themselves were not
          checked.
        </p>
      </Disclosure>
      <ol class="printed-sources printed">
        {sources.map((source) => (
          <li key={source.url} data-line={`${source.title}, ${factsOf(source)}. ${source.url}`} />
        ))}
      </ol>
    </>
  );
}
