import { dialog } from '../layout';

export function openSettings(section?: string): void {
  dialog.value = { name: 'settings', id: section };
}
