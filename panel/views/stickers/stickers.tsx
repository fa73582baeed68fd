import type { Rec } from '../../../src/core/records/schema.ts'
import { api, nameOf, t } from '../../data/index.ts'
import { trashAction } from '../../records/actions.ts'
import { ConflictButton } from '../../records/conflict.tsx'
import { controlsFor } from '../../records/fields.tsx'
import { RecordList } from '../../records/record-list.tsx'
import { ActionButton } from '../../records/record-row.tsx'
import { openRecord, type ViewProps } from '../../shell/navigation.ts'
import { AddFiles, DropZone, Empty, PICTURE_TYPES, Picture, useIntake } from '../../ui/index.ts'
import styles from './stickers.module.css'

function Cell({ sticker }: { sticker: Rec<'sticker'> }): JSX.Element {
  return (
    <article class={styles.cell} data-record={sticker.id}>
      <button type="button" class={styles.open} onClick={() => openRecord(sticker.id)}>
        <Picture hash={sticker.picture} alt="" size={88} />
        <span class={styles.name}>{nameOf(sticker)}</span>
      </button>
      <ConflictButton record={sticker} open={openRecord} />
      <div class={styles.corner}>
        <ActionButton action={trashAction(sticker)} />
      </div>
    </article>
  )
}

export default function Stickers({ card }: ViewProps): JSX.Element {
  const { take, refusals } = useIntake((file) => api.write.addSticker(card.id, file))

  const above = (
    <>
      {controlsFor(card).flag('stickers', t('允许角色发表情包', 'The character may send stickers'))}
      {refusals}
    </>
  )
  return (
    <DropZone label={t('松手添加表情包', 'Drop to add stickers')} paste onFiles={take}>
      <RecordList
        kind="sticker"
        card={card}
        cellWidth={108}
        above={above}
        tools={<AddFiles accept={PICTURE_TYPES} onFiles={take} />}
        empty={
          <Empty
            icon="sticker"
            title={t('还没有表情包', 'No stickers yet')}
            hint={t(
              '把图片拖进来，或者直接粘贴。PNG、JPEG、GIF、WebP 都行，每张不超过 2 MB。',
              'Drop or paste pictures here: PNG, JPEG, GIF or WebP, up to 2 MB each.',
            )}
          />
        }
      >
        {({ record }) => record.kind === 'sticker' && <Cell sticker={record} />}
      </RecordList>
    </DropZone>
  )
}
