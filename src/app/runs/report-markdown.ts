import { oneLine } from '../../common/text';
import { isWebUrl } from '../../evidence/links';
import type { Source } from '../../evidence/source';
import type { Finding, Report } from '../../research/report';
import type { Run } from '../../research/run';
import { escapeLine } from '../../text/escape';
import { caveatOf } from './describe';
import type { ShownGrade } from './grades';

export type GradeOf = (source: Source) => ShownGrade | undefined;

const inline = (text: string): string => escapeLine(oneLine(text));

/** What follows a finding's topic, which is not said twice. */
export function afterTopic({ topic, detail }: Finding): string {
  if (!topic || !detail) return detail;
  const opensWithTopic = detail.startsWith(topic) && /^(?::? |$)/.test(detail.slice(topic.length));
  return opensWithTopic ? detail.slice(topic.length) : `: ${detail}`;
}

/** Every source of a report, once, in the order that numbers its citations. */
export function numberedSources({ sources, sections }: Report): Source[] {
  const cited = sections.flatMap(({ findings }) => findings.flatMap((one) => one.sources));
  return [...new Map([...sources, ...cited].map((source) => [source.url, source])).values()];
}

function footnote(
  { title, url, published, retrieved }: Source,
  index: number,
  grade?: ShownGrade,
): string {
  const name = inline(title || url);
  const link = isWebUrl(url) ? `[${name}](<${url.replace(/[<>\s]/g, encodeURIComponent)}>)` : name;
  const dates = [published && `published ${published}`, retrieved && `retrieved ${retrieved}`];
  return `[^${index + 1}]: ${[link, ...dates, grade?.label].filter(Boolean).join(', ')}`;
}

function bullet(finding: Finding, marks: (sources: readonly Source[]) => string): string {
  const { topic, sources, conditions = [], badges = [], doubt } = finding;
  const remarks = [...badges, doubt ?? (sources.length === 0 ? 'No source' : '')].filter(Boolean);
  const aside = remarks.length > 0 ? ` _(${inline(remarks.join('; '))})_` : '';
  const rest = afterTopic(finding);
  const words = topic
    ? `**${inline(topic)}**${rest.startsWith(' ') ? ' ' : ''}${inline(rest)}`
    : inline(rest);
  return `- ${[words, ...conditions.map(inline)].join(' ')}${marks(sources)}${aside}`;
}

/** A report with its citations as footnotes. */
export function reportMarkdown(run: Run, report: Report, gradeOf?: GradeOf): string {
  const sources = numberedSources(report);
  const numbers = new Map(sources.map(({ url }, index) => [url, index + 1]));
  const marks = (cited: readonly Source[]): string =>
    cited.map(({ url }) => `[^${numbers.get(url)}]`).join('');
  const list = (lines: readonly string[]): string => lines.map((line) => `- ${line}`).join('\n');
  const warnings = [caveatOf(run), report.message].map((text) => text && `> ${inline(text)}`);
  const footnotes = sources.map((source, index) => footnote(source, index, gradeOf?.(source)));
  const cited = new Set(
    report.sections
      .flatMap(({ findings }) => findings.flatMap((one) => one.sources))
      .map(({ url }) => url),
  );
  // Most readers drop a footnote that nothing refers to.
  const uncited = sources.filter(({ url }) => !cited.has(url));
  const blocks = [
    `# ${inline(run.title)}`,
    ...warnings,
    list((report.header ?? []).map(([label, value]) => `**${inline(label)}**: ${inline(value)}`)),
    report.summary && report.summaryTitle && `## ${inline(report.summaryTitle)}`,
    report.citedSummary?.map((finding) => bullet(finding, marks)).join('\n') ??
      inline(report.summary),
    ...report.sections.flatMap(({ title, summary = '', findings }) => [
      `## ${inline(title)}`,
      inline(summary),
      findings.map((finding) => bullet(finding, marks)).join('\n'),
    ]),
    report.gaps?.length &&
      `## ${inline(report.gapsTitle ?? 'Not found')}\n\n${list(report.gaps.map(inline))}`,
    sources.length > 0 && '## Sources',
    uncited.length > 0 && `Also consulted:${marks(uncited)}`,
    footnotes.join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}
