export { QUEUE_NAMES, QUEUES } from '../../workflows/listing/draft';
export { definitionOf } from '../../workflows/listing/fields';
export { METHOD_NAMES } from '../../workflows/listing/item';
export { labelsOf } from '../../workflows/listing/metadata';
export { isCounted, tierLabel } from '../../workflows/listing/pricing';
export { detailOf, draftsOf } from '../../workflows/listing/report';
export { percentDown } from '../../workflows/listing/scores';
export { rangeOf } from '../../workflows/listing/valuation';
