import * as v from 'valibot';

/** The description reaches the model as part of the JSON schema. */
export function described<Input, Output>(
  schema: v.GenericSchema<Input, Output>,
  description: string,
): v.GenericSchema<Input, Output> {
  return v.pipe(schema, v.description(description));
}
