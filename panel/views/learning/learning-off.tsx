import type { Card } from '../../../src/core/records/schema.ts'
import { nameOf, t } from '../../data/index.ts'
import { saverOf } from '../../records/fields.tsx'
import { Banner, Button } from '../../ui/index.ts'

export function LearningOff({ card }: { card: Card }): JSX.Element {
  return (
    <Banner actions={<Button onClick={() => saverOf(card)({ learning: true })}>{t('打开', 'Turn on')}</Button>}>
      {t(
        `「${nameOf(card)}」的学习开关关着：和它聊的话不会保存，也不会整理。`,
        `Learning is off for ${nameOf(card)}: nothing said to it is kept or reflected on.`,
      )}
    </Banner>
  )
}
