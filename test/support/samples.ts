import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { sampleFile } from '../unit/formats/support.ts'

export const SAMPLES = JSON.parse(sampleFile('expected.json').toString()).samples

export const copySample = (path, to) =>
  cpSync(join(import.meta.dirname, '../fixtures/archives', path), to, { recursive: true })

/** What the sample's `counts` name, as found among our records. */
export function countsOf(bundle, records, plugin) {
  const of = (kind, where = (_) => true) => records.filter((record) => record.kind === kind && where(record))
  const distinct = (values) => new Set(values).size
  const replaced = new Set(of('memory').flatMap((memory) => memory.supersedes))
  const isCurrent = (memory) => !memory.deleted && !replaced.has(memory.id)
  const notes = bundle.files.find((file) => file.path === 'notes.md')
  const messages = of('message')
  return {
    cards: of('card').length,
    cardFiles: of('card').length,
    sections: of('entry').length,
    weights: of('weight').length,
    memoryCards: of('memory').length,
    memories: of('memory', isCurrent).length,
    pinned: of('memory', (memory) => memory.pinned).length,
    forgotten: of(plugin === 'feiyu' ? 'diary' : 'memory', (record) => !isCurrent(record)).length,
    superseded: of('memory', (memory) => !memory.deleted && replaced.has(memory.id)).length,
    retracted: of('memory', (memory) => memory.deleted).length,
    diaryEntries: of('diary', isCurrent).length,
    libraryEntries: of('library').length,
    stickers: of('sticker').length,
    traits: of('memory', (memory) => memory.type === 'fact').length,
    grievances: of('memory', (memory) => memory.type === 'moment').length,
    lexiconItems: of('library').length,
    handNotes: notes ? notes.content.toString().match(/^- /gm).length : 0,
    tornLines: bundle.skipped.length,
    deleted: bundle.skipped.length,
    chapters: distinct(of('memory').map((memory) => memory.chapter)),
    // The memory card also has two paragraphs of prose.
    listItems: of('memory').length - 2,
    rawDays: distinct(messages.map((message) => message.thread)),
    rawMessages: messages.length,
    episodes: messages.length / 2,
    entities: distinct(of('memory').flatMap((memory) => memory.entities)),
    projects: distinct(of('memory').map((memory) => memory.project)),
    inboxItems: of('note', (note) => note.type === 'inbox').length,
    inspirations: of('note', (note) => note.type === 'idea').length,
    inspirationsUsed: of('note', (note) => note.type === 'idea' && note.done).length,
    tasks: of('note', (note) => note.type === 'task').length,
    tasksDone: of('note', (note) => note.type === 'task' && note.done).length,
    sharedFiles: bundle.files.filter((file) => file.path.startsWith('files/')).length,
  }
}
