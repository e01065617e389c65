import defer * as tldts from 'tldts';
import { fold } from '../text/fold';
import { words } from '../text/patterns';
import { matchesDomain, publisherOf, type SourceLike } from './links';
import type { SourcePolicy } from './source-policy';

export type Tier = 'trusted' | 'reputable' | 'brand' | 'unverified' | 'blocked';

/** A grade of the publisher, not of the claim. */
export interface Grade {
  readonly tier: Tier;
  readonly score: number;
}

interface GradeContext {
  readonly brand?: string;
  /** The brand's sites as the user corrected them. They replace detection from the name. */
  readonly brandDomains?: readonly string[];
  /** Whether the social and competitor lists apply. They do unless this is false. */
  readonly defaultBlocks?: boolean;
}

const BLOCKED: Grade = { tier: 'blocked', score: 0 };
const BRAND: Grade = { tier: 'brand', score: 8 };
const UNVERIFIED: Grade = { tier: 'unverified', score: 3 };

const COMPANY_WORDS = new Set(
  words('the inc ltd llc plc corp corporation co company group gmbh ag sa se nv'),
);
/** Anyone can have a brand's name under a novelty or free ending, so those prove nothing. */
const USUAL_ENDING = /(?:^|\.)(?:com|net|org|app|dev|example|(?!tk|ml|ga|cf|gq)[a-z]{2})$/;

/** The labels that a brand might register: "H&M" gives hm and handm. */
function labelsOf(brand: string): string[] {
  const name = fold(brand);
  return [name, name.replace(/[&+]/g, ' and ')].flatMap((spelling) => {
    const parts = spelling.replace(/['’.]/g, '').match(/[a-z\d]+/g) ?? [];
    const core = parts.filter((part) => !COMPANY_WORDS.has(part)).join('');
    if (!core) return parts.join('');
    return [parts.join(''), core, ...words('inc group company').map((word) => core + word)];
  });
}

function isBrandSite(host: string, { brand, brandDomains }: GradeContext): boolean {
  if (brandDomains?.length) return brandDomains.some((domain) => matchesDomain(host, domain));
  if (!brand) return false;
  if (matchesDomain(host, brand) && brand.includes('.')) return true;
  // Private suffixes stay off: nike.github.io belongs to GitHub's domain, not to Nike.
  const { domainWithoutSuffix, publicSuffix } = tldts.parse(host, { allowPrivateDomains: false });
  if (!domainWithoutSuffix || !USUAL_ENDING.test(publicSuffix ?? '')) return false;
  return labelsOf(brand).includes(domainWithoutSuffix.replaceAll('-', ''));
}

/** The grade that a list gives a host. The user's own blocks win; then the most specific rule. */
export function listedGrade(
  source: SourceLike,
  policy: SourcePolicy,
  { defaultBlocks }: Pick<GradeContext, 'defaultBlocks'>,
): Grade | undefined {
  const host = publisherOf(source);
  if (!host) return undefined;
  if (policy.blocked.some((domain) => matchesDomain(host, domain))) return BLOCKED;
  const blocks = defaultBlocks === false ? [] : [...policy.social, ...policy.competitors];
  const [rule] = [...blocks.map((domain) => ({ domain, ...BLOCKED })), ...policy.graded]
    .filter(({ domain }) => `.${host}`.endsWith(`.${domain}`))
    .sort((a, b) => b.domain.length - a.domain.length);
  return rule && { tier: rule.tier, score: rule.score };
}

/** As brand research grades: a host on no list is the brand's own site, or unverified. */
export function gradeSource(
  source: string | SourceLike,
  policy: SourcePolicy,
  context: GradeContext = {},
): Grade {
  const page = typeof source === 'string' ? { url: source } : source;
  const listed = listedGrade(page, policy, context);
  if (listed) return listed;
  const host = publisherOf(page);
  return host && isBrandSite(host, context) ? BRAND : UNVERIFIED;
}

/** The share of the sources shown that are trusted, from 0 to 1. Blocked ones are never shown. */
export function trustedRatio(grades: readonly Pick<Grade, 'tier'>[]): number {
  const shown = grades.filter(({ tier }) => tier !== 'blocked');
  return shown.filter(({ tier }) => tier === 'trusted').length / (shown.length || 1);
}
