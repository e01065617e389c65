// A stand-in that plays a model for topic research, enrichment, deep research, columns and refresh.
import type { Handler, Script, StandInRequest } from '../stand-in';
import { byParagraph, firstValue, numberOf, pointAt } from './selecting';

const VENDORS = [
  {
    name: 'Halden Power HP-250',
    vendor: 'Halden Power',
    cost: '$182,000',
    leadTime: '14 weeks',
    site: 'halden',
  },
  {
    name: 'Quorvex String 350',
    vendor: 'Quorvex',
    cost: '$164,500',
    leadTime: '20 weeks',
    site: 'quorvex',
  },
  {
    name: 'Nimbral Central N5',
    vendor: 'Nimbral',
    cost: '$210,000',
    leadTime: '9 weeks',
    site: 'nimbral',
  },
];

const page = (site: string, title: string) => ({ url: `https://${site}.example/page`, title });

export const questionOf = ({ prompt }: Pick<StandInRequest, 'prompt'>) =>
  prompt.match(/<question>\n(.*?)\n<\/question>/s)?.[1] ?? '';

/** Between 4 and 23, and always the same for one name. */
export const weeksFor = (name: string) => 4 + (name.length % 20);

function vendorAnswer(): Script {
  const offers = VENDORS.map(({ name, cost, leadTime, site, vendor }) => ({
    text: `- **${name}**: ${vendor} quotes ${cost} for a 5 MW plant, with a lead time of ${leadTime}.\n`,
    sources: [page(site, `${vendor} price list`)],
  }));
  return {
    prose: [{ text: 'Three suppliers quote for a plant of this size.\n\n' }, ...offers],
    queries: ['utility inverter suppliers prices'],
  };
}

function vendorArrangement(request: StandInRequest): Script {
  const nodes = VENDORS.map(({ name, cost, leadTime, vendor }) => ({
    name,
    sentences: [numberOf(request, name)],
    values: Object.entries({ cost, leadTime, vendor }).map(([field, words]) => ({
      field,
      ...pointAt(request, words, name),
    })),
  }));
  return {
    json: {
      summary: [1],
      findings: nodes.map(({ name, sentences }) => ({ topic: name, sentences })),
      suggestedNodes: nodes,
      optionsFor: 'Inverter suppliers',
    },
  };
}

function cellAnswer(question: string): Script {
  const [, field, name] = question.match(/^(Lead time|Cost) of (.+)$/) ?? [];
  const sources = [page('catalogue', 'Supplier catalogue')];
  if (/permit/i.test(question)) return { text: 'No relevant information was found.' };
  if (field === 'Lead time')
    return { prose: [{ text: `The lead time of ${name} is ${weeksFor(name)} weeks.`, sources }] };
  if (field === 'Cost')
    return { prose: [{ text: `${name} costs $${weeksFor(name)},000.`, sources }] };
  return { prose: [{ text: `Yes, that holds for ${question.split(':')[0]}.`, sources }] };
}

function enrichAnswer(name: string): Script {
  return {
    prose: [
      {
        text: `${name} is standard equipment on utility solar sites.`,
        sources: [page('handbook', 'Solar handbook')],
      },
      { text: ' It costs $48,000.\n\n', sources: [page('catalogue', 'Supplier catalogue')] },
      {
        text: '- **Commissioning test**: The grid operator requires one.\n',
        sources: [page('grid', 'Grid code')],
      },
      {
        text: '- **Spare parts kit**: Recommended on remote sites.\n',
        sources: [page('handbook', 'Solar handbook')],
      },
    ],
  };
}

const PART_ANSWERS: Record<string, [name: string, fact: string, site: string][]> = {
  'Which battery chemistries are in use?': [
    ['Lithium iron phosphate', 'It leads new grid projects.', 'survey'],
    ['Ardent Cube 2', 'This container costs $410,000.', 'dealer'],
  ],
  'Which containers are on sale?': [
    ['Ardent Cube 2', 'The maker lists it at $385,000.', 'maker'],
    ['Borealis Stack', 'It costs $520,000.', 'borealis'],
  ],
  'Which fire codes apply?': [['Spacing rule', 'Containers stand 3 m apart.', 'code']],
  'What does insurance cost?': [],
  'How long do the cells last?': [['Cycle life', 'Cells last 6,000 cycles.', 'lab']],
};

function partAnswer(question: string): Script {
  const facts = PART_ANSWERS[question] ?? [
    [`Evidence on ${question}`, 'A recent review covers it.', 'review'],
  ];
  if (facts.length === 0) return { text: 'No relevant information was found.' };
  return {
    prose: facts.map(([name, fact, site]) => ({
      text: `- **${name}**: ${fact}\n`,
      sources: [page(site, `${site} report`)],
    })),
  };
}

const [CHEMISTRIES, CONTAINERS, CODES, INSURANCE, LIFE] = Object.keys(PART_ANSWERS);

const STRUCTURED: Record<string, unknown> = {
  research_plan: {
    sections: [
      { title: 'Technology', questions: [CHEMISTRIES, CONTAINERS] },
      { title: 'Risk', questions: [CODES, INSURANCE] },
    ],
  },
  gaps: { followUps: [{ question: LIFE, under: 1 }] },
  synthesis: {
    summary: [1, 3],
    disagreements: [],
  },
};

export const planningScenario: Handler = (request) => {
  const { kind, schemaName = '', prompt, instructions } = request;
  const question = questionOf(request);
  if (kind === 'models') return {};
  if (kind === 'structure') {
    if (schemaName in STRUCTURED) return { json: STRUCTURED[schemaName] };
    if (schemaName === 'value') return firstValue(request);
    if (prompt.includes('Three suppliers quote')) return vendorArrangement(request);
    return byParagraph(request, instructions.includes('"subject"'));
  }
  if (instructions.includes('look up one fact')) return cellAnswer(question);
  if (prompt.includes('<topic>')) return partAnswer(question);
  if (prompt.includes('name of an item in a plan')) return enrichAnswer(question);
  return vendorAnswer();
};
