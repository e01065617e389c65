import type { App } from '../../../app/app';
import { VENDORS, type Vendor } from '../../../app/runs/accounts';
import { selectResearchProvider } from '../../../app/runs/availability';
import { routeTo } from '../../../research/routes';
import type { ModelChoice } from '../suite/suite';

export function vendorsWithKeys(app: App): Vendor[] {
  return VENDORS.filter(({ account }) => app.settings.research.value.keys[account].trim() !== '');
}

/** A vendor's search model as the settings have it. */
export function usualModelOf(app: App, provider: Vendor['id']): ModelChoice {
  return { provider, model: routeTo(provider, app.settings.research.value).searchModel };
}

/** What a run would use unless told otherwise. There is none without a key. */
export function usualModel(app: App): ModelChoice | undefined {
  const provider = selectResearchProvider(app) ?? vendorsWithKeys(app)[0]?.id;
  return provider && usualModelOf(app, provider);
}
