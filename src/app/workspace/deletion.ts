const listeners = new Set<(projectId: string) => void>();

/** Hears of a project that this tab is about to delete, or that another tab has deleted. */
export function onProjectDeleted(listener: (projectId: string) => void): void {
  listeners.add(listener);
}

export function announceDeletion(projectId: string): void {
  for (const listener of listeners) listener(projectId);
}
