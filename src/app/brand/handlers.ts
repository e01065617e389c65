import { openDialog, openSidePane } from '../layout';

export function openBrandOptions(runId?: string): void {
  openDialog('brand-options', runId);
}

export const BRAND_HANDLERS = {
  brand_options: (): void => openBrandOptions(),
  evaluation: (): void => openSidePane('evaluation'),
};
