import { signal } from '@preact/signals'
import { type ComponentChildren, createPortal, type RefObject, render } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'
import { onRelease } from '../data/release.ts'
import './base.css'

type Draw = (close: () => void) => ComponentChildren

/** The open modal dialogs, topmost last. */
export const modals = signal<HTMLElement[]>([])

let lastClicked: Element | null = null

/** The second half of a double click would land on whatever the first moved under the pointer, or repeat a row's action. */
export function ignoreSecondClick(event: MouseEvent): void {
  const control = (event.target as Element).closest('button, input, a, label')
  if (event.detail === 2 && control && (control !== lastClicked || control.closest('[data-record]'))) {
    event.preventDefault()
    event.stopPropagation()
  }
  lastClicked = control
}

/** Shows a dialog, menu or toast that outlives whatever opened it. Returns its `close`. */
export function showLayer(draw: Draw): () => void {
  const root = document.body.appendChild(document.createElement('div'))
  root.className = 'keepsake'
  root.addEventListener('click', ignoreSecondClick, true)
  const Layer = (): ComponentChildren => draw(close)
  const unregister = onRelease(close)
  function close(): void {
    unregister()
    render(null, root)
    root.remove()
  }
  render(<Layer />, root)
  return close
}

/** A modal dialog makes all else inert, so what must stay usable moves inside it. */
export function AboveModals({ children }: { children: JSX.Element }): JSX.Element {
  const top = modals.value.at(-1)
  return top ? createPortal(children, top) : children
}

const escapes: RefObject<() => void>[] = []

function onKeyDown(event: KeyboardEvent): void {
  if (event.key !== 'Escape') return
  // DSH listens on the document, and would close its own dialog too.
  event.stopPropagation()
  if (event.isComposing) return
  event.preventDefault()
  escapes.at(-1)?.current()
}

/** Escape goes to whichever of our layers opened last, and to nothing else. */
export function useEscape(close: () => void): void {
  const latest = useRef(close)
  latest.current = close
  useLayoutEffect(() => {
    escapes.push(latest)
    addEventListener('keydown', onKeyDown, true)
    return () => {
      escapes.splice(escapes.indexOf(latest), 1)
      if (escapes.length === 0) removeEventListener('keydown', onKeyDown, true)
    }
  }, [])
}
