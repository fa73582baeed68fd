import { useState } from 'preact/hooks'
import { t } from '../data/language.ts'
import { useLoad } from '../data/use-load.ts'
import type { Islands } from '../dsh/types.ts'
import { pictureUrl } from '../ui/avatar.tsx'
import '../ui/base.css'
import { Icon } from '../ui/icon.tsx'
import styles from './chat.module.css'
import { readNotes } from './conversation.ts'

/** The result of a send ends with the sticker's id and name, then its picture's hash. */
const SENT = /\] (.*)\npicture:([0-9a-f]{64})\s*$/

function Row({ text }: { text: string }): JSX.Element {
  return (
    <p class={styles.call}>
      <Icon name="sticker" size={14} />
      {text}
    </p>
  )
}

function Sticker({ hash, name }: { hash: string; name?: string }): JSX.Element {
  const [isGone, setGone] = useState(false)
  if (isGone) return <Row text={t('这张表情包已经不在了', 'This sticker is gone')} />
  const alt = name || t('表情包', 'Sticker')
  return (
    <img
      class={styles.sticker}
      data-keepsake="sticker"
      src={pictureUrl(hash)}
      alt={alt}
      onError={() => setGone(true)}
    />
  )
}

export function StickerCall({ result, failed, showsPicture }: Islands['stickerCall']): JSX.Element {
  if (result === undefined) return <Row text={t('正在挑表情包…', 'Picking a sticker…')} />
  if (failed) return <Row text={t('表情包没有发出去', 'No sticker was sent')} />
  const [, name, hash] = SENT.exec(result) ?? []
  if (!hash) return <Row text={t('翻了翻表情包', 'Looked through the stickers')} />
  return showsPicture ? <Sticker hash={hash} name={name} /> : <Row text={t('发了一张表情包', 'Sent a sticker')} />
}

/** Where DSH folds a finished turn's tool rows away, its stickers stand after the reply instead. */
export function StickerTail({ conversation, turn }: Islands['stickerTail']): JSX.Element[] {
  const { data = [] } = useLoad(() => readNotes(conversation), [conversation, turn])
  return data
    .filter((note) => note.kind === 'sticker' && note.turn === turn)
    .flatMap((note) => note.picture ?? [])
    .map((hash, index) => <Sticker key={index} hash={hash} />)
}
