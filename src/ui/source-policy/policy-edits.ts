import * as v from 'valibot';
import { downloadJson } from '../../app/download';
import { isRecord, parseJson } from '../../common/records';
import { hostOf } from '../../evidence/links';
import { type GradedDomain, SourcePolicy } from '../../evidence/source-policy';

export type BlockList = Exclude<keyof SourcePolicy, 'graded'>;

const LARGEST_FILE_BYTES = 100_000;
const DOMAIN = /^[a-z\d-]+(?:\.[a-z\d-]+)+$/;
const LISTS = Object.keys(SourcePolicy.entries);

type Tier = GradedDomain['tier'];

export const TIER_SCORES: Record<Tier, { least: number; usual: number; most: number }> = {
  trusted: { least: 9, usual: 9, most: 10 },
  reputable: { least: 4, usual: 7, most: 8 },
  brand: { least: 4, usual: 8, most: 8 },
  unverified: { least: 1, usual: 3, most: 3 },
};

export function fitsTier({ tier, score }: GradedDomain): boolean {
  return score >= TIER_SCORES[tier].least && score <= TIER_SCORES[tier].most;
}

/** The score follows, unless it fits already. */
export function withTier(rule: GradedDomain, tier: Tier): GradedDomain {
  const moved = { ...rule, tier };
  return fitsTier(moved) ? moved : { ...moved, score: TIER_SCORES[tier].usual };
}

/** The tier follows, unless it fits already. */
export function withScore(rule: GradedDomain, score: number): GradedDomain {
  const tiers = [rule.tier, ...(Object.keys(TIER_SCORES) as Tier[])];
  return tiers.map((tier) => ({ ...rule, tier, score })).find(fitsTier) ?? rule;
}

/** The domains in some typed text, which may hold whole addresses. */
export function readDomains(text: string): { domains: string[] } | { problem: string } {
  const entries = text.split(/[\s,;]+/).filter(Boolean);
  const domains = entries.map((entry) => hostOf(entry.replace(/^\*?\./, '')));
  const bad = entries.find((_, at) => !DOMAIN.test(domains[at] ?? ''));
  if (bad) return { problem: `“${bad}” is not a domain. One looks like example.com.` };
  return { domains: [...new Set(domains)] };
}

/** A domain is in one list at most, so that the user's last word on it holds. */
export function withoutDomains(policy: SourcePolicy, domains: readonly string[]): SourcePolicy {
  const stays = (domain: string): boolean => !domains.includes(domain);
  return {
    graded: policy.graded.filter(({ domain }) => stays(domain)),
    social: policy.social.filter(stays),
    competitors: policy.competitors.filter(stays),
    blocked: policy.blocked.filter(stays),
  };
}

export function withGraded(policy: SourcePolicy, rules: readonly GradedDomain[]): SourcePolicy {
  const rest = withoutDomains(
    policy,
    rules.map(({ domain }) => domain),
  );
  return { ...rest, graded: [...rules, ...rest.graded] };
}

export function withBlocked(
  policy: SourcePolicy,
  list: BlockList,
  domains: readonly string[],
): SourcePolicy {
  const rest = withoutDomains(policy, domains);
  return { ...rest, [list]: [...rest[list], ...domains] };
}

export function exportPolicy(policy: SourcePolicy): void {
  downloadJson(policy, 'source-list.json');
}

export async function readPolicy(
  file: Blob,
): Promise<{ policy: SourcePolicy } | { problem: string }> {
  if (file.size > LARGEST_FILE_BYTES) return { problem: 'A source list can be 100 kB at most.' };
  const data = parseJson(await file.text());
  if (!isRecord(data) || !LISTS.some((list) => Object.hasOwn(data, list))) {
    return { problem: 'This file is not a source list. Choose one that was exported here.' };
  }
  const result = v.safeParse(SourcePolicy, data);
  if (result.success) return { policy: result.output };
  const [issue] = result.issues;
  return { problem: `The list was not imported. At ${v.getDotPath(issue)}: ${issue.message}` };
}
