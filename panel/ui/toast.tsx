import { useEffect, useState } from 'preact/hooks'
import { reasonFor, t } from '../data/language.ts'
import styles from './floating.module.css'
import { Icon } from './icon.tsx'
import { AboveModals, showLayer } from './layer.tsx'

const SHOWN_FOR = { news: 4000, more: 12_000 }

interface ToastProps {
  text: string
  undo?: () => unknown
  isFailure?: boolean
}

function Toast({ text, undo, isFailure, close }: ToastProps & { close: () => void }): JSX.Element {
  const [isHeld, setHeld] = useState(false)
  useEffect(() => {
    const timer = isHeld ? undefined : setTimeout(close, undo || isFailure ? SHOWN_FOR.more : SHOWN_FOR.news)
    return () => clearTimeout(timer)
  }, [isHeld])
  const hold = { onPointerEnter: () => setHeld(true), onFocusIn: () => setHeld(true) }
  const letGo = { onPointerLeave: () => setHeld(false), onFocusOut: () => setHeld(false) }
  return (
    <AboveModals>
      <div class={styles.toast} role={isFailure ? 'alert' : 'status'} {...hold} {...letGo}>
        {isFailure && <Icon name="warning" />}
        <span>{text}</span>
        {undo && (
          <button type="button" onClick={() => attempt(undo).then(close)}>
            {t('撤销', 'Undo')}
          </button>
        )}
        <button type="button" aria-label={t('知道了', 'Dismiss')} onClick={close}>
          <Icon name="close" />
        </button>
      </div>
    </AboveModals>
  )
}

let last: (ToastProps & { close: () => void }) | undefined

function show(props: ToastProps): void {
  last?.close()
  const hide = showLayer(() => <Toast {...props} close={close} />)
  function close(): void {
    hide()
    if (last?.close === close) last = undefined
  }
  last = { ...props, close }
}

/** Whether the toast on screen offers this undo. */
export const isOffered = (undo: () => unknown): boolean => last?.undo === undo

export const toast = (text: string, undo?: () => unknown): void => show({ text, undo })

/** Runs what the user asked for. If it fails, a toast says why and the result is undefined. */
export async function attempt<Result>(action: () => Result): Promise<Awaited<Result> | undefined> {
  try {
    return await action()
  } catch (error) {
    show({ text: reasonFor(error), isFailure: true })
    return undefined
  }
}
