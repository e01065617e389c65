// One answer that holds every role.
import type { Handler } from '../stand-in';
import { cited } from './answers';
import { numberOf, pointAt } from './selecting';

const finding = (name: string, role: string, says: string) => ({ name, role, says });

export const OVEN_FINDINGS = [
  finding('Belmark CX5', 'option', 'The half-size electric unit sells for $3,200.'),
  finding('Quorvex Turbo 20', 'option', 'The five-tray model costs $4,100.'),
  finding('Installation', 'add-on', 'A fitter charges $900 to connect water and power.'),
  finding('Price rise', 'risk', 'Steel tariffs could put $450 on an order placed after March.'),
  finding('Average spend', 'fact', 'A small cafe typically pays $3,800.'),
];

export function ovenAnswer(found = OVEN_FINDINGS, optionsFor = 'Combi ovens'): Handler {
  const bullets = found
    .flatMap((one) => [one, ...(one.children ?? [])])
    .map(({ name, says }) => `*   **${name}:** ⟦${name.replace(/\W/g, '').toLowerCase()}|${says}⟧`);
  const prose = `Here is what I found on combi ovens in 2026.\n\n${bullets.join('\n')}\n\nWould you like a comparison?`;
  return (request) => {
    if (request.kind !== 'structure') return cited(prose);
    const nodeOf = ({ says, children = [], ...rest }) => ({
      sentences: [numberOf(request, says)],
      values: [{ field: 'cost', ...pointAt(request, /\$[\d,]*\d/.exec(says)[0], says) }],
      children: children.map(nodeOf),
      ...rest,
    });
    return { json: { summary: [1], findings: [], suggestedNodes: found.map(nodeOf), optionsFor } };
  };
}
