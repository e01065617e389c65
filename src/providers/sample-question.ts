/** The only question that the sample answers. */
export const SAMPLE_QUESTION = 'Who supplies string inverters for a small solar farm?';
