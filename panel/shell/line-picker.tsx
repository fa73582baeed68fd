import { useEffect } from 'preact/hooks'
import type { Card } from '../../src/core/records/schema.ts'
import type { LineChoices } from '../../worker/contract.ts'
import { chooseLine, chosenLines, lineName, t } from '../data/index.ts'
import { attempt, Icon, type MenuItem, showMenu } from '../ui/index.ts'
import styles from './shell.module.css'

interface Props {
  card: Card
  choices: LineChoices
  /** The view shows what the model could recall, which is never all stories at once. */
  isShowcase?: boolean
}

/** Narrows the views to one story or project. A card that has only one doesn't get it. */
export function LinePicker({ card, choices, isShowcase }: Props): JSX.Element | null {
  const { lines, current } = choices
  const chosen = chosenLines.value[card.id]
  const isGone = chosen !== undefined && !lines.includes(chosen)
  useEffect(() => void (isGone && attempt(() => chooseLine(card.id, undefined))), [isGone])
  if (lines.length < 2 && chosen === undefined) return null
  const fallback = isShowcase ? current : undefined
  const shown = chosen ?? fallback
  const all = card.voice ? t('所有故事', 'All stories') : t('所有项目', 'All projects')
  const name = shown === undefined ? all : lineName(card, shown, choices)
  const items = (): MenuItem[] => [
    fallback === undefined && { label: all, checked: shown === undefined, run: () => chooseLine(card.id, undefined) },
    ...lines.map((line) => ({
      label: lineName(card, line, choices),
      checked: line === shown,
      run: () => chooseLine(card.id, line),
    })),
  ]
  return (
    <button
      type="button"
      class={styles.linePicker}
      aria-haspopup="menu"
      aria-label={t(`正在看：${name}`, `Showing: ${name}`)}
      onClick={(event) => showMenu(event.currentTarget, items())}
    >
      <Icon name={card.voice ? 'book' : 'desk'} size={14} />
      <span class="ks-ellipsis">{name}</span>
      <Icon name="down" size={14} />
    </button>
  )
}
