import { readFileSync } from 'node:fs'
import { ReadableStream } from 'node:stream/web'
import { isOfStory, STORY_KINDS, storyName, storyOn } from '../../core/memory/lines.ts'
import { kindLabels } from '../../core/records/labels.ts'
import {
  type Card,
  CHARACTER_KINDS,
  KINDS,
  pictureOf,
  type Rec,
  rulesOf,
  SETTINGS_ID,
} from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { iso, localDay } from '../../core/time.ts'
import { KINDS_SINCE_2, VERSION } from '../../formats/archive.ts'
import type { CardFile, Scope } from '../../formats/bundle.ts'
import { paced, type Slices } from '../../formats/bytes.ts'
import { KEPT_FILES } from '../../formats/cards/fields.ts'
import { type CardFormat, writeCard } from '../../formats/cards/write-card.ts'
import { writeArchive, writeZip } from '../../formats/write-archive.ts'
import type { Uses } from '../base.ts'
import type { Decisions } from '../turns/decisions.ts'
import { fileName } from '../vault/card-folders.ts'
import { ownFiles } from './own-files.ts'
import { slicesOf } from './staging.ts'

export type ExportNeeds = Uses<'store' | 'cards' | 'folders' | 'preferences'> & { decisions: Decisions }

interface Download {
  name: string
  type: string
  body: BodyInit
}

export const FORMATS = ['keepsake', 'zip', 'auto', 'v2', 'v3', 'png', 'charx'] as const
/** From this many stickers on, `auto` is a zip. */
const MANY_PICTURES = 50
const CARD_FILES: Record<CardFormat, { ending: string; type: string }> = {
  v2: { ending: '-v2.json', type: 'application/json' },
  v3: { ending: '-v3.json', type: 'application/json' },
  png: { ending: '.png', type: 'image/png' },
  charx: { ending: '.charx', type: 'application/zip' },
}

/** A kind is asked for by its name, its plural or its English label. */
export const KIND_WORDS = new Map(
  KINDS.filter((kind) => kind !== 'settings').flatMap((kind) =>
    [kind, `${kind.replace(/y$/, 'ie')}s`, rulesOf({ kind }).label[1].toLowerCase()].map(
      (word) => [word, kind] as const,
    ),
  ),
)

/** Our own archive of everything, of one card, or of one kind or story; the trash and earlier versions are part of it. */
function exportArchive(needs: ExportNeeds, card: Card | undefined, { kind, story }: Scope, format: string): Download {
  const { store, folders } = needs
  const { moment, t } = needs.preferences
  const cards = card ? [card] : kind ? needs.cards.live() : store.cards()
  const kinds = kind === 'card' ? CHARACTER_KINDS : kind ? [kind] : story ? STORY_KINDS : KINDS
  const isWanted = (record: Rec): boolean => !story || isOfStory(record, story)
  const newer = KINDS_SINCE_2.filter((each) => kinds.includes(each))
  const hashes = new Set<string>()

  function* records(): Generator<Rec> {
    for (const { id } of cards) {
      for (const record of store.each(id, kinds)) {
        if (!isWanted(record)) continue
        hashes.add(pictureOf(record) ?? '')
        yield record
      }
    }
    const settings = !card && !kind && store.find('settings', SETTINGS_ID)
    if (settings) yield settings
  }

  function* pictures(): Generator<[string, Slices]> {
    for (const hash of hashes)
      if (store.pictures.has(hash)) yield [hash, slicesOf({ path: store.pictures.pathOf(hash) })]
  }

  /** persona.md and notes.md belong with the card, and the shared files with the desk. */
  function* files(): Generator<CardFile<Slices>> {
    for (const owner of cards) {
      for (const { path, location } of ownFiles(folders, owner)) {
        if (kinds.includes(path.includes('/') ? 'note' : 'card'))
          yield { card: owner.id, path, content: slicesOf({ path: location }) }
      }
    }
  }

  const contents = {
    version: cards.some(({ id }) => store.each(id, newer).some(isWanted)) ? VERSION : 1,
    exportedAt: iso(moment.now),
    scope: { card: card?.id, kind, story },
    cardName: kinds.includes('card') ? undefined : card?.name,
    unkept: kind || story ? undefined : needs.decisions.refused(),
    records: records(),
    pictures: pictures(),
    files: files(),
  }
  const day = localDay(moment.now, moment.zone)
  const title = card && story && storyName(story, storyOn(story, [...store.each(card.id, ['story'])]), t)
  const name = ['keepsake', card && fileName(card.name), title && fileName(title), kind && kindLabels(t)[kind], day]
    .filter(Boolean)
    .join('-')
  const stickers =
    format === 'auto' && kinds.includes('sticker') ? cards.flatMap(({ id }) => store.live(id, 'sticker')) : []
  if (format === 'zip' || stickers.length >= MANY_PICTURES)
    return { name: `${name}.zip`, type: 'application/zip', body: writeZip(contents) }
  const body = ReadableStream.from(paced(writeArchive(contents))) as Download['body']
  return { name: `${name}.json`, type: 'application/json', body }
}

/** A character card for other apps, which holds nothing about the user. */
function exportCharacter({ store, folders, preferences }: ExportNeeds, card: Card, format: CardFormat): Download {
  const stickers = store.live(card.id, 'sticker')
  const pictures = [card, ...stickers].flatMap(({ picture }) => {
    const bytes = picture && store.pictures.read(picture)
    return bytes ? [[picture, bytes] as const] : []
  })
  const files = ownFiles(folders, card)
    .filter(({ path }) => path.startsWith(KEPT_FILES))
    .map(({ path, location }) => ({ card: card.id, path, content: readFileSync(location) }))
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
  const body = new Uint8Array(writeCard(contents, format, preferences))
  return { name: (fileName(card.name) || 'card') + ending, type, body }
}

export function exportOf(needs: ExportNeeds, scope: Scope, format: (typeof FORMATS)[number]): Download {
  const { kind, story } = scope
  const card = scope.card ? needs.cards.require(scope.card) : undefined
  if (story && !card) throw new Refusal('invalid', 'story：还要给出 card', 'story: it needs a card')
  if (format === 'keepsake' || format === 'zip' || format === 'auto') return exportArchive(needs, card, scope, format)
  if (card && (!kind || kind === 'card')) return exportCharacter(needs, card, format)
  throw new Refusal(
    'invalid',
    `format：${format} 只能导出一张人物卡，请给出 card，不要给 kind`,
    `format: ${format} exports one character, so it needs a card and no kind`,
  )
}
