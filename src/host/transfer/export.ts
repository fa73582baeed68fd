import { setImmediate } from 'node:timers/promises'
import { kindLabels } from '../../core/records/labels.ts'
import { type Card, KINDS, type Kind, pictureOf, type Rec, SETTINGS_ID } from '../../core/records/schema.ts'
import { iso, localDay } from '../../core/time.ts'
import { writeArchive } from '../../formats/archive.ts'
import type { CardFile } from '../../formats/bundle.ts'
import { KEPT_FILES } from '../../formats/cards/fields.ts'
import { type CardFormat, writeCard } from '../../formats/cards/write-card.ts'
import type { Host } from '../host.ts'
import { fileName } from '../vault/card-folders.ts'
import { ownFiles } from './own-files.ts'
import { CARD_PARTS } from './plan.ts'
import { releaseMemory } from './release-memory.ts'

const PAGE = 500
const CARD_FILES: Record<CardFormat, { ending: string; type: string }> = {
  v2: { ending: '-v2.json', type: 'application/json' },
  v3: { ending: '-v3.json', type: 'application/json' },
  png: { ending: '.png', type: 'image/png' },
  charx: { ending: '.charx', type: 'application/zip' },
}

export interface Download {
  name: string
  type: string
  body: ReadableStream<Uint8Array> | Uint8Array<ArrayBuffer>
}

/**
 * The ids are listed first, so that each record comes once however it is edited meanwhile. A snapshot would do that too,
 * but a slow download would then keep erased text in the log.
 */
function* recordsOf({ db }: Host, card: string, kind: Kind): Generator<Rec> {
  const ids = db.all<{ id: string }>('SELECT id FROM records WHERE card = ? AND kind = ? ORDER BY seq', card, kind)
  const sql =
    "SELECT records.json FROM json_each(?) AS page CROSS JOIN records ON records.id = page.value WHERE kind != 'erased'"
  for (let at = 0; at < ids.length; at += PAGE) {
    const page = JSON.stringify(ids.slice(at, at + PAGE).map(({ id }) => id))
    for (const { json } of db.all<{ json: string }>(sql, page)) yield JSON.parse(json)
  }
}

function streamOf(chunks: Iterator<string>): ReadableStream<Uint8Array> {
  const encoder = new TextEncoder()
  return new ReadableStream({
    async pull(controller) {
      await setImmediate()
      const { done, value } = chunks.next()
      if (!done) return controller.enqueue(encoder.encode(value))
      controller.close()
      releaseMemory()
    },
  })
}

/** Our own archive of everything, of one card, or of one kind; the trash and earlier versions are part of it. */
export function exportArchive(host: Host, card: Card | undefined, kind: Kind | undefined): Download {
  const { store } = host
  const { moment, t } = host.preferences
  const cards = card ? [card] : kind ? host.cards.live() : store.cards()
  const kinds = kind === 'card' ? CARD_PARTS : kind ? [kind] : KINDS
  const hashes = new Set<string>()

  function* records(): Generator<Rec> {
    for (const { id } of cards) {
      for (const one of kinds) {
        for (const record of recordsOf(host, id, one)) {
          hashes.add(pictureOf(record) ?? '')
          yield record
        }
      }
    }
    const settings = !card && !kind && store.find('settings', SETTINGS_ID)
    if (settings) yield settings
  }

  function* pictures(): Generator<[string, Uint8Array]> {
    for (const hash of hashes) {
      const bytes = store.pictures.read(hash)
      if (bytes) yield [hash, bytes]
    }
  }

  /** persona.md and notes.md belong with the card, and the shared files with the desk. */
  function* files(): Generator<CardFile> {
    for (const owner of cards) {
      for (const { path, location } of ownFiles(host, owner)) {
        if (kinds.includes(path.includes('/') ? 'note' : 'card'))
          yield { card: owner.id, path, content: { path: location } }
      }
    }
  }

  const chunks = writeArchive({
    records: records(),
    pictures: pictures(),
    files: files(),
    scope: { card: card?.id, kind },
    cardName: kinds.includes('card') ? undefined : card?.name,
    exportedAt: iso(moment.now),
  })
  const words = [
    'keepsake',
    card && fileName(card.name),
    kind && kindLabels(t)[kind],
    localDay(moment.now, moment.zone),
  ]
  return { name: `${words.filter(Boolean).join('-')}.json`, type: 'application/json', body: streamOf(chunks) }
}

/** A character card for other apps, which holds nothing about the user. */
export function exportCharacter(host: Host, card: Card, format: CardFormat): Download {
  const { store } = host
  const stickers = store.live(card.id, 'sticker')
  const pictures = [card, ...stickers].flatMap(({ picture }) => {
    const bytes = picture && store.pictures.read(picture)
    return bytes ? [[picture, bytes] as const] : []
  })
  const files = ownFiles(host, card)
    .filter(({ path }) => path.startsWith(KEPT_FILES))
    .map(({ path, location }) => ({ card: card.id, path, content: { path: location } }))
  const contents = {
    card,
    entries: store.live(card.id, 'entry'),
    weights: store.live(card.id, 'weight'),
    lore: store.live(card.id, 'library'),
    stickers,
    pictures: new Map(pictures),
    files,
  }
  const { ending, type } = CARD_FILES[format]
  return {
    name: (fileName(card.name) || 'card') + ending,
    type,
    body: new Uint8Array(writeCard(contents, format, host.preferences)),
  }
}
