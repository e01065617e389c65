import readXlsxFile from 'read-excel-file/universal';

/** The library reads in one long task, so in the built page this module runs in a worker. */
export function run(bytes: ArrayBuffer): Promise<{ sheet: string; data: unknown[][] }[]> {
  return readXlsxFile(bytes, { trim: false });
}
