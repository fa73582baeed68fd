import { useState } from 'preact/hooks'
import { t } from '../data/language.ts'
import { Button } from '../ui/button.tsx'
import { attempt } from '../ui/toast.tsx'
import { tellName } from './conversation.ts'
import styles from './name-question.module.css'

/** Asked once for a card whose greeting has a place for the user's name. */
export function NameQuestion({ id, character }: { id: string; character: string }): JSX.Element {
  const [name, setName] = useState('')
  function submit(event: Event): void {
    event.preventDefault()
    if (name.trim()) attempt(() => tellName(id, name))
  }
  return (
    <form class={styles.question} data-keepsake="name" onSubmit={submit}>
      <label>
        {t(`${character}该怎么称呼你？`, `What should ${character} call you?`)}
        <input value={name} maxLength={40} onInput={(event) => setName(event.currentTarget.value)} />
      </label>
      <Button type="submit">{t('好', 'OK')}</Button>
      <Button onClick={() => tellName(id, '')}>{t('先不说', 'Not now')}</Button>
    </form>
  )
}
