declare module '*.css';

declare module 'virtual:patterns' {
  const patterns: unknown[];
  export default patterns;
}
