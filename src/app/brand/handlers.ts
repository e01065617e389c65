import { dialog, openSidePane } from '../layout';

export function openBrandOptions(runId?: string): void {
  dialog.value = { name: 'brand-options', id: runId };
}

export const BRAND_HANDLERS = {
  brand_options: (): void => openBrandOptions(),
  evaluation: (): void => openSidePane('evaluation'),
};
