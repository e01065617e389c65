import * as v from 'valibot';
import { isRecord, parseJson } from '../../common/records';
import { hostOf } from '../../evidence/links';
import { type GradedDomain, SourcePolicy } from '../../evidence/source-policy';
import { downloadJson } from '../files/download';

export { DEFAULT_POLICY } from '../../evidence/source-policy';

export type BlockList = Exclude<keyof SourcePolicy, 'graded'>;

const LARGEST_FILE_BYTES = 100_000;
const DOMAIN = /^[a-z\d-]+(?:\.[a-z\d-]+)+$/;
const LISTS = Object.keys(SourcePolicy.entries);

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
