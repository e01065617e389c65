import { FileUp } from 'lucide-preact';
import type { VNode } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { showQuote } from '../../../app/fields/show-quote';
import type { PanelProps } from '../../../app/layout';
import { hasModel } from '../../../app/runs/availability';
import { startWorkflow } from '../../../app/runs/start';
import { clip } from '../../../common/text';
import { today } from '../../../text/calendar';
import { projectOf, rootOf } from '../../../tree/tree';
import { Button, Notice, PaneHeader } from '../../../ui/kit';
import { useApp } from '../../../ui/use-app';
import { citedIn } from '../corrections';
import { draftOf, setDraft, takeFile } from '../draft';
import { refusalOf, tidied } from '../incoming';
import { quoteTextOf } from '../quote-text';
import { idOfText, readTerms, sourceOf, termsOf } from '../terms';
import { TermsForm } from './terms-form';

const NO_TERMS = { vendor: '', date: '', validUntil: '' };
const LONGEST_OPENING = 50;

function KeptQuotes(): VNode | null {
  const app = useApp();
  const { liveTree: tree } = app.project.value;
  const { documents } = rootOf(tree);
  const sources = useMemo(
    () =>
      documents?.map(({ id, text }) => {
        const source = citedIn(tree, id);
        const unused = `No longer cited: ${clip(text.trim(), LONGEST_OPENING)}`;
        return {
          source: source ?? sourceOf(id, NO_TERMS, today()),
          label: source?.title ?? unused,
        };
      }),
    [documents],
  );
  if (!sources) return null;
  return (
    <section class="quote-kept">
      <h3>Kept with this plan</h3>
      {sources.map(({ source, label }) => (
        <Button key={source.url} small variant="ghost" onClick={() => showQuote(app, source)}>
          <span class="truncate">{label}</span>
        </Button>
      ))}
    </section>
  );
}

export function PasteForm({ onClose }: PanelProps): VNode {
  const app = useApp();
  const project = app.project.value;
  const draft = draftOf(project);
  const { corrected, replaced } = draft.value;
  const box = useRef<HTMLTextAreaElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  useEffect(() => box.current?.focus(), []);
  const text = tidied(draft.value.text);
  const problem = refusalOf(text);
  const refusal = problem ?? draft.value.refusal;
  const read = useMemo(() => {
    if (!text || problem) return undefined;
    const quote = quoteTextOf(text, projectOf(project.tree).currency);
    // A quote that is read again keeps what was corrected the first time.
    const known = citedIn(project.tree, idOfText(text));
    return readTerms(quote, { ...(known && termsOf(known)), ...corrected }, navigator.language);
  }, [text, corrected]);
  const canRead = hasModel(app);

  function onDrag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const [file] = event.dataTransfer.files;
    if (file && event.type === 'drop') void takeFile(app, file);
  }

  function propose(): void {
    onClose();
    void startWorkflow(app, app.workflow('read_quote'), { text, extras: { terms: read?.terms } });
  }

  return (
    <>
      <PaneHeader title="Read a quote" onClose={onClose} />
      {/* biome-ignore lint/a11y/noStaticElementInteractions: “Choose a file” does the same */}
      <div class="quote-body" onDragOver={onDrag} onDrop={onDrag}>
        <textarea
          ref={box}
          class="input quote-box"
          dir="auto"
          aria-label="Text of the quote"
          placeholder="Paste a quote or an email here, or drop a text file."
          spellcheck={false}
          value={draft.value.text}
          onInput={({ currentTarget: { value } }) => {
            // Corrections belong to the quote that they were made for.
            const isSame = Math.abs(value.length - draft.value.text.length) <= 1;
            setDraft(app, project, { text: value, corrected: isSame ? corrected : {} });
          }}
        />
        {refusal && (
          <Notice tone="danger" role="alert">
            {refusal}
          </Notice>
        )}
        {read && (
          <TermsForm
            {...read}
            onChange={(changed) =>
              setDraft(app, project, { ...draft.value, corrected: { ...corrected, ...changed } })
            }
          />
        )}
        <div class="quote-actions">
          {canRead && (
            <Button variant="primary" disabled={!read} onClick={propose}>
              Propose values
            </Button>
          )}
          <Button
            variant={canRead ? 'secondary' : 'primary'}
            disabled={!read}
            onClick={() => read && showQuote(app, sourceOf(idOfText(text), read.terms, today()))}
          >
            Pick figures by hand
          </Button>
          <Button variant="ghost" icon={FileUp} onClick={() => chooser.current?.click()}>
            Choose a file…
          </Button>
          {replaced && (
            <Button variant="ghost" onClick={() => setDraft(app, project, replaced)}>
              Back to the text before
            </Button>
          )}
          <input
            ref={chooser}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              const [file] = currentTarget.files ?? [];
              if (file) void takeFile(app, file);
              currentTarget.value = '';
            }}
          />
        </div>
        <p class="muted">
          {canRead
            ? 'Proposing sends this text and the names of rows to your model. Picking by hand sends nothing.'
            : 'With a model in Settings, every line is proposed at once. Picking by hand sends nothing.'}
        </p>
        <KeptQuotes />
      </div>
    </>
  );
}
