import { CircleAlert, X } from 'lucide-preact';
import { createPortal, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Toast } from '../../app/toasts';
import { Button, IconButton } from '../kit';
import { useApp } from '../use-app';
import './toasts.css';

export function Toasts(): VNode {
  const app = useApp();
  // A modal dialog makes the rest of the page inert, so toasts move into it while it is open.
  const [modal, setModal] = useState<Element | null>(null);
  app.layout.dialog.value;
  useEffect(() => setModal(document.querySelector('dialog[open]')));
  const shown = app.toasts.shown.value.filter(
    ({ projectId }) => !projectId || projectId === app.project.value.id,
  );
  const region = (
    <section class="toasts" aria-label="Notifications" aria-live="polite">
      {shown.map((toast) => (
        <ToastCard key={toast.id} toast={toast} />
      ))}
    </section>
  );
  return modal ? createPortal(region, modal) : region;
}

function ToastCard({ toast: { id, text, tone, action } }: { toast: Toast }): VNode {
  const app = useApp();
  function act(): void {
    app.toasts.dismiss(id);
    action?.run();
  }
  return (
    <div class="toast" role={tone === 'error' ? 'alert' : 'status'}>
      {tone === 'error' && <CircleAlert size={15} aria-hidden />}
      {action?.anywhere ? (
        <button type="button" class="toast-text" dir="auto" tabIndex={-1} onClick={act}>
          {text}
        </button>
      ) : (
        <span dir="auto">{text}</span>
      )}
      {action && (
        <Button
          small
          aria-label={action.label === 'Undo' ? `Undo: ${text}` : undefined}
          onClick={act}
        >
          {action.label}
        </Button>
      )}
      <IconButton small icon={X} label="Dismiss" onClick={() => app.toasts.dismiss(id)} />
    </div>
  );
}
