import type { JSX } from 'preact'
import { t } from '../data/language.ts'
import { Button } from '../ui/button.tsx'
import styles from './chat.module.css'
import { keepTurn } from './conversation.ts'

/** Says that a turn was left out, which was a guess, and offers to keep it. */
export const Unkept = ({ conversation, turn, text }: Record<'conversation' | 'turn' | 'text', string>): JSX.Element => (
  <p class={styles.unkept} role="status" data-keepsake="unkept">
    {text}
    <Button onClick={() => keepTurn(conversation, turn)}>{t('还是记下', 'Keep it after all')}</Button>
  </p>
)
