import type { ComponentChildren } from 'preact'
import { useEffect, useRef, useState } from 'preact/hooks'
import { reasonFor, t } from '../data/language.ts'
import { Button, IconButton } from './button.tsx'
import styles from './files.module.css'
import { Banner } from './layout.tsx'
import { attempt } from './toast.tsx'

export const PICTURE_TYPES = 'image/png,image/jpeg,image/gif,image/webp'

/** Opens the system's file picker. Cancelling gives no files. */
export function pickFiles(options: {
  accept?: string
  multiple?: boolean
  webkitdirectory?: boolean
}): Promise<File[]> {
  const input = Object.assign(document.createElement('input'), { type: 'file' }, options)
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])])
    input.oncancel = () => resolve([])
    input.click()
  })
}

/** A failure is shown in a toast. `transfer` can be read only until the first `await`. */
type OnFiles = (files: File[], transfer?: DataTransfer | null) => unknown

export function AddFiles({ accept = '', onFiles }: { accept?: string; onFiles: OnFiles }): JSX.Element {
  return (
    <Button look="primary" icon="plus" onClick={() => pickFiles({ accept, multiple: true }).then(onFiles)}>
      {t('添加', 'Add')}
    </Button>
  )
}

/** Takes the files dropped on `children` and, with `paste`, those pasted while it is on screen. Fills its flex parent. */
export function DropZone(props: {
  label: string
  paste?: boolean
  onFiles: OnFiles
  children: ComponentChildren
}): JSX.Element {
  const { label, paste, onFiles, children } = props
  const [depth, setDepth] = useState(0)
  const take = useRef(onFiles)
  take.current = onFiles

  /** DSH would otherwise attach the files to the chat behind us. */
  function claim(event: Event, transfer: DataTransfer | null): boolean {
    if (!transfer?.types.includes('Files')) return false
    event.preventDefault()
    event.stopPropagation()
    return true
  }
  function receive(event: Event, transfer: DataTransfer | null): void {
    if (claim(event, transfer)) attempt(() => take.current([...(transfer?.files ?? [])], transfer))
    setDepth(0)
  }
  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => receive(event, event.clipboardData)
    if (paste) addEventListener('paste', onPaste, true)
    return () => removeEventListener('paste', onPaste, true)
  }, [paste])

  const handlers = {
    onDragEnter: (event: DragEvent) => claim(event, event.dataTransfer) && setDepth((now) => now + 1),
    onDragLeave: (event: DragEvent) => claim(event, event.dataTransfer) && setDepth((now) => now - 1),
    onDragOver: (event: DragEvent) => claim(event, event.dataTransfer),
    onDrop: (event: DragEvent) => receive(event, event.dataTransfer),
  }
  return (
    <div class={styles.zone} data-dropping={depth > 0 ? label : undefined} {...handlers}>
      {children}
    </div>
  )
}

/** Takes in a batch file by file. Those that fail are named in `refusals`, and the rest go in. */
export function useIntake(add: (file: File) => Promise<unknown>): {
  take: (files: File[]) => Promise<void>
  refusals: ComponentChildren
} {
  const [reasons, setReasons] = useState<string[]>([])
  async function take(files: File[]): Promise<void> {
    const failed: string[] = []
    for (const file of files) {
      await add(file).catch((error) => {
        const reason = reasonFor(error)
        failed.push(reason.includes(file.name) ? reason : file.name + t('：', ': ') + reason)
      })
    }
    setReasons(failed)
  }
  const dismiss = <IconButton icon="close" label={t('知道了', 'Dismiss')} onClick={() => setReasons([])} />
  const refusals = reasons.length > 0 && (
    <Banner problem actions={dismiss}>
      {reasons.map((reason) => (
        <p key={reason}>{reason}</p>
      ))}
    </Banner>
  )
  return { take, refusals }
}
