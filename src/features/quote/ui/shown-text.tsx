import { ChevronDown, ChevronUp, ReceiptText } from 'lucide-preact';
import type { VNode } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { App } from '../../../app/app';
import { showUndoToast } from '../../../app/editing/undo-toast';
import type { ShownQuote } from '../../../app/fields/show-quote';
import type { Project } from '../../../app/project/project';
import { nameOf } from '../../../tree/node';
import { projectOf, rootOf } from '../../../tree/tree';
import { branchOf } from '../../../tree/walk';
import { Button, EmptyState, IconButton, Notice, PaneHeader, Segmented } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { citedIn, runsOf } from '../corrections';
import { draftOf, NO_DRAFT, openPasteForm, setDraft } from '../draft';
import { tidied } from '../incoming';
import type { Place } from '../line';
import { enterFigure, type Picked, type PickedAs } from '../pick';
import { quoteTextOf } from '../quote-text';
import { idOfText } from '../terms';
import { Page } from './page';
import { SourceTerms } from './terms-form';

const KINDS: readonly { value: PickedAs; label: string }[] = [
  { value: 'cost', label: 'Cost' },
  { value: 'unitPrice', label: 'Unit price' },
  { value: 'quantity', label: 'Quantity' },
];

/** Until a value is accepted, the text is only in its run or in the box that it was pasted into. */
function unkeptText(app: App, id: string): string | undefined {
  const pasted = tidied(draftOf(app.project.peek()).peek().text);
  return runsOf(app, id)[0]?.input.text ?? (idOfText(pasted) === id ? pasted : undefined);
}

/** Branches are passed over: a price on one would come on top of its rows'. */
function stepRow(project: Project, by: 1 | -1): void {
  const nodes = branchOf(project.tree, project.tree.rootId).slice(1);
  if (by < 0) nodes.reverse();
  const at = nodes.findIndex(({ id }) => id === project.selection.peek().at(-1));
  const next = nodes.slice(at + 1).find(({ children }) => children.length === 0);
  if (!next) return;
  project.reveal([next.id]);
  project.select(next.id);
}

function forget(app: App, project: Project, id: string): void {
  if (idOfText(tidied(draftOf(project).peek().text)) === id) setDraft(app, project, NO_DRAFT);
  project.edit('Remove a quote’s text', (draft) => {
    const documents = rootOf(draft).documents?.filter((one) => one.id !== id);
    draft.update(draft.rootId, { documents: documents?.length ? documents : undefined });
  });
  showUndoToast(
    app,
    project,
    'The text was removed from the plan and its exports. Values keep their sentences. A backup may still hold it, since that has the chat and the history.',
  );
  app.layout.closeSidePane();
}

export function ShownText({ shown, onClose }: { shown: ShownQuote; onClose: () => void }): VNode {
  const app = useApp();
  const project = app.project.value;
  const tree = project.liveTree;
  const id = shown.source.url;
  const [given, setGiven] = useState(shown.source);
  const source = useMemo(() => citedIn(tree, id), [project.revision.value]) ?? given;
  const kept = rootOf(tree).documents?.find((one) => one.id === id);
  const quote = useMemo(() => {
    const text = kept?.text ?? unkeptText(app, id);
    return text === undefined ? undefined : quoteTextOf(text, projectOf(tree).currency);
  }, [id]);
  const [isPicking, setPicking] = useState(shown.quote === undefined && !kept);
  const [as, setAs] = useState<PickedAs>('cost');
  const [picked, setPicked] = useState<Picked>();
  const selected = tree.get(project.selection.value.at(-1) ?? '');
  const row = selected?.parent ? selected : undefined;

  async function pick(place: Place, isTime: boolean): Promise<void> {
    if (!row || !quote) return setPicked({ text: 'Select a row first.', needsCare: true });
    const kind = isTime && as !== 'quantity' ? 'leadTime' : as;
    setPicked(await enterFigure(app, row, { quote, source, place, as: kind }));
  }

  return (
    <>
      <PaneHeader title={source.title} onClose={onClose} />
      <div class="quote-body">
        <SourceTerms source={source} quote={quote} onChange={setGiven} />
        {quote && isPicking && (
          <>
            <div class="quote-actions">
              <IconButton
                icon={ChevronUp}
                label="Previous row"
                onClick={() => stepRow(project, -1)}
              />
              <IconButton icon={ChevronDown} label="Next row" onClick={() => stepRow(project, 1)} />
              <strong class="quote-row truncate" dir="auto" aria-live="polite">
                {row ? nameOf(row) : 'Select a row'}
              </strong>
              <Segmented label="Take a figure as" value={as} options={KINDS} onChange={setAs} />
            </div>
            <Notice tone={picked?.needsCare ? 'warning' : 'neutral'} role="status">
              {picked?.text ??
                'Click this row’s figure. Or go to it with ← and →, press Enter, and change rows with ↑ and ↓.'}
            </Notice>
          </>
        )}
        {quote ? (
          <Page
            quote={quote}
            at={shown}
            onPick={isPicking ? pick : undefined}
            onStep={(by) => stepRow(project, by)}
          />
        ) : (
          <EmptyState icon={ReceiptText} title="This plan does not hold the quote’s text">
            {shown.quote && <>The value was read in “{shown.quote}”. </>}
            The text travels in a JSON file or a backup, but not in a table or in Markdown.
          </EmptyState>
        )}
        <div class="quote-actions">
          {quote && !isPicking && (
            <Button onClick={() => setPicking(true)}>Pick figures by hand</Button>
          )}
          <Button variant="ghost" onClick={() => openPasteForm(app)}>
            Read another quote
          </Button>
          {kept && (
            <Button variant="ghost" onClick={() => forget(app, project, id)}>
              Remove the text
            </Button>
          )}
        </div>
      </div>
    </>
  );
}
