import { Check } from 'lucide-preact';
import type { Feature } from '../../app/feature';
import defer * as confirming from './confirm';
import defer * as sentences from './sentences';
import defer * as card from './ui/card';
import defer * as dialog from './ui/sentence-dialog';
import defer * as slots from './ui/slots';
import defer * as steps from './workflow';

export const draft: Feature = {
  workflow: {
    id: 'draft_plan',
    title: 'Start from a sentence',
    description: 'Drafts a brief and a plan from what you say, with no search and no prices.',
    argument: 'sentence',
    role: 'draft',
    intent: 'tree',
    isVerbatim: true,
    begins: (text, isPlanEmpty) => sentences.describesProject(text, isPlanEmpty),
    openInstead(app, text) {
      if (text.trim()) return undefined;
      app.layout.openDialog('draft');
      return 'Say what you are planning, in a sentence.';
    },
    steps: () => steps.draftWorkflow,
    parts: () => card.DRAFT_PARTS,
  },
  commands: [
    {
      id: 'confirm_draft',
      title: 'Confirm the draft',
      group: 'Edit',
      description:
        'Makes the model’s draft your own: the selected branches, or else the whole plan.',
      icon: Check,
      run: (app) => confirming.confirmSelection(app),
    },
  ],
  dialogs: { draft: () => dialog.SentenceDialog },
  slots: { 'above-panes': () => slots.GuideSlot, details: () => slots.DraftNoteSlot },
};
