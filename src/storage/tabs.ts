const channel = globalThis.BroadcastChannel ? new BroadcastChannel('treebeard') : null;

/** Tells the other tabs that a stored project has changed. They read the change from the store. */
export function announceChange(projectId: string): void {
  channel?.postMessage(projectId);
}

export function onChangeElsewhere(listener: (projectId: string) => void): void {
  channel?.addEventListener('message', ({ data }) => listener(String(data)));
}
