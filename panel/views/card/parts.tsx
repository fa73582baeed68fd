import type { ComponentChildren } from 'preact'
import { useRef, useState } from 'preact/hooks'
import { newId } from '../../../src/core/ids.ts'
import { byOrder, type Rec } from '../../../src/core/records/schema.ts'
import { api, t, useData } from '../../data/index.ts'
import { trashAction } from '../../records/actions.ts'
import { ConflictButton } from '../../records/conflict.tsx'
import { openRecord } from '../../shell/navigation.ts'
import { Await, attempt, Button, Hint, Icon, MoreMenu, Section } from '../../ui/index.ts'
import styles from './card.module.css'

type PartKind = 'entry' | 'weight'

interface PartsProps<K extends PartKind> {
  card: string
  kind: K
  title: string
  tip: string
  /** The words on the button that adds one. */
  add: string
  children: (part: Rec<K>, isNew: boolean) => ComponentChildren
}

/** A card's entries or weights, which can be added, deleted, and moved by menu or by dragging. */
export function Parts<K extends PartKind>({ card, kind, title, tip, add, children }: PartsProps<K>): JSX.Element {
  const loaded = useData(async () => ((await api.read.parts(card, kind)) as Rec<PartKind>[]).sort(byOrder), [card])
  const parts = loaded.data ?? []
  const ids = parts.map((part) => part.id)
  const added = useRef('')
  const [drag, setDrag] = useState<{ from: number; to: number }>()

  const move = (from: number, to: number): Promise<void> =>
    api.write.reorder(ids.toSpliced(from, 1).toSpliced(to, 0, ...ids.slice(from, from + 1)))
  function append(): Promise<unknown> {
    added.current = newId()
    return api.write.add([{ kind: kind as PartKind, id: added.current, card, order: (parts.at(-1)?.order ?? -1) + 1 }])
  }

  function item(part: Rec<PartKind>, index: number): JSX.Element {
    const grip = {
      draggable: true,
      onDragStart({ dataTransfer, currentTarget }: DragEvent) {
        dataTransfer?.setData('application/x-keepsake', part.id)
        dataTransfer?.setDragImage((currentTarget as Element).parentElement as Element, 12, 20)
        setDrag({ from: index, to: index })
      },
      onDragEnd: () => setDrag(undefined),
    }
    const target = drag && {
      onDragOver(event: DragEvent) {
        event.preventDefault()
        if (drag.to !== index) setDrag({ ...drag, to: index })
      },
      onDrop(event: DragEvent) {
        event.preventDefault()
        attempt(() => move(drag.from, index))
      },
    }
    const landing = drag?.to === index && drag.from !== index && (drag.from < index ? 'below' : 'above')
    return (
      <li key={part.id} class={styles.part} data-record={part.id} data-landing={landing} {...target}>
        <span class={styles.grip} title={t('拖动排序', 'Drag to reorder')} {...grip}>
          <Icon name="grip" />
        </span>
        <div class={styles.fields}>{children(part as Rec<K>, part.id === added.current)}</div>
        <ConflictButton record={part} open={openRecord} />
        <MoreMenu
          items={[
            index > 0 && { icon: 'up', label: t('上移', 'Move up'), run: () => move(index, index - 1) },
            index < ids.length - 1 && {
              icon: 'down',
              label: t('下移', 'Move down'),
              run: () => move(index, index + 1),
            },
            { icon: 'clock', label: t('历史版本', 'Earlier versions'), run: () => openRecord(part.id) },
            trashAction(part),
          ]}
        />
      </li>
    )
  }

  const actions = (
    <Button icon="plus" onClick={append}>
      {add}
    </Button>
  )
  return (
    <Section title={title} tip={tip} actions={actions}>
      <Await loaded={loaded}>
        {() =>
          parts.length > 0 ? (
            <ul class={styles.parts} data-kind={kind}>
              {parts.map(item)}
            </ul>
          ) : (
            <Hint>{t('还没有。', 'None yet.')}</Hint>
          )
        }
      </Await>
    </Section>
  )
}
