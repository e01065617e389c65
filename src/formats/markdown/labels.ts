/** Lines of the form "**Label:** value" that are not fields. */
export const LABELS = {
  total: 'Branch total',
  alternatives: 'Alternatives',
  chosen: 'Chosen alternative',
  dependency: 'Depends on',
} as const;
