import * as v from 'valibot';
import { words } from '../text/patterns';
import { hostOf, matchesDomain } from './links';

const Domain = v.pipe(
  v.string(),
  v.transform((text) => hostOf(text.trim().replace(/^\*?\./, ''))),
  v.nonEmpty('A domain looks like example.com.'),
);
const SCORE_RANGE = 'A score is a whole number from 1 to 10.';

const GradedDomain = v.object({
  domain: Domain,
  tier: v.picklist(['trusted', 'reputable', 'brand', 'unverified']),
  score: v.pipe(
    v.number(),
    v.integer(SCORE_RANGE),
    v.minValue(1, SCORE_RANGE),
    v.maxValue(10, SCORE_RANGE),
  ),
});
export type GradedDomain = v.InferOutput<typeof GradedDomain>;

const graded = (tier: GradedDomain['tier'], score: number, domains: string): GradedDomain[] =>
  words(domains).map((domain) => ({ domain, tier, score }));

const GRADED = [
  ...graded('trusted', 10, 'reuters.com bloomberg.com bloomberg.co.jp ft.com wsj.com kantar.com'),
  ...graded(
    'trusted',
    9,
    `adweek.com adage.com thedrum.com campaignlive.com campaignlive.co.uk
    marketingweek.com mckinsey.com mckinsey.de mintel.com euromonitor.com`,
  ),
  ...graded(
    'reputable',
    8,
    `cnbc.com bbc.com bbc.co.uk theguardian.com guardian.co.uk nytimes.com
    marketingdive.com wwd.com`,
  ),
  ...graded(
    'reputable',
    7,
    `forbes.com businessinsider.com businessinsider.de businessinsider.in
    businessinsider.jp finance.yahoo.com finance.yahoo.co.jp`,
  ),
];

const SOCIAL = words(`x.com twitter.com t.co tiktok.com instagram.com instagr.am ig.me facebook.com
  fb.com fb.me fb.watch reddit.com redd.it linkedin.com lnkd.in pinterest.com pin.it pinterest.ca
  pinterest.co.uk pinterest.com.au pinterest.com.mx pinterest.de pinterest.es pinterest.fr
  pinterest.it pinterest.jp snapchat.com youtube.com youtu.be youtube-nocookie.com threads.net
  threads.com`);
const COMPETITORS = words('ipsos.com ipsos-mori.com nielsen.com nielseniq.com niq.com gfk.com');

const domains = (defaults: string[]): v.GenericSchema<unknown, string[]> =>
  v.optional(v.array(Domain), () => [...defaults]);

/** How publishers are graded. Parsing fills what is missing and reduces addresses to domains. */
export const SourcePolicy = v.object({
  graded: v.optional(v.array(GradedDomain), () => [...GRADED]),
  /** The two default block lists, which apply to brand research only. */
  social: domains(SOCIAL),
  competitors: domains(COMPETITORS),
  /** The user's own blocked domains, which apply everywhere. */
  blocked: domains([]),
});
export type SourcePolicy = v.InferOutput<typeof SourcePolicy>;

export const DEFAULT_POLICY: SourcePolicy = {
  graded: GRADED,
  social: SOCIAL,
  competitors: COMPETITORS,
  blocked: [],
};

export function blockedDomainsOf(
  policy: SourcePolicy,
  { defaultBlocks }: { defaultBlocks: boolean },
): string[] {
  const lists = defaultBlocks
    ? [policy.blocked, policy.social, policy.competitors]
    : [policy.blocked];
  return [...new Set(lists.flat())];
}

/** Graded domains that are more specific than a default block, and so are let through it. */
export function exceptionsOf(policy: SourcePolicy): string[] {
  const lists = [...policy.social, ...policy.competitors];
  return policy.graded
    .map(({ domain }) => domain)
    .filter(
      (domain) => !lists.includes(domain) && lists.some((parent) => domain.endsWith(`.${parent}`)),
    )
    .filter(
      (domain) =>
        !policy.blocked.some((own) => matchesDomain(domain, own) || matchesDomain(own, domain)),
    );
}
