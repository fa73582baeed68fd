import type { Collector } from '../collector.ts'
import { asObject, type Loose } from '../loose.ts'

const hasContent = (value: unknown): boolean =>
  typeof value === 'object' && value !== null ? Object.values(value).some(hasContent) : Boolean(value)

/** Lists what a card or book relies on that we keep but never run. Call it once the drafts are in. */
export function listInactive(out: Collector, extensions: Loose): void {
  const { t } = out
  const risu = Object.entries(asObject(extensions.risuai)).map(([key, value]) => [`risuai.${key}`, value] as const)
  for (const [key, value] of [...Object.entries(extensions), ...risu]) {
    const isScript = /(?<!de)script|regex|trigger|tavern_?helper|html|css/i.test(key)
    if (isScript && hasContent(value)) out.skip(t(`脚本 ${key}`, `Scripts in ${key}`), 'neverRun')
  }
  const prose = out.bundle.drafts.flatMap((draft) =>
    draft.kind === 'card' ? [draft.greeting, ...(draft.greetings ?? [])] : 'text' in draft ? draft.text : [],
  )
  const signs: [RegExp, string][] = [
    [/<%/, t('EJS 模板', 'EJS templates')],
    [/\{\{(?:(?:get|set|add|inc|dec)(?:global)?var|#?if\b|#when)/i, t('变量和条件宏', 'Variable and condition macros')],
    [/<UpdateVariable>|\[InitVar\]|\bstat_data\b/i, t('MVU 变量', 'MVU variables')],
    [/<(?:script|style|html|iframe|div)\b/i, t('HTML 面板', 'HTML panels')],
  ]
  for (const [sign, what] of signs) if (prose.some((text) => text && sign.test(text))) out.skip(what, 'neverRun')
}
