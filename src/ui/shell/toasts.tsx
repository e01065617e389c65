import { CircleAlert, X } from 'lucide-preact';
import type { VNode } from 'preact';
import { dismissToast, type Toast, toasts } from '../../app/toasts';
import { Button, IconButton } from '../kit';
import './toasts.css';

export function Toasts(): VNode {
  return (
    <section class="toasts" aria-label="Notifications" aria-live="polite">
      {toasts.value.map((toast) => (
        <ToastCard key={toast.id} toast={toast} />
      ))}
    </section>
  );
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
        <Button small onClick={act}>
          {action.label}
        </Button>
      )}
      <IconButton small icon={X} label="Dismiss" onClick={() => dismissToast(id)} />
    </div>
  );
}
