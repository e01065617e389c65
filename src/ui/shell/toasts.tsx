import { CircleAlert, X } from 'lucide-preact';
import { createPortal, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { dialog } from '../../app/layout';
import { project } from '../../app/project';
import { dismissToast, type Toast, toasts } from '../../app/toasts';
import { Button, IconButton } from '../kit';
import './toasts.css';

export function Toasts(): VNode {
  // A modal dialog makes the rest of the page inert, so toasts move into it while it is open.
  const [modal, setModal] = useState<Element | null>(null);
  dialog.value;
  useEffect(() => setModal(document.querySelector('dialog[open]')));
  const shown = toasts.value.filter(
    ({ projectId }) => !projectId || projectId === project.value.id,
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
  function act(): void {
    dismissToast(id);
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
      <IconButton small icon={X} label="Dismiss" onClick={() => dismissToast(id)} />
    </div>
  );
}
