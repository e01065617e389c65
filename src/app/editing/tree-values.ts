// What the views need from tree/, which they may not import themselves.
export { dependenciesOf, dependentsOf } from '../../tree/dependencies';
export { BACKINGS } from '../../tree/evidence-summary';
export { formatMoney, formatTotal, formatValue } from '../../tree/format-value';
export { evidenceOf, fieldOf, isBlank, nameOf, sameValue } from '../../tree/node';
export { DONE_STATUS, fieldsOf, levelName, patternFor, TRACKING_FIELDS } from '../../tree/patterns';
export { searchTree } from '../../tree/search';
export { projectOf } from '../../tree/tree';
export { pathTo } from '../../tree/walk';
