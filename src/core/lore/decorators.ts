const KNOWN = [
  'activate',
  'dont_activate',
  'additional_keys',
  'exclude_keys',
  'scan_depth',
  'activate_only_after',
] as const

type Decorators = Partial<Record<(typeof KNOWN)[number], string>>

/** Reads the `@@name value` lines atop a lore entry. A `@@@` line counts only when the line above it is unknown. */
export function splitDecorators(text: string): { body: string; decorators: Decorators } {
  const decorators: Decorators = {}
  const line = /\s*@@(@?)(\w+)(.*)/y
  let end = 0
  let needsFallback = false
  for (let match = line.exec(text); match; match = line.exec(text)) {
    end = line.lastIndex
    const [, isFallback, word, value = ''] = match
    if (isFallback && !needsFallback) continue
    const name = KNOWN.find((known) => known === word)
    needsFallback = !name
    if (name)
      decorators[name] = name.endsWith('_keys') && decorators[name] ? `${decorators[name]},${value}` : value.trim()
  }
  return { body: text.slice(end).trim(), decorators }
}
