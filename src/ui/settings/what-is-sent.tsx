import type { VNode } from 'preact';
import { nameOfProvider, type ServerId } from '../../providers/catalogue';
import { Switch } from '../kit';
import { useApp } from '../use-app';
import { SettingsGroup } from './parts';

interface Sending {
  readonly when: string;
  readonly always?: string;
  readonly withTree?: string;
  /** It goes to the user's own model, once one is chosen. */
  readonly needsNoSearch?: boolean;
}

/** The privacy table in docs/providers.md says the same at more length. */
const SENDINGS: readonly Sending[] = [
  {
    when: 'Every search',
    always:
      'Your question, today’s date and the plan’s field labels. Your country, from the browser’s language setting. A follow-up adds earlier findings.',
    withTree:
      'Also the project’s name, description, currency and brief, and the selected node’s path, description, quantity and children’s names.',
  },
  {
    when: 'Enrich, columns, pricing, Refresh and deep research of a branch',
    always: 'The names of the nodes that they work on.',
    withTree:
      'Also their paths, descriptions, quantities and vendors, and for Enrich the node’s values, such as its cost.',
  },
  {
    when: 'Shopping',
    always: 'Your request, the last run’s summary and earlier shopping advice from the chat.',
    withTree: 'Also the selected node’s name and description, and shopping advice saved in notes.',
  },
  { when: 'Listings', always: 'The photos and hints that you give.' },
  {
    when: 'Searching for papers, or looking one up',
    always:
      'Your search words, or the paper’s title and year or its DOI, to OpenAlex, and to Crossref if that fails. No key or email address.',
  },
  { when: 'Searching Wikipedia', always: 'Your search words, to Wikipedia.' },
  {
    when: 'Drafting a plan',
    needsNoSearch: true,
    always: 'Your sentence and today’s date.',
    withTree: 'Also the project’s currency and brief.',
  },
  {
    when: 'Reading a quote',
    needsNoSearch: true,
    always: 'Its whole text, and the names of the selected rows. Picking by hand sends nothing.',
    withTree: 'Also the names of up to 300 rows.',
  },
  {
    when: 'Fetching exchange rates',
    always: 'A request to frankfurter.dev, with nothing of the plan.',
  },
  {
    when: 'A question about the plan',
    needsNoSearch: true,
    withTree:
      'Up to 400 nodes with their costs and other values, totals, dependencies, descriptions and notes, and the last few chat turns.',
  },
];

function recipientsOf(ownModel: ServerId | ''): string {
  if (!ownModel) return 'To your preferred provider, and to the next if that one fails.';
  return `Searches, with all that is listed for them here, still go to your preferred provider, and to the next if that one fails. ${nameOfProvider(ownModel)} gets every other call.`;
}

export function WhatIsSent(): VNode {
  const app = useApp();
  const { shareTree, ownModel } = app.settings.research.value;
  return (
    <SettingsGroup
      title="What is sent"
      hint={`${recipientsOf(ownModel)} Editing, saving and exporting send nothing.`}
    >
      <Switch
        label="Send tree context with questions"
        hint="When off, searches know less of your plan, and no model answers questions about it."
        checked={shareTree}
        onChange={(checked) => app.settings.configure({ shareTree: checked })}
      />
      <dl class="sent-list">
        {SENDINGS.map(({ when, always, withTree, needsNoSearch }) => (
          <div key={when}>
            <dt>
              {when}
              {needsNoSearch && ownModel && ' (only to your own model)'}
            </dt>
            <dd>{[always, shareTree && withTree].filter(Boolean).join(' ') || 'Nothing.'}</dd>
          </div>
        ))}
      </dl>
    </SettingsGroup>
  );
}
