export { ASSISTANT_NAME } from '../assistant/name';
