import { routeTo } from '../../research/routes';
import type { ModelChoice } from '../../workflows/evaluation/suite';
import { VENDORS, type Vendor } from '../runs/accounts';
import { selectResearchProvider } from '../runs/availability';
import { researchSettings } from '../settings';

export function vendorsWithKeys(): Vendor[] {
  return VENDORS.filter(({ account }) => researchSettings.value.keys[account].trim() !== '');
}

/** A vendor's search model as the settings have it. */
export function usualModelOf(provider: Vendor['id']): ModelChoice {
  return { provider, model: routeTo(provider, researchSettings.value).searchModel };
}

/** What a run would use unless told otherwise. There is none without a key. */
export function usualModel(): ModelChoice | undefined {
  const provider = selectResearchProvider() ?? vendorsWithKeys()[0]?.id;
  return provider && usualModelOf(provider);
}
