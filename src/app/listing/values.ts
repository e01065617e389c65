export { CONDITIONS } from '../../workflows/listing/condition';
export { QUEUE_NAMES, QUEUES } from '../../workflows/listing/draft';
export { definitionOf, labelsOf } from '../../workflows/listing/fields';
export { METHOD_NAMES } from '../../workflows/listing/item';
export { isCounted, tierLabel } from '../../workflows/listing/pricing';
export { detailOf, draftsOf } from '../../workflows/listing/report';
export { percentDown } from '../../workflows/listing/scores';
export { rangeOf } from '../../workflows/listing/valuation';
