import { autoUpdate, computePosition, flip, offset, type Placement, shift } from '@floating-ui/dom'
import type { RefObject } from 'preact'
import { useLayoutEffect, useRef } from 'preact/hooks'

/** Keeps a `popover` element beside its anchor, in the top layer where nothing clips it. */
export function useFloating(anchor: Element, placement: Placement): RefObject<HTMLDivElement | null> {
  const floating = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    const element = floating.current
    if (!element) return
    element.showPopover()
    return autoUpdate(anchor, element, async () => {
      const middleware = [offset(6), flip({ padding: 8 }), shift({ padding: 8 })]
      const { x, y } = await computePosition(anchor, element, { placement, strategy: 'fixed', middleware })
      element.style.inset = `${y}px auto auto ${x}px`
    })
  }, [anchor, placement])
  return floating
}
