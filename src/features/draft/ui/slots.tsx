// Every page draws these, so they only find out whether there is anything to load.
import type { VNode } from 'preact';
import { isDraft } from '../../../tree/drafted';
import { useApp } from '../../../ui/use-app';
import defer * as note from './draft-note';
import defer * as guide from './guide-bar';

export function GuideSlot(): VNode | null {
  const draft = useApp().runs.ofProject.value.find(
    (run) => run.workflow === 'draft_plan' && run.review?.accepted,
  );
  return draft ? <guide.GuideBar draft={draft} /> : null;
}

export function DraftNoteSlot(): VNode | null {
  const { liveTree, selection } = useApp().project.value;
  const node = liveTree.get(selection.value[0] ?? liveTree.rootId);
  return node && isDraft(node) ? <note.DraftNote node={node} /> : null;
}
