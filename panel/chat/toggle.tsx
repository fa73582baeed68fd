import { useEffect, useRef } from 'preact/hooks'
import { host, read } from '../../src/client/host.ts'
import { chooseCard } from '../data/chosen-card.ts'
import { nameOf, t } from '../data/language.ts'
import { usePulse } from '../data/pulse.ts'
import { useLoad } from '../data/use-load.ts'
import type { Islands } from '../dsh/types.ts'
import { Avatar, pictureUrl } from '../ui/avatar.tsx'

import { attempt } from '../ui/toast.tsx'
import styles from './chat.module.css'
import { conversations, readConversation, switchTo } from './conversation.ts'

const LONG_PRESS = 500

async function turnOn(id: string, card: string | undefined): Promise<void> {
  if (!card) throw new Error(t('还没有人物卡，先到念念里新建一张吧。', 'There is no card yet; create one in Keepsake.'))
  await switchTo(id, card)
  if (conversations.peek()[id]?.enabled) return
  throw new Error(
    t('念念的总开关关着，请先在“参数”里打开。', "Keepsake's master switch is off; turn it on in its settings."),
  )
}

/** Does the opposite of what the user sees, with the card that the host would use now. */
async function flip(id: string): Promise<void> {
  if (conversations.peek()[id]?.card) await switchTo(id, null)
  else await turnOn(id, (await readConversation(id)).shown?.id)
}

async function openMenu(id: string, anchor: HTMLElement): Promise<void> {
  const [cards, { card, shown, incognito }] = await Promise.all([read(host.cards.$get()), readConversation(id)])
  // Loaded late, to keep small what every DSH page loads.
  const { showMenu } = await import('../ui/menu.tsx')
  showMenu(anchor, [
    { label: t('关闭人物卡', 'Off'), checked: card === null, run: () => switchTo(id, null) },
    ...cards.map((other) => ({
      label: nameOf(other),
      hint: other.title,
      picture: <Avatar name={other.name} url={other.picture && pictureUrl(other.picture)} />,
      checked: other.id === card,
      run: () => turnOn(id, other.id),
    })),
    'divider',
    {
      label: t('无痕', 'Incognito'),
      hint: t(
        '想得起以前的事，从现在起不记。之前记下的还在，DSH 的记录和模型服务商照常收到。',
        'Recalls the past and keeps nothing from now on. What was kept stays, and DSH and your model provider still get the chat.',
      ),
      checked: incognito,
      toggles: true,
      run: () => switchTo(id, incognito ? card : (shown?.id ?? null), !incognito),
    },
  ])
}

/** The blank conversation that was last on screen. Changing its workspace replaces it with another. */
let lastBlank: string | undefined

async function carryIncognito(id: string, blank: boolean): Promise<void> {
  const before = lastBlank === id ? undefined : conversations.peek()[lastBlank ?? '']
  lastBlank = blank ? id : undefined
  if (blank && before?.incognito) await switchTo(id, before.card, true)
}

export function Toggle({ conversation: id, running, blank }: Islands['toggle']): JSX.Element | null {
  const { error } = useLoad(() => readConversation(id), [id, running], usePulse())
  const press = useRef({ timer: 0, wasLong: false }).current
  const state = conversations.value[id]
  useEffect(() => void (state?.card && chooseCard(state.card)), [state?.card])
  useEffect(() => void attempt(() => carryIncognito(id, blank)), [blank])
  if (!state && !error) return null
  const isOn = Boolean(state?.card)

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
      {isOn && state?.incognito && <span> {t('· 无痕', '· Incognito')}</span>}
    </button>
  )
}
