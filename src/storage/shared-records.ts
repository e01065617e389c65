import { type ProjectRecords, projectRecords } from './records';

interface SharedRecords<Value> extends Pick<ProjectRecords<Value>, 'list' | 'put'> {
  /** From now on, tells other tabs of each record that is put, and hears of theirs. */
  share(onPutElsewhere: (value: Value) => void): void;
}

/** Records that every tab keeps current, so that none writes an old copy over a newer one. */
export function sharedRecords<Value>(kind: string): SharedRecords<Value> {
  const records = projectRecords<Value>(kind);
  let channel: BroadcastChannel | undefined;
  return {
    list: records.list,
    put(projectId: string, id: string, value: Value): void {
      records.put(projectId, id, value);
      channel?.postMessage(value);
    },
    share(onPutElsewhere: (value: Value) => void): void {
      channel = new BroadcastChannel(`treebeard-${kind}`);
      channel.onmessage = ({ data }): void => onPutElsewhere(data);
    },
  };
}
