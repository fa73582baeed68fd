import { useId, useState } from 'preact/hooks'
import { t } from '../data/language.ts'
import styles from './floating.module.css'
import { useFloating } from './floating.ts'
import { Icon } from './icon.tsx'
import { useEscape } from './layer.tsx'

function Bubble(props: { id: string; anchor: Element; text: string; close: () => void }): JSX.Element {
  useEscape(props.close)
  return (
    <div ref={useFloating(props.anchor, 'top')} id={props.id} popover="manual" role="tooltip" class={styles.tip}>
      {props.text}
    </div>
  )
}

/** A "?" that explains on hover, focus or tap. */
export function Tip({ text }: { text: string }): JSX.Element {
  const id = useId()
  const [anchor, setAnchor] = useState<Element | null>(null)
  const open = (event: Event): void => setAnchor(event.currentTarget as Element)
  const close = (): void => setAnchor(null)
  return (
    <>
      <button
        type="button"
        class={styles.mark}
        aria-label={t('说明', 'Explain')}
        aria-describedby={anchor ? id : undefined}
        onMouseEnter={open}
        onFocus={open}
        onClick={open}
        onMouseLeave={close}
        onBlur={close}
      >
        <Icon name="help" />
      </button>
      {anchor && <Bubble id={id} anchor={anchor} text={text} close={close} />}
    </>
  )
}
