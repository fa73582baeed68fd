import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { t } from '../data/language.ts'
import { Button, IconButton } from './button.tsx'
import styles from './dialog.module.css'
import { modals, showLayer, useEscape } from './layer.tsx'

interface ModalProps {
  label: string
  size?: 'small' | 'large' | 'screen'
  onClose: () => void
  children: ComponentChildren
}

/** The browser's own modal, which stands above DSH's dialogs and keeps the focus inside. */
export function Modal({ label, size = 'small', onClose, children }: ModalProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null)
  useEscape(onClose)
  useLayoutEffect(() => {
    const element = dialog.current as HTMLDialogElement
    element.showModal()
    modals.value = [...modals.peek(), element]
    return () => {
      modals.value = modals.peek().filter((modal) => modal !== element)
      element.close()
    }
  }, [])
  return (
    <dialog
      ref={dialog}
      class={`keepsake ${styles.modal}`}
      data-size={size}
      aria-label={label}
      onCancel={(event) => event.target === dialog.current && onClose()}
      onPointerDown={(event) => event.target === dialog.current && onClose()}
    >
      {children}
    </dialog>
  )
}

interface DialogProps extends Omit<ModalProps, 'label'> {
  title: string
  footer?: ComponentChildren
}

/** Render it while it is open, or hand it to `showLayer`. */
export function Dialog({ title, footer, children, ...modal }: DialogProps): JSX.Element {
  return (
    <Modal label={title} {...modal}>
      <div class={styles.head}>
        <h2>{title}</h2>
        <IconButton icon="close" label={t('关闭', 'Close')} onClick={modal.onClose} />
      </div>
      <div class={styles.body}>{children}</div>
      {footer && <div class={styles.foot}>{footer}</div>}
    </Modal>
  )
}

/** For what is only read. */
export function showDialog(title: string, content: ComponentChildren): void {
  showLayer((close) => (
    <Dialog title={title} size="large" onClose={close}>
      {content}
    </Dialog>
  ))
}

interface Question {
  title: string
  body: ComponentChildren
  /** The words on the button that says yes. */
  action: string
  danger?: boolean
}

export function confirm({ title, body, action, danger }: Question): Promise<boolean> {
  return new Promise((resolve) => {
    showLayer((close) => {
      const answer = (isYes: boolean) => (): void => {
        close()
        resolve(isYes)
      }
      const footer = (
        <>
          <Button onClick={answer(false)}>{t('取消', 'Cancel')}</Button>
          <Button look={danger ? 'danger' : 'primary'} onClick={answer(true)}>
            {action}
          </Button>
        </>
      )
      return (
        <Dialog title={title} onClose={answer(false)} footer={footer}>
          {body}
        </Dialog>
      )
    })
  })
}
