import { Refusal } from '../refusal.ts'

export const showPattern = (source: string): string => `/${source.length > 100 ? `${source.slice(0, 100)}…` : source}/`

/** Compiles a pattern that a user wrote. It may backtrack without end, so whoever runs it needs a time limit. */
export function compilePattern(source: string, flags = ''): RegExp {
  try {
    return new RegExp(source, flags)
  } catch {
    const shown = showPattern(source)
    throw new Refusal('invalid', `正则表达式 ${shown} 写得不对`, `${shown} is not a valid pattern`)
  }
}

/** A trigger key shaped like `/pattern/flags` is a pattern; any other is plain words. */
export function keyPattern(key: string): RegExp | undefined {
  const [, source, flags = ''] = /^\/(.+)\/([dgimsuy]*)$/s.exec(key) ?? []
  return source ? compilePattern(source, flags.replace(/[gy]/g, '')) : undefined
}
