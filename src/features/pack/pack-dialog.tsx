import { Download, Printer } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useId, useMemo, useState } from 'preact/hooks';
import type { App } from '../../app/app';
import { savedAmong } from '../../app/baselines/summary-words';
import { download, fileNameFor } from '../../app/download';
import type { PanelProps } from '../../app/layout';
import type { PackedPlan, PackPart } from '../../app/pack-part';
import type { Project } from '../../app/project/project';
import { eachOf, runSliced, type Steps } from '../../common/steps';
import { messageOf } from '../../common/text';
import { isGeminiLink } from '../../evidence/links';
import { longDay, today } from '../../text/calendar';
import type { FieldDefinition } from '../../tree/pattern';
import { projectOf } from '../../tree/tree';
import { Button, Dialog, Notice, Select } from '../../ui/kit';
import { useApp } from '../../ui/use-app';
import { useSteps } from '../../ui/use-steps';
import {
  isSlow,
  isTicked,
  partsOf,
  rememberedTicks,
  tickKeyOf,
  unpackParts,
  usualChoices,
} from './choices';
import { fileOf, type PackDocument } from './document';
import { makePack } from './make-pack';
import { packedPlanOf, sizeProblem, sourcesOf } from './packed-plan';
import { CHANGES_ID } from './parts/changes';
import { printPack, printProblem } from './print';
import { ownColumnsOf } from './shareable';
import './pack-dialog.css';

interface Survey {
  readonly plan: PackedPlan;
  /** The parts that have something to show, and the others. */
  readonly offered: readonly PackPart[];
  readonly empty: readonly PackPart[];
  readonly hasNotes: boolean;
  readonly ownColumns: readonly FieldDefinition[];
  readonly hasGemini: boolean;
}

function* surveyOf(app: App, project: Project): Steps<Survey | undefined> {
  const { tree } = project;
  if (sizeProblem(tree)) return undefined;
  const ownColumns = app.settings.hidingKeys(yield* ownColumnsOf(tree));
  const columns = ownColumns.map(({ key }) => key);
  const plan = yield* packedPlanOf(app, tree, { keepsNotes: true, columns });
  let hasNotes = false;
  const rates = Object.values(projectOf(tree).rates ?? {});
  let hasGemini = rates.some(({ source }) => source && isGeminiLink(source));
  yield* eachOf(plan.rows, ({ node }) => {
    hasNotes ||= node.notes.trim() !== '';
    hasGemini ||= sourcesOf(node).some(isGeminiLink);
  });
  yield* unpackParts(app);
  const parts = partsOf(app, project, usualChoices(project));
  const offered = parts.filter((part) => part.hasContent(plan));
  const empty = parts.filter((part) => !offered.includes(part));
  return { plan, offered, empty, hasNotes, ownColumns, hasGemini };
}

interface TickProps {
  label: string;
  hint: string;
  checked: boolean;
  onChange: (checked: boolean) => void;
  children?: ComponentChildren;
}

function Tick({ label, hint, checked, onChange, children }: TickProps): VNode {
  const id = useId();
  return (
    <div class="pack-tick">
      <input
        id={id}
        type="checkbox"
        checked={checked}
        aria-describedby={`${id}-hint`}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <label for={id}>{label}</label>
      <div id={`${id}-hint`} class="field-hint">
        {hint}
      </div>
      {children}
    </div>
  );
}

interface OwnColumnsProps {
  offered: readonly FieldDefinition[];
  ticked: readonly string[];
  onChange: (ticked: readonly string[]) => void;
}

function OwnColumns({ offered, ticked, onChange }: OwnColumnsProps): VNode {
  const id = useId();
  const toggle = (key: string): void =>
    onChange(ticked.includes(key) ? ticked.filter((other) => other !== key) : [...ticked, key]);
  return (
    <div class="pack-notes">
      <fieldset class="pack-ticks" aria-labelledby={id}>
        <div id={id} class="field-hint">
          Your own columns stay out unless you tick them each time.
        </div>
        {offered.map(({ key, label }) => (
          <label key={key} class="pack-tick">
            <input type="checkbox" checked={ticked.includes(key)} onChange={() => toggle(key)} />
            <span>
              <bdi>{label}</bdi> column
            </span>
          </label>
        ))}
      </fieldset>
    </div>
  );
}

function GeminiTerms(): VNode {
  return (
    <Notice tone="warning">
      This plan holds results from Gemini’s search.{' '}
      <a href="https://ai.google.dev/gemini-api/terms" target="_blank" rel="noopener noreferrer">
        Google’s terms
      </a>{' '}
      limit keeping and sharing them: they are to be shown unaltered, with their Search Suggestions,
      and only to the person who asked. Handing them on in a pack may not be allowed. Read the terms
      first, or research those rows again with another provider.
    </Notice>
  );
}

export function PackDialog({ onClose }: PanelProps): VNode {
  const app = useApp();
  const project = app.project.value;
  const { ticks } = rememberedTicks(app).value;
  const [keepsNotes, setKeepsNotes] = useState(false);
  const [columns, setColumns] = useState<readonly string[]>([]);
  const [baselineId, setBaselineId] = useState(usualChoices(project).baselineId);
  const [savesBaseline, setSavesBaseline] = useState(false);
  const [isBusy, setIsBusy] = useState(false);
  const [failure, setFailure] = useState('');
  const closing = useMemo(() => new AbortController(), []);
  useEffect(() => () => closing.abort(), []);

  const choices = { ticks, keepsNotes, columns, baselineId };
  const survey = useSteps(project, () => surveyOf(app, project), [project]);
  const { offered = [], empty = [] } = survey ?? {};
  const canMake = !isBusy && offered.some((part) => survey && isTicked(part, survey.plan, ticks));
  const tooLarge = sizeProblem(project.tree);
  const unprintable = printProblem(app);
  const baselines = project.baselines.list.value.toReversed();

  async function deliver(hand: (pack: PackDocument) => unknown): Promise<void> {
    setIsBusy(true);
    setFailure('');
    try {
      await hand(await makePack(app, choices, closing.signal));
      if (savesBaseline) await project.baselines.save(`Pack of ${longDay(today())}`);
      onClose();
    } catch (error) {
      setFailure(`Could not make the pack. ${messageOf(error)}`);
      setIsBusy(false);
    }
  }

  async function save(pack: PackDocument): Promise<void> {
    download(await runSliced(fileOf(pack)), fileNameFor(app, pack.title, 'html'));
  }

  function partTick(part: PackPart, plan: PackedPlan): VNode {
    const checked = isTicked(part, plan, ticks);
    const remember = (isOn: boolean): void =>
      rememberedTicks(app).update({ ticks: { ...ticks, [tickKeyOf(part, plan)]: isOn } });
    const hint = isSlow(part, plan)
      ? `${part.hint} In a plan this large it takes a while.`
      : part.hint;
    return (
      <Tick key={part.id} label={part.title} hint={hint} checked={checked} onChange={remember}>
        {part.id === CHANGES_ID && checked && baselineId && (
          <Select
            aria-label="Baseline to compare with"
            value={baselineId}
            options={baselines.map((one) => ({
              value: one.id,
              label: `${one.name} (${savedAmong(baselines, one)})`,
            }))}
            onChange={setBaselineId}
          />
        )}
      </Tick>
    );
  }

  const footer = (
    <>
      <span class="pack-status muted" role="status">
        {isBusy && 'Making the pack…'}
      </span>
      <Button
        icon={Printer}
        disabled={!canMake || unprintable !== undefined}
        onClick={() => deliver((pack) => printPack(app, pack))}
      >
        Print
      </Button>
      <Button variant="primary" icon={Download} disabled={!canMake} onClick={() => deliver(save)}>
        Download
      </Button>
    </>
  );
  return (
    <Dialog title="Export as a pack" class="pack-dialog" onClose={onClose} footer={footer}>
      <p class="muted">
        One document for people who will never open Treebeard. Download it as an HTML file, or print
        it to paper or PDF.
      </p>
      {failure && (
        <Notice tone="danger" role="alert">
          {failure}
        </Notice>
      )}
      {(tooLarge ?? unprintable) && <Notice>{tooLarge ?? unprintable}</Notice>}
      {survey?.hasGemini && <GeminiTerms />}
      {survey ? (
        <fieldset class="pack-ticks" aria-label="Parts" disabled={isBusy}>
          {offered.map((part) => partTick(part, survey.plan))}
          {survey.hasNotes && (
            <div class="pack-notes">
              <Tick
                label="Private notes"
                hint="Each row’s notes, in the outline. They stay out unless you tick this each time."
                checked={keepsNotes}
                onChange={setKeepsNotes}
              />
            </div>
          )}
          {survey.ownColumns.length > 0 && (
            <OwnColumns offered={survey.ownColumns} ticked={columns} onChange={setColumns} />
          )}
          {baselines.length === 0 && (
            <div class="pack-notes">
              <Tick
                label="Keep this version as a baseline"
                hint="So that you can see later what has changed since this pack."
                checked={savesBaseline}
                onChange={setSavesBaseline}
              />
            </div>
          )}
        </fieldset>
      ) : (
        !tooLarge && <p class="muted">Reading the plan…</p>
      )}
      {empty.length > 0 && (
        <p class="fine-print">
          Left out, since this plan has nothing for them:{' '}
          {empty.map(({ title }) => title).join(', ')}.
        </p>
      )}
    </Dialog>
  );
}
