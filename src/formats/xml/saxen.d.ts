declare module 'saxen' {
  type GetContext = () => { data: string; line: number };

  export class Parser {
    on(
      event: 'openTag',
      listener: (
        name: string,
        getAttributes: () => Record<string, string>,
        decode: unknown,
        isSelfClosing: boolean,
        getContext: GetContext,
      ) => void,
    ): void;
    on(event: 'closeTag' | 'text' | 'cdata', listener: (value: string) => void): void;
    on(event: 'warn' | 'error', listener: (error: Error, getContext: GetContext) => void): void;
    write(xml: string): void;
    end(): void;
  }
}
