import type { JSX } from 'preact'
import type { Card } from '../../../src/core/records/schema.ts'
import { api } from '../../data/api.ts'
import { nameOf, t } from '../../data/language.ts'
import { Button } from '../../ui/button.tsx'
import { Banner } from '../../ui/layout.tsx'

export function LearningOff({ card }: { card: Card }): JSX.Element {
  const turnOn = (): unknown => api.write.update(card.id, { learning: true })
  return (
    <Banner actions={<Button onClick={turnOn}>{t('打开', 'Turn on')}</Button>}>
      {t(
        `「${nameOf(card)}」的学习开关关着：和它聊的话不会保存，也不会整理。`,
        `Learning is off for ${nameOf(card)}: nothing said to it is kept or reflected on.`,
      )}
    </Banner>
  )
}
