import { useLayoutEffect, useRef } from 'preact/hooks'
import { withStorage } from '../data/chosen-card.ts'
import { t } from '../data/language.ts'
import { Button } from './button.tsx'
import styles from './controls.module.css'
import { attempt } from './toast.tsx'

/** Enter, but not the one that ends an IME's composition, which Safari reports only by this key code. */
export const isEnter = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !event.isComposing && event.keyCode !== 229

interface ComposerProps {
  /** Names its draft: one per card and box. */
  name: string
  label: string
  onAdd: (text: string) => unknown
}

/** A line for adding something quickly. If adding fails, the text comes back. A draft lasts as long as the tab. */
export function Composer({ name, label, onAdd }: ComposerProps): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null)
  const key = `keepsake.draft.${name}`
  const keep = (text: string): unknown =>
    withStorage((drafts) => (text ? drafts.setItem(key, text) : drafts.removeItem(key)), 'sessionStorage')
  useLayoutEffect(() => {
    const element = box.current as HTMLTextAreaElement
    const warn = (event: Event): unknown => element.value.trim() && event.preventDefault()
    element.value = withStorage((drafts) => drafts.getItem(key), 'sessionStorage') ?? ''
    addEventListener('beforeunload', warn)
    return () => removeEventListener('beforeunload', warn)
  }, [key])
  async function add(event: Event): Promise<void> {
    event.preventDefault()
    const element = box.current as HTMLTextAreaElement
    const text = element.value.trim()
    element.focus()
    if (!text) return
    element.value = ''
    keep('')
    const isAdded = await attempt(async () => Promise.resolve(onAdd(text)).then(() => true))
    if (isAdded) return
    element.value = text + element.value
    keep(element.value)
  }
  return (
    <form class={styles.composer} onSubmit={add}>
      <textarea
        ref={box}
        rows={1}
        aria-label={label}
        placeholder={label}
        onInput={(event) => keep(event.currentTarget.value)}
        onKeyDown={(event) => isEnter(event) && add(event)}
      />
      <Button type="submit" look="primary" icon="plus">
        {t('添加', 'Add')}
      </Button>
    </form>
  )
}
