import { useEffect, useRef } from 'preact/hooks'
import { chooseCard, openConversation } from '../data/chosen-card.ts'
import { nameOf, t } from '../data/language.ts'
import { usePulse } from '../data/pulse.ts'
import { useLoad } from '../data/use-load.ts'
import type { Islands } from '../dsh/types.ts'
import { attempt } from '../ui/toast.tsx'
import styles from './chat.module.css'
import { conversations, readConversation, switchTo, turnOn } from './conversation.ts'
import { useWantedChat } from './wanted-chat.ts'

const LONG_PRESS = 500

/** Does the opposite of what the user sees, with the card that the host would use now. */
async function flip(id: string): Promise<void> {
  if (conversations.peek()[id]?.card) await switchTo(id, null)
  else await turnOn(id, (await readConversation(id)).shown?.id)
}

/** Loaded late, to keep small what every DSH page loads. */
async function openMenu(id: string, anchor: HTMLElement): Promise<void> {
  await (await import('./toggle-menu.tsx')).openMenu(id, anchor)
}

/** The blank conversation that was last on screen. Changing its workspace replaces it with another. */
let lastBlank: string | undefined

async function carryIncognito(id: string, blank: boolean): Promise<void> {
  const before = lastBlank === id ? undefined : conversations.peek()[lastBlank ?? '']
  lastBlank = blank ? id : undefined
  if (blank && before?.incognito) await switchTo(id, before.card, true)
}

export function Toggle(props: Islands['toggle']): JSX.Element | null {
  const { conversation: id, running, blank } = props
  useWantedChat(props)
  const { error } = useLoad(() => readConversation(id), [id, running], usePulse())
  const press = useRef({ timer: 0, wasLong: false }).current
  const state = conversations.value[id]
  useEffect(() => void (state?.card && chooseCard(state.card)), [state?.card])
  useEffect(() => {
    const viewpoint = { line: state?.story ?? undefined, thread: id, fork: state?.fork }
    openConversation.value = state?.card ? { card: state.card, viewpoint } : undefined
  }, [id, state?.card, state?.story])
  useEffect(() => void attempt(() => carryIncognito(id, blank)), [blank])
  if (!state && !error) return null
  const isOn = Boolean(state?.card)
  // Someone who has never started a story is not told that they are in one.
  const hasStories = state?.story && (state.stories.length > 1 || state.stories[0]?.id !== state.story)
  const story = hasStories && (state.stories.find((each) => each.id === state.story)?.name ?? t('新故事', 'New story'))

  function menu(event: Event): void {
    event.preventDefault()
    const anchor = event.currentTarget as HTMLElement
    attempt(() => openMenu(id, anchor))
  }
  function startPress(event: PointerEvent): void {
    press.wasLong = false
    if (event.button !== 0) return
    const anchor = event.currentTarget as HTMLElement
    press.timer = window.setTimeout(() => {
      press.wasLong = true
      attempt(() => openMenu(id, anchor))
    }, LONG_PRESS)
  }
  const endPress = (): void => clearTimeout(press.timer)

  return (
    <button
      type="button"
      class={styles.toggle}
      data-keepsake="toggle"
      aria-pressed={isOn}
      aria-haspopup="menu"
      title={error || t('点击开关；右键或长按换人物卡', 'Click to switch; right-click or hold to change card')}
      // A click from the keyboard has no detail, and follows no press.
      onClick={({ detail }) => (press.wasLong && detail > 0) || attempt(() => flip(id))}
      onContextMenu={menu}
      onKeyDown={(event) => (event.key === 'ArrowDown' || event.key === 'ArrowUp') && menu(event)}
      onPointerDown={startPress}
      onPointerUp={endPress}
      onPointerLeave={endPress}
    >
      <span class={styles.name}>{state?.shown ? nameOf(state.shown) : t('念念', 'Keepsake')}</span>{' '}
      <b>{isOn ? t('开', 'On') : state ? t('关', 'Off') : t('出了问题', 'has a problem')}</b>
      {story && <span class={styles.name}> · {story}</span>}
      {state?.mode === 'work' && <span> {t('· 工作', '· Work')}</span>}
      {isOn && state?.incognito && <span> {t('· 无痕', '· Incognito')}</span>}
    </button>
  )
}
