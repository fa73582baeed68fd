import type { ComponentChildren } from 'preact'
import { useLayoutEffect } from 'preact/hooks'
import { t } from '../data/language.ts'
import { IconButton } from './button.tsx'
import styles from './floating.module.css'
import { useFloating } from './floating.ts'
import { Icon, type IconName } from './icon.tsx'
import { AboveModals, showLayer, useEscape } from './layer.tsx'
import { attempt } from './toast.tsx'

interface Choice {
  label: string
  /** A smaller second line. */
  hint?: string
  icon?: IconName
  /** Stands where the icon would. */
  picture?: ComponentChildren
  /** Makes it one of a set of options or, with `toggles`, a switch of its own. */
  checked?: boolean
  toggles?: boolean
  danger?: boolean
  /** A failure is shown in a toast. */
  run: () => unknown
}

/** `false` is skipped, for items that don't apply. */
export type MenuItem = Choice | 'divider' | false

function roleOf({ checked, toggles }: Choice): 'menuitem' | 'menuitemcheckbox' | 'menuitemradio' {
  if (checked === undefined) return 'menuitem'
  return toggles ? 'menuitemcheckbox' : 'menuitemradio'
}

function Menu({ anchor, items, close }: { anchor: HTMLElement; items: MenuItem[]; close: () => void }): JSX.Element {
  const menu = useFloating(anchor, 'bottom-start')
  const buttons = (): HTMLElement[] => [...(menu.current?.querySelectorAll('button') ?? [])]
  function leave(): void {
    anchor.focus()
    close()
  }
  useEscape(leave)
  useLayoutEffect(() => {
    const first = buttons().find((button) => button.ariaChecked === 'true') ?? buttons()[0]
    first?.focus({ preventScroll: true })
    const onPress = ({ target }: Event): void => {
      if (!menu.current?.contains(target as Node)) close()
    }
    anchor.ariaExpanded = 'true'
    addEventListener('pointerdown', onPress, true)
    return () => {
      anchor.ariaExpanded = null
      removeEventListener('pointerdown', onPress, true)
    }
  }, [])

  function onKeyDown(event: KeyboardEvent): void {
    const all = buttons()
    const at = all.indexOf(event.target as HTMLElement)
    const next = { ArrowDown: (at + 1) % all.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key]
    if (event.key === 'Tab') leave()
    if (next === undefined) return
    event.preventDefault()
    all.at(next)?.focus()
  }

  function choose(item: Choice): void {
    leave()
    attempt(item.run)
  }

  return (
    <div ref={menu} popover="manual" role="menu" class={styles.menu} onKeyDown={onKeyDown}>
      {items.map((item) => {
        if (!item || item === 'divider') return item && <hr />
        const semantics = { role: roleOf(item), 'aria-checked': item.checked }
        return (
          <button key={item} type="button" {...semantics} data-danger={item.danger} onClick={() => choose(item)}>
            {item.icon ? <Icon name={item.icon} /> : item.picture}
            <span class={styles.words}>
              <span>{item.label}</span>
              {item.hint && <small>{item.hint}</small>}
            </span>
            {item.checked && <Icon name="check" />}
          </button>
        )
      })}
    </div>
  )
}

export function showMenu(anchor: HTMLElement, items: MenuItem[]): void {
  if (anchor.ariaExpanded) return
  showLayer((close) => (
    <AboveModals>
      <Menu anchor={anchor} items={items} close={close} />
    </AboveModals>
  ))
}

export function MoreMenu({ items, label }: { items: MenuItem[]; label?: string }): JSX.Element {
  return (
    <IconButton
      icon="more"
      label={label ?? t('更多', 'More')}
      aria-haspopup="menu"
      onClick={(event) => showMenu(event.currentTarget, items)}
    />
  )
}
