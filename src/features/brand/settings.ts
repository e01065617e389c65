import * as v from 'valibot';
import { lettersOf } from '../../text/fold';

const text = v.fallback(v.string(), '');
const texts = v.fallback(v.array(v.string()), []);

const profileSchema = v.object({
  name: text,
  /** Its own sites. They replace detection from the name. */
  sites: texts,
  statements: texts,
});

/** The settings section "brand": what a question may leave out, and what is known of each brand. */
export const brandSettingsSchema = v.object({
  brand: text,
  market: text,
  category: text,
  /** In words, such as "last quarter". Empty means last year. */
  period: text,
  /** Findings below it are left out. 0 is off. */
  leastConfidence: v.fallback(v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(10)), 0),
  profiles: v.fallback(v.array(profileSchema), []),
});

export type BrandSettings = v.InferOutput<typeof brandSettingsSchema>;
export type BrandProfile = v.InferOutput<typeof profileSchema>;

export function profileOf({ profiles }: BrandSettings, brand: string): BrandProfile | undefined {
  return profiles.find(({ name }) => lettersOf(name) === lettersOf(brand));
}
