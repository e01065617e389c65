import type { ComponentChildren, VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import {
  BUDGET,
  changeBrief,
  setCurrency,
  typeBriefDate,
  typeBudget,
} from '../../app/budget/terms';
import { editableText } from '../../app/fields/property';
import type { PanelProps } from '../../app/layout';
import type { Project } from '../../app/project/project';
import { currencyChoices } from '../../app/workspace/choices';
import { headlineOf } from '../../estimate/headline';
import { noPriceYet } from '../../estimate/unpriced';
import { projectOf } from '../../tree/tree';
import { Button, Dialog, Field, Select, TextInput } from '../kit';
import { useApp } from '../use-app';
import { notCounted } from './headline';
import { RateTable } from './rate-table';
import { useWaitingRows } from './unpriced-note';
import { useSetting } from './use-setting';
import './budget-dialog.css';

const TAX_BASES = [
  { value: '', label: 'Not stated' },
  { value: 'excluded', label: 'Excluding tax' },
  { value: 'included', label: 'Including tax' },
] as const;

const LONGEST_LINE = 300;

/** Its `id` is the currency that wants a rate. A change is made at once, as one undo step. */
export function BudgetDialog({ id, onClose }: PanelProps): VNode {
  const project = useApp().project.value;
  const info = projectOf(project.liveTree);
  const currencies = useMemo(() => currencyChoices(info.currency), [info.currency]);
  const footer = (
    <>
      <Outcome project={project} />
      <Button variant="primary" onClick={onClose}>
        Done
      </Button>
    </>
  );
  return (
    <Dialog title="Budget, rates and brief" footer={footer} onClose={onClose}>
      <div key={project.id} class="dialog-form">
        <div class="budget-fields">
          <Field label="Currency" hint="Of the total. Rows keep their own currency.">
            <Select
              value={info.currency}
              options={currencies}
              onChange={(currency) => setCurrency(project, currency)}
            />
          </Field>
          <TextSetting
            label={BUDGET.label}
            hint="The total shows its headroom or overrun."
            placeholder="None"
            saved={editableText(info.budget, BUDGET, info)}
            take={(text) => typeBudget(project, text)}
          />
        </div>
        <Group
          title="Exchange rates"
          hint="Type a rate, or fetch the latest from frankfurter.dev. Nothing of the plan is sent."
        >
          <RateTable project={project} wanted={id?.toUpperCase()} />
        </Group>
        <BriefFields project={project} />
      </div>
    </Dialog>
  );
}

/** The dialog covers the headline. */
function Outcome({ project }: { project: Project }): VNode {
  const { figure, margin, leftOut = 0 } = headlineOf(project.liveTotals) ?? {};
  const waiting = useWaitingRows(project).length;
  const parts = [
    figure && `Total ${figure}`,
    margin?.text,
    leftOut > 0 && notCounted(leftOut),
    waiting > 0 && noPriceYet(waiting),
  ];
  return (
    <p class="budget-outcome" role="status">
      {parts.filter(Boolean).join(' · ')}
    </p>
  );
}

function Group(props: { title: string; hint: string; children: ComponentChildren }): VNode {
  return (
    <section class="budget-group">
      <div>
        <h3>{props.title}</h3>
        <p class="field-hint">{props.hint}</p>
      </div>
      {props.children}
    </section>
  );
}

function BriefFields({ project }: { project: Project }): VNode {
  const { shareTree } = useApp().settings.research.value;
  const { place = '', tax, date = '', description = '' } = projectOf(project.liveTree).brief ?? {};
  const hint = shareTree
    ? 'It goes with every search, so that prices fit the job.'
    : 'It is not sent while “Send tree context with questions” is off in Settings.';
  return (
    <Group title="Brief" hint={hint}>
      <div class="budget-fields">
        <TextSetting
          label="Place"
          placeholder="Town and country"
          saved={place}
          take={(text) => void changeBrief(project, { place: text })}
        />
        <Field label="Tax basis">
          <Select
            value={tax ?? ''}
            options={TAX_BASES}
            onChange={(basis) => changeBrief(project, { tax: basis || undefined })}
          />
        </Field>
        <TextSetting
          label="Prices as of"
          placeholder="Today"
          saved={date}
          take={(text) => typeBriefDate(project, text)}
        />
      </div>
      <TextSetting
        label="The job, in a line"
        placeholder="Fit-out of a 120 m² café in a listed building"
        saved={description}
        take={(text) => void changeBrief(project, { description: text })}
      />
    </Group>
  );
}

interface TextSettingProps {
  label: string;
  hint?: string;
  placeholder: string;
  saved: string;
  take: (text: string) => string | undefined;
}

function TextSetting({ label, hint, placeholder, saved, take }: TextSettingProps): VNode {
  const { box, problem } = useSetting(saved, take);
  return (
    <Field label={label} hint={hint} error={problem}>
      <TextInput {...box} placeholder={placeholder} maxLength={LONGEST_LINE} />
    </Field>
  );
}
