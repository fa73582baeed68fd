import { t } from '../data/language.ts'
import { Button } from '../ui/button.tsx'
import styles from './chat.module.css'
import { allowFirstWord } from './conversation.ts'
import { askToNotify } from './first-words.ts'

export function FirstWordOffer({ id, name }: { id: string; name: string }): JSX.Element {
  function accept(): Promise<void> {
    askToNotify()
    return allowFirstWord(id, true)
  }
  return (
    <p class={styles.unkept} data-keepsake="first-word">
      {t(`到了日子或说好的时间，让${name}先来找你？`, `May ${name} write first, when a day or a reminder is due?`)}
      <Button onClick={accept}>{t('好', 'Yes')}</Button>
      <Button onClick={() => allowFirstWord(id, false)}>{t('不用', 'No')}</Button>
    </p>
  )
}
