import { type Signal, signal } from '@preact/signals';

interface WorkspaceNotice {
  readonly text: string;
  readonly details?: readonly string[];
  /** Shown only while this project is open. */
  readonly projectId?: string;
}

/** Something about a file or a stored project that the user should read. It stays until closed. */
export const notice: Signal<WorkspaceNotice | null> = signal(null);

export function showNotice(content: WorkspaceNotice): void {
  notice.value = content;
}
