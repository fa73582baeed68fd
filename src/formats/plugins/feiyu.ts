import { derivedId } from '../../core/ids.ts'
import { iso, localDay } from '../../core/time.ts'
import { tooNew } from '../bytes.ts'
import { type Collector, type Folder, pathsIn, textIn } from '../collector.ts'
import { parseJson } from '../json.ts'
import { asDay, asFlag, asImportance, asList, asNumber, asObject, asText, asTexts, type Loose } from '../loose.ts'
import { handNotesIn, joinLines, marked, sectionsOf, stripComments } from './markdown.ts'

const DIARY = /^diary\/\d{4}-\d\d\.jsonl$/

function readPersona(out: Collector, persona: string, card: string, at?: string): void {
  const { inside, outside } = marked(persona, 'feiyu:anchor')
  const later = inside === undefined ? [] : sectionsOf(stripComments(outside), 2)
  out.entries(card, at, [
    { title: out.t('我是谁', 'Who I am'), text: stripComments(inside ?? outside).trim(), key: '' },
    ...later.map(({ heading, lines }) => ({ title: heading, text: joinLines(lines), key: `#${heading}` })),
  ])
}

function readDiary(out: Collector, rows: [Loose, string][], card: string, manifest: Loose): void {
  const deletedIds = new Set(asTexts(manifest.deleted_ids))
  for (const [row, place] of rows) {
    const [key, text, written] = [asText(row.id), asText(row.text), out.instant(row.created_at)]
    if (!text) {
      out.skip(place, 'empty')
      continue
    }
    // The id holds the local day, while `date` is the day in UTC.
    const day =
      asDay(key.replace(/^d_(\d{4})(\d\d)(\d\d)_/, '$1-$2-$3 ')) ??
      (written ? localDay(Date.parse(written), out.zone) : asDay(row.date))
    const at = written ?? out.instant(day)
    // A deleted entry's id can be issued again.
    out.addTo(card, ['diary', key || text, written ?? ''], {
      kind: 'diary',
      at,
      day,
      text,
      cue: asText(row.summary),
      tags: asTexts(row.tags),
      thread: asText(row.session),
      by: 'model',
      deleted: deletedIds.has(key) ? (out.instant(manifest.updated_at) ?? at ?? iso(0)) : undefined,
    })
  }
}

/** Traits, grievances and catchphrases, which only older versions wrote. */
function readLegacy(out: Collector, relationship: Loose, lexicon: Loose, card: string): void {
  const { t } = out
  for (const trait of asList(relationship.traits).map(asObject)) {
    const [key, value] = [asText(trait.key), asText(trait.value)]
    const evidence = asTexts(trait.evidence).join(' / ')
    const chapter = trait.about === 'self' ? 'self' : 'you'
    if (!key && !value) continue
    out.addTo(card, ['trait', chapter, key], {
      kind: 'memory',
      at: out.instant(trait.last_reinforced),
      text: [key, value].filter(Boolean).join(t('：', ': ')) + (evidence && t(`（${evidence}）`, ` (${evidence})`)),
      chapter,
      importance: asImportance(trait.salience),
      confidence: asNumber(trait.confidence, 0, 1),
      by: 'model',
    })
  }
  for (const grievance of asList(relationship.grievances).map(asObject)) {
    const what = asText(grievance.what)
    if (!what) continue
    out.addTo(card, ['grievance', asText(grievance.id) || what], {
      kind: 'memory',
      at: out.instant(grievance.created_at),
      text: asFlag(grievance.resolved) ? t(`${what}（已经和好）`, `${what} (since made up)`) : what,
      type: 'moment',
      chapter: 'together',
      importance: asImportance(grievance.intensity),
      by: 'model',
    })
  }
  for (const item of asList(lexicon.items).map(asObject)) {
    const [term, at] = [asText(item.term), out.instant(item.last_seen)]
    if (term)
      out.addTo(card, ['term', term], { kind: 'library', at, title: term, text: term, type: 'meme', by: 'model' })
  }
}

export function readFeiyu(out: Collector, folder: Folder, name: string): void {
  // The manifest lists what was deleted, so a damaged one refuses the whole import.
  const manifestBytes = folder.get('manifest.json')
  const manifest = asObject(manifestBytes && parseJson(manifestBytes, 'manifest.json'))
  if ((asNumber(manifest.schema_version) ?? 1) > 1) throw tooNew(name, manifest.schema_version)
  const relationship = out.objectIn(folder, 'relationship.json')
  const persona = textIn(folder, 'persona.md')
  const rows = pathsIn(folder, DIARY).flatMap((path) => [...out.rowsIn(folder, path)])

  const at = out.instant(manifest.created_at) ?? out.instant(rows[0]?.[0].created_at)
  const nickname = asText(relationship.nickname)
  const card = out.add({ kind: 'card', id: derivedId('feiyu', at ?? persona), at, name: nickname || '肥鱼', nickname })
  readPersona(out, persona, card, at)
  readDiary(out, rows, card, manifest)
  readLegacy(out, relationship, out.objectIn(folder, 'lexicon.json'), card)
  out.handNotes(card, handNotesIn(textIn(folder, '手记.md')))
  // Feiyu generalises third parties by default, and its archive does not say when that was switched off.
  out.settings({ maskNames: true })
}
