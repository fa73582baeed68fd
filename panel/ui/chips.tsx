import { useLayoutEffect, useRef } from 'preact/hooks'
import { t } from '../data/language.ts'
import { isEnter } from './composer.tsx'
import styles from './controls.module.css'
import { Icon } from './icon.tsx'
import { useLabel } from './layout.tsx'
import { attempt } from './toast.tsx'

/** A `/pattern/` may hold commas of its own. */
const split = (text: string): string[] =>
  (text.startsWith('/') ? [text] : text.split(/[,，、]/)).map((word) => word.trim()).filter(Boolean)

/** A list of short words, such as tags. Enter adds what is typed, and so does leaving the box. */
export function Chips(props: { values: string[]; onChange: (values: string[]) => unknown }): JSX.Element {
  const box = useRef<HTMLInputElement>(null)
  // Ahead of the props, so that a quick second change builds on the first.
  const latest = useRef(props.values)
  useLayoutEffect(() => {
    latest.current = props.values
  }, [props.values.join('\n')])

  async function change(values: string[]): Promise<boolean> {
    const before = latest.current
    latest.current = values
    const isSaved = await attempt(() => Promise.resolve(props.onChange(values)).then(() => true))
    if (!isSaved) latest.current = before
    return Boolean(isSaved)
  }
  async function add(element: HTMLInputElement): Promise<void> {
    const text = element.value.trim()
    element.value = ''
    if (text && !(await change([...new Set([...latest.current, ...split(text)])]))) element.value = text
  }
  useLayoutEffect(() => {
    const element = box.current as HTMLInputElement
    return () => void add(element)
  }, [])

  return (
    <div class={styles.chips}>
      {props.values.map((value) => (
        <button
          key={value}
          type="button"
          aria-label={t(`去掉 ${value}`, `Remove ${value}`)}
          onClick={() => change(latest.current.filter((other) => other !== value)).then(() => box.current?.focus())}
        >
          {value}
          <Icon name="close" size={12} />
        </button>
      ))}
      <input
        ref={box}
        aria-label={useLabel()}
        placeholder={t('回车添加', 'Enter adds')}
        onKeyDown={(event) => isEnter(event) && add(event.currentTarget)}
        onBlur={(event) => add(event.currentTarget)}
      />
    </div>
  )
}
