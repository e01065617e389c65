// What the views need from tree/, which they may not import themselves.
export { dependenciesOf } from '../../tree/dependencies';
export { formatMoney, formatTotal, formatValue } from '../../tree/format-value';
export { fieldOf, isBlank, nameOf } from '../../tree/node';
export { DONE_STATUS, fieldsOf, levelName } from '../../tree/patterns';
export { searchTree } from '../../tree/search';
export { projectOf } from '../../tree/tree';
export { pathTo } from '../../tree/walk';
