import { Footprints, TriangleAlert } from 'lucide-preact';
import { type ComponentChildren, Fragment, type VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { afterTopic, numberedSources } from '../../app/runs/report-markdown';
import type { Source } from '../../evidence/source';
import type { Finding, Report, ReportSection } from '../../research/report';
import { atPassage, Confirmed } from '../fields/quotation';
import { Badge, IconButton } from '../kit';
import { useApp } from '../use-app';
import { Citation } from './citation';
import './report.css';
import { useState } from 'preact/hooks';
import { Button } from '../kit';

/** Only a text well beyond what stays in sight is worth a click. */
const LONGEST_UNFOLDED = 400;
const IN_SIGHT = 280;

/** A sentence is never cut. The end of a very long one is a click away, and always on paper. */
export function Folded({ text }: { text: string }): VNode {
  const [isOpen, setOpen] = useState(false);
  const fold = text.length > LONGEST_UNFOLDED ? text.lastIndexOf(' ', IN_SIGHT) : -1;
  if (fold < 1) return <>{text}</>;
  return (
    <>
      {text.slice(0, fold)}
      <span class={isOpen ? undefined : 'printed'}>{text.slice(fold)}</span>
      <Button
        small
        variant="ghost"
        class="finding-fold"
        aria-expanded={isOpen}
        onClick={() => setOpen(!isOpen)}
      >
        {isOpen ? 'Fold' : '… Show the rest'}
      </Button>
    </>
  );
}

export function Doubt({ children }: { children: ComponentChildren }): VNode {
  return (
    <p class="doubt">
      <TriangleAlert size={12} aria-hidden />
      {children}
    </p>
  );
}

/** Sentences of an answer are plain text: read as Markdown, their signs could change. */
function Summary({ text }: { text: string }): VNode {
  return (
    <p class="report-summary" dir="auto">
      {text}
    </p>
  );
}

interface Citing {
  runId: string;
  sources: readonly Source[];
  /** Each finding links to the trace of its own step. */
  traced: boolean;
}

interface FindingProps extends Citing {
  finding: Finding;
  /** The finding above has the same topic. */
  goesOn?: boolean;
}

/** A sentence with its topic in bold: where the sentence names it, or else in front. */
function Statement({ finding, goesOn }: Pick<FindingProps, 'finding' | 'goesOn'>): VNode {
  const { topic, detail } = finding;
  if (goesOn || !topic) return <Folded text={detail} />;
  const at = detail.indexOf(topic);
  const isNamed =
    at > 0 && !/[\p{L}\d]/u.test(`${detail[at - 1]}${detail[at + topic.length] ?? ''}`);
  return (
    <>
      {isNamed && detail.slice(0, at)}
      <strong>{topic}</strong>
      <Folded text={isNamed ? detail.slice(at + topic.length) : afterTopic(finding)} />
    </>
  );
}

function FindingItem({ finding, goesOn, runId, sources, traced }: FindingProps): VNode {
  const app = useApp();
  const { topic, doubt, confirmed, conditions = [], badges = [], stepId } = finding;
  const numberOf = (url: string): number => sources.findIndex((one) => one.url === url) + 1;
  return (
    <li dir="auto" class={goesOn ? 'finding-goes-on' : undefined}>
      <p>
        <Statement finding={finding} goesOn={goesOn} /> {conditions.map((text) => `${text} `)}
        {finding.sources.map((source) => {
          const passage = source.url === confirmed?.url ? confirmed.passage : undefined;
          return (
            <Fragment key={source.url}>
              <Citation source={atPassage(source, passage)} number={numberOf(source.url)} />
              {passage && (
                <Confirmed
                  source={source}
                  passage={passage}
                  label="Figures confirmed on the page"
                />
              )}
            </Fragment>
          );
        })}
        {finding.sources.length === 0 && !doubt && <Badge>No source</Badge>}
        {badges.map((badge) => (
          <Badge key={badge}>{badge}</Badge>
        ))}
        {traced && stepId && (
          <IconButton
            small
            class="finding-trace unprinted"
            icon={Footprints}
            label={`How this was found: ${topic}`}
            tooltip="Show its trace"
            onClick={() => app.layout.openSidePane('trace', runId, stepId)}
          />
        )}
      </p>
      {doubt && <Doubt>{doubt}</Doubt>}
    </li>
  );
}

/** A report is drawn again with each answer, which hundreds of findings would make slow. */
const MOST_WHILE_GROWING = 50;

interface SectionProps extends Citing {
  section: ReportSection;
  growing: boolean;
}

function Section({ section, growing, ...citing }: SectionProps): VNode {
  const shown = growing ? section.findings.slice(0, MOST_WHILE_GROWING) : section.findings;
  const withheld = section.findings.length - shown.length;
  return (
    <section class="report-section">
      <h4 dir="auto">{section.title}</h4>
      {section.summary && <Summary text={section.summary} />}
      <ul class="findings">
        {shown.map((finding, index) => (
          <FindingItem
            key={index}
            finding={finding}
            goesOn={finding.topic !== '' && finding.topic === shown[index - 1]?.topic}
            {...citing}
          />
        ))}
      </ul>
      {withheld > 0 && <p class="muted">{withheld} more will show when the run ends.</p>}
    </section>
  );
}

interface ReportBodyProps {
  runId: string;
  report: Report;
  header?: Report['header'];
  /** Its run is still going. */
  growing?: boolean;
  /** The workflow's own view. */
  children?: ComponentChildren;
}

export function ReportBody({
  runId,
  report,
  header = report.header ?? [],
  growing = false,
  children,
}: ReportBodyProps): VNode {
  const { summary, citedSummary, summaryTitle, sections, gaps = [] } = report;
  const sources = useMemo(() => numberedSources(report), [report]);
  const steps = new Set(sections.flatMap(({ findings }) => findings.map(({ stepId }) => stepId)));
  const citing = { runId, sources, traced: steps.size > 1 };
  return (
    <>
      {header.length > 0 && (
        <dl class="report-header">
          {header.map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd dir="auto">{value}</dd>
            </div>
          ))}
        </dl>
      )}
      {summary && (
        <section class="report-section">
          {summaryTitle && <h4>{summaryTitle}</h4>}
          {citedSummary ? (
            <ul class="findings">
              {citedSummary.map((finding, index) => (
                <FindingItem key={index} finding={finding} {...citing} />
              ))}
            </ul>
          ) : (
            <Summary text={summary} />
          )}
        </section>
      )}
      {children}
      {sections
        .filter(({ inDetail, inNewerDetail }) => !inDetail && !inNewerDetail)
        .map((section, index) => (
          <Section key={index} section={section} growing={growing} {...citing} />
        ))}
      {gaps.length > 0 && (
        <section class="report-section">
          <h4>{report.gapsTitle ?? 'Not found'}</h4>
          <ul class="report-gaps">
            {gaps.map((gap) => (
              <li key={gap} dir="auto">
                {gap}
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
