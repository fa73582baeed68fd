import { loreBudgetOf, usualLoreBudget } from '../../src/core/lore/budget.ts'
import type { Card } from '../../src/core/records/schema.ts'
import { t } from '../data/index.ts'
import { Setting, TextField } from '../ui/index.ts'
import { controlsFor } from './fields.tsx'

const MOST = 200_000

export function LoreBudget({ card }: { card: Card }): JSX.Element {
  const usual = usualLoreBudget(card)
  function save(text: string): unknown {
    const tokens = Number(text)
    if (Number.isInteger(tokens) && tokens >= 0 && tokens <= MOST)
      return controlsFor(card).save({ loreTokens: text ? tokens : null })
    throw new Error(t(`请填 0 到 ${MOST} 之间的整数`, `enter a whole number from 0 to ${MOST}`))
  }
  return (
    <Setting
      label={t('世界书预算', 'Lore budget')}
      tip={t(
        `每一轮最多附上多少 token 的世界书，一个汉字约一个 token。常驻条目不算在内。留空就是 ${usual}。`,
        `The most tokens of lore that one turn may add; a token is about a word. Constant entries don't count. Empty means ${usual}.`,
      )}
    >
      <TextField type="number" value={String(loreBudgetOf(card))} onSave={save} whenDone />
    </Setting>
  )
}
