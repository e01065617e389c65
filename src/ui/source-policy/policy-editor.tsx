import { Download, RotateCcw, Upload } from 'lucide-preact';
import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { SourcePolicy } from '../../evidence/source-policy';
import { DEFAULT_POLICY } from '../../evidence/source-policy';
import { Button, Notice } from '../kit';
import { SettingsGroup } from '../settings/parts';
import { useApp } from '../use-app';
import { DomainList } from './domain-list';
import { GradedList, type PolicyProps } from './graded-list';
import {
  type BlockList,
  exportPolicy,
  readPolicy,
  withBlocked,
  withoutDomains,
} from './policy-edits';

const BLOCK_LISTS: readonly { list: BlockList; title: string; hint: string }[] = [
  {
    list: 'blocked',
    title: 'Blocked everywhere',
    hint: 'Your own list. What rests only on these is dropped from all research.',
  },
  { list: 'social', title: 'Social media', hint: 'Blocked in brand research only.' },
  {
    list: 'competitors',
    title: 'Competing research firms',
    hint: 'Blocked in brand research only.',
  },
];

/** Import, export and reset. Replacing the list can be undone. */
function PolicyFile({ policy, onChange }: PolicyProps): VNode {
  const picker = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<{ text: string; before?: SourcePolicy } | null>(null);
  function replace(next: SourcePolicy, text: string): void {
    setOutcome({ text, before: policy });
    onChange(next);
  }
  async function importFile(input: HTMLInputElement): Promise<void> {
    const file = input.files?.[0];
    if (!file) return;
    const reading = await readPolicy(file);
    input.value = '';
    if ('problem' in reading) setOutcome({ text: reading.problem });
    else replace(reading.policy, `Imported ${file.name}.`);
  }
  function undo(before: SourcePolicy): void {
    onChange(before);
    setOutcome(null);
  }
  const before = outcome?.before;
  return (
    <>
      <div class="button-row">
        <Button small icon={Upload} onClick={() => picker.current?.click()}>
          Import
        </Button>
        <Button small icon={Download} onClick={() => exportPolicy(policy)}>
          Export
        </Button>
        <Button
          small
          icon={RotateCcw}
          onClick={() => replace(DEFAULT_POLICY, 'The default lists are back.')}
        >
          Reset
        </Button>
        <input
          ref={picker}
          hidden
          type="file"
          accept=".json,application/json"
          onChange={(event) => importFile(event.currentTarget)}
        />
      </div>
      {outcome && (
        <Notice
          tone={before ? 'accent' : 'danger'}
          role={before ? 'status' : 'alert'}
          actions={
            before && (
              <Button small onClick={() => undo(before)}>
                Undo
              </Button>
            )
          }
        >
          {outcome.text}
        </Notice>
      )}
    </>
  );
}

export function PolicyEditor({ policy, onChange }: PolicyProps): VNode {
  return (
    <>
      <SettingsGroup
        title="Source list"
        hint="A grade goes by the host name. It grades the publisher, not the claim."
      >
        <PolicyFile policy={policy} onChange={onChange} />
      </SettingsGroup>
      <SettingsGroup
        title="Graded sources"
        hint="In brand research, a brand’s own site scores 8 and any other unlisted site 3. Elsewhere an unlisted site has no grade."
      >
        <GradedList policy={policy} onChange={onChange} />
      </SettingsGroup>
      {BLOCK_LISTS.map(({ list, title, hint }) => (
        <SettingsGroup key={list} title={title} hint={hint}>
          <DomainList
            label={title}
            domains={policy[list]}
            onAdd={(domains) => onChange(withBlocked(policy, list, domains))}
            onRemove={(domain) => onChange(withoutDomains(policy, [domain]))}
          />
        </SettingsGroup>
      ))}
    </>
  );
}

export function SourceSettings(): VNode {
  const app = useApp();
  return (
    <PolicyEditor
      policy={app.settings.sourcePolicy.value}
      onChange={(policy) => app.settings.sourcePolicy.update(policy)}
    />
  );
}
