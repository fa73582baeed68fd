import {
  elementScroll,
  observeElementOffset,
  observeElementRect,
  Virtualizer,
  type VirtualizerOptions,
} from '@tanstack/virtual-core'
import type { ComponentChildren } from 'preact'
import { useLayoutEffect, useReducer, useRef, useState } from 'preact/hooks'
import type { ListQuery, Row } from '../../worker/contract.ts'
import { api, useData } from '../data/api.ts'
import { Failure, Loading } from './states.tsx'
import styles from './virtual-list.module.css'

const PAGE = 50
const OVERSCAN = 4
/** A guess; rows are measured. */
const ROW_HEIGHT = 72

interface VirtualListProps {
  label: string
  query: ListQuery
  /** `previous` is for headings between groups. */
  children: (row: Row, previous: Row | undefined) => ComponentChildren
  empty: ComponentChildren

  /** Makes it a grid, with as many columns of at least this width as fit. */
  cellWidth?: number
}

/** A list of the worker's, of any length. It takes the height that its flex parent has left, and scrolls. */
export function VirtualList(props: VirtualListProps): JSX.Element {
  const { label, query, children, empty, cellWidth } = props
  const scroller = useRef<HTMLElement>(null)
  const [, redraw] = useReducer((count: number, _: unknown) => count + 1, 0)
  const [range, setRange] = useState({ from: 0, to: PAGE })
  const asked = JSON.stringify(query)
  const { data, error, reload } = useData(
    async () => ({
      from: range.from,
      text: query.text,
      ...(await api.read.list(query, range.from, range.to - range.from)),
    }),
    [asked, range.from, range.to],
  )

  const columns = cellWidth ? Math.max(1, Math.floor((scroller.current?.clientWidth ?? 0) / cellWidth)) : 1
  const options: VirtualizerOptions<HTMLElement, HTMLElement> = {
    count: Math.ceil((data?.total ?? 0) / columns),
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    // The default trusts a size cached by index, which is another row's once one is added above.
    measureElement: (element) => element.offsetHeight,
    overscan: OVERSCAN,
    useAnimationFrameWithResizeObserver: true,
    observeElementRect: (instance, report) =>
      observeElementRect(instance, (rect) => {
        report(rect)
        redraw(rect)
      }),
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: redraw,
  }
  const [virtualizer] = useState(() => new Virtualizer(options))
  virtualizer.setOptions(options)
  useLayoutEffect(() => virtualizer._didMount(), [])
  useLayoutEffect(() => virtualizer._willUpdate())
  useLayoutEffect(() => scroller.current?.scrollTo(0, 0), [asked])

  const lines = virtualizer.getVirtualItems()
  const from = Math.floor(Math.max(0, (lines[0]?.index ?? 0) * columns - 1) / PAGE) * PAGE
  const to = Math.ceil((((lines.at(-1)?.index ?? 0) + 1) * columns) / PAGE) * PAGE
  useLayoutEffect(() => setRange({ from, to }), [from, to])

  function cells(line: number): ComponentChildren {
    return Array.from({ length: columns }, (_, column) => {
      const at = line * columns + column - (data?.from ?? 0)
      const row = data?.rows[at]
      return row && <div key={row.record.id}>{children(row, data.rows[at - 1])}</div>
    })
  }

  const isWaiting = !data || (data.partial && data.total === 0)
  return (
    <section ref={scroller} class={styles.scroller} aria-label={label} data-searched={data?.text}>
      {error ? <Failure reason={error} retry={reload} /> : isWaiting ? <Loading /> : data.total === 0 && empty}
      <ul style={{ height: `${virtualizer.getTotalSize()}px`, '--columns': columns }} hidden={Boolean(error)}>
        {lines.map(({ index, start, size }) => {
          const first = data?.rows[index * columns - data.from]
          return (
            <li
              key={first && columns === 1 ? first.record.id : index}
              ref={(element) => virtualizer.measureElement(element)}
              data-index={index}
              aria-posinset={index + 1}
              aria-setsize={options.count}
              style={{ top: `${start}px`, height: first ? undefined : `${size}px` }}
            >
              {cells(index)}
            </li>
          )
        })}
      </ul>
    </section>
  )
}
