import type { Proposal } from '../../merge/proposal';
import type { Report } from '../report';
import type { Investigation } from './investigate';

/** The report of a run that asked one question. */
export function simpleReport(result: Investigation, proposal: Proposal): Report {
  const { status, message, summary, findings, sources, blockedClaims } = result;
  return {
    status,
    message,
    summary,
    counts: blockedClaims > 0 ? [`${blockedClaims} dropped for blocked sources`] : [],
    sections: findings.length > 0 ? [{ title: 'Key findings', findings }] : [],
    sources,
    proposal: proposal.suggestions.length > 0 ? proposal : undefined,
  };
}
