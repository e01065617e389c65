// How the sample's fiction is recognised once it is in a plan.
import { hostOf, matchesDomain } from '../../evidence/links';
import type { Source } from '../../evidence/source';
import sample from '../../providers/sample/answer.json';

export const SAMPLE_NAME = 'Sample: 5 MW solar farm';
export const STORY_NAME = 'Sample: a fictional bakery in Leeds';

export const isSampleName = (name: string): boolean =>
  name.includes(SAMPLE_NAME) || name.includes(STORY_NAME);

const SAMPLE_DOMAIN = 'sample.example';

/** Parsing an address is slow, so most are ruled out first. */
export const isSampleSource = ({ url }: Source): boolean =>
  (url.includes(SAMPLE_DOMAIN) && matchesDomain(hostOf(url), SAMPLE_DOMAIN)) ||
  sample.passages.some(({ page }) => page?.url === url);
