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

const ESCAPE_OR_CLASS = /\\(?:[bBdDsSwWnrt]|\W)|\\.[\w{}<>=,]*|\[(?:\\.|[^\\\]])*\]/gs
const INNERMOST_GROUP = /\([^()]*\)/g

/** Every match holds one of these. It errs towards fewer letters, down to an empty text, which rules out nothing. */
export function neededWords({ source }: RegExp): string[] {
  let plain = source.replace(ESCAPE_OR_CLASS, '.').replace(/^\.*\((?:\?:|(?!\?))([^()]*)\)\.*$/, '$1')
  while (plain.search(INNERMOST_GROUP) >= 0) plain = plain.replace(INNERMOST_GROUP, '.')
  return plain.split('|').map((branch) => {
    const runs = branch.replace(/.?(?:[?*]|\{[\d,]*\})/gs, '.').match(/[a-z\d一-鿿]+/gi) ?? []
    return runs.reduce((longest, run) => (run.length > longest.length ? run : longest), '')
  })
}
