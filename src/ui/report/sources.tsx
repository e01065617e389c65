import type { VNode } from 'preact';
import { counted, percent } from '../../common/text';
import type { Grade } from '../../evidence/grades';
import { trustedRatio } from '../../evidence/grades';
import { publisherOf } from '../../evidence/links';
import type { Source } from '../../evidence/source';
import { shortDay } from '../../text/calendar';
import { Disclosure, useCapped } from '../kit';
import { useApp } from '../use-app';
import { GradeBadge, SourceLink, useGrader, useGradesEverySource } from './citation';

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
  const date = source.published
    ? `published ${shortDay(source.published)}`
    : `found ${shortDay(source.retrieved)}`;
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
            <span class="fine-print">
              {source.published
                ? shortDay(source.published)
                : `found ${shortDay(source.retrieved)}`}
            </span>
            <GradeBadge source={source} />
          </li>
        ))}
      </ul>
      {more}
    </>
  );
}

/** Where all are graded, the best come first. On paper they are numbered, with their addresses. */
export function Sources({ sources }: { sources: readonly Source[] }): VNode | null {
  const app = useApp();
  const gradeOf = useGrader();
  const isGraded = useGradesEverySource();
  if (sources.length === 0) return null;
  const scoreOf = (source: Source): number => gradeOf(source)?.score ?? 0;
  const listed = isGraded ? sources.toSorted((a, b) => scoreOf(b) - scoreOf(a)) : sources;
  const grades = isGraded ? sources.flatMap((source) => gradeOf(source) ?? []) : [];
  const count = counted(sources.length, 'source');
  return (
    <>
      <Disclosure
        summary={isGraded ? `${count} · ${percent(trustedRatio(grades))} trusted` : count}
        defaultOpen={app.settings.research.value.showSources}
      >
        <SourceList sources={listed} />
        <p class="fine-print">
          {isGraded && `${tally(grades)}. `}
          Citations are the provider’s attribution. Treebeard did not open the pages.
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
