import { useLayoutEffect, useRef } from 'preact/hooks'
import { t } from '../data/language.ts'
import { Button } from './button.tsx'
import styles from './controls.module.css'
import { attempt } from './toast.tsx'

/** Enter, but not the one that ends an IME's composition, which Safari reports only by this key code. */
export const isEnter = (event: KeyboardEvent): boolean =>
  event.key === 'Enter' && !event.shiftKey && !event.isComposing && event.keyCode !== 229

/** What was typed but not added when its view closed, by label. */
const unsent = new Map<string, string>()

/** A line for adding something quickly. If adding fails, the text comes back. */
export function Composer({ label, onAdd }: { label: string; onAdd: (text: string) => unknown }): JSX.Element {
  const box = useRef<HTMLTextAreaElement>(null)
  useLayoutEffect(() => {
    const element = box.current as HTMLTextAreaElement
    const warn = (event: Event): unknown => element.value.trim() && event.preventDefault()
    element.value = unsent.get(label) ?? ''
    addEventListener('beforeunload', warn)
    return () => {
      removeEventListener('beforeunload', warn)
      unsent.set(label, element.value)
    }
  }, [label])
  async function add(event: Event): Promise<void> {
    event.preventDefault()
    const element = box.current as HTMLTextAreaElement
    const text = element.value.trim()
    element.focus()
    if (!text) return
    element.value = ''
    const isAdded = await attempt(async () => Promise.resolve(onAdd(text)).then(() => true))
    if (!isAdded) element.value = text + element.value
  }
  return (
    <form class={styles.composer} onSubmit={add}>
      <textarea
        ref={box}
        rows={1}
        aria-label={label}
        placeholder={label}
        onKeyDown={(event) => isEnter(event) && add(event)}
      />
      <Button type="submit" look="primary" icon="plus">
        {t('添加', 'Add')}
      </Button>
    </form>
  )
}
