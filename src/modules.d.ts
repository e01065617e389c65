declare module '*.css';

declare module 'virtual:patterns' {
  const patterns: unknown[];
  export default patterns;
}

declare module 'virtual:pattern-guides' {
  const guides: unknown[];
  export default guides;
}

declare module '*?raw' {
  const source: string;
  export default source;
}
