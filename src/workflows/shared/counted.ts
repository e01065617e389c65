import { grouped } from '../../common/text';

/** "1 search", "3 searches". */
export function counted(count: number, one: string, many: string = `${one}s`): string {
  return `${grouped(count)} ${count === 1 ? one : many}`;
}
