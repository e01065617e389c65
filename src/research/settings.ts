import * as v from 'valibot';
import type { VendorId } from '../providers/provider';

const text = v.fallback(v.string(), '');
const enabled = v.fallback(v.boolean(), true);
const disabled = v.fallback(v.boolean(), false);
const modelChoice = v.optional(v.object({ search: text, other: text }), { search: '', other: '' });
const perAccount = { gemini: text, openai: text, anthropic: text };
const noAccounts = { gemini: '', openai: '', anthropic: '' };

export const researchSettingsSchema = v.object({
  keys: v.optional(v.object(perAccount), noAccounts),
  baseUrls: v.optional(v.object({ ...perAccount, wikipedia: text }), {
    ...noAccounts,
    wikipedia: '',
  }),
  /** An empty name means the default model. */
  models: v.optional(
    v.object({ gemini: modelChoice, openai: modelChoice, anthropic: modelChoice }),
    {},
  ),
  preferredProvider: v.fallback(v.picklist(['gemini', 'chatgpt', 'claude']), 'gemini'),
  /** The user took up the offer to search with Claude when no other key could. */
  claudeChosen: disabled,
  webResearch: enabled,
  autoSuggest: enabled,
  showSources: enabled,
  shareTree: enabled,
  stepsAtOnce: v.fallback(v.pipe(v.number(), v.integer(), v.minValue(1), v.maxValue(10)), 3),
});

export type ResearchSettings = v.InferOutput<typeof researchSettingsSchema>;
export type AccountId = keyof ResearchSettings['keys'];

/** Keys go by the company's name, and providers by the product's. */
export const ACCOUNT_OF: Readonly<Record<VendorId, AccountId>> = {
  gemini: 'gemini',
  chatgpt: 'openai',
  claude: 'anthropic',
};

/** The providers that research would try, in order. Claude joins once the user has chosen it. */
export function providerOrder(settings: ResearchSettings): VendorId[] {
  const order = new Set<VendorId>([settings.preferredProvider, 'gemini', 'chatgpt']);
  if (settings.claudeChosen) order.add('claude');
  return [...order].filter((vendor) => settings.keys[ACCOUNT_OF[vendor]].trim() !== '');
}
