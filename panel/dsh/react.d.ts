// DSH supplies React at run time; the shim needs only this much of it.
declare module 'react' {
  export function createElement(type: string, props: object): unknown
  export function useRef<Value>(initial: null): { current: Value | null }
  export function useLayoutEffect(effect: () => unknown, deps?: unknown[]): void
}
