import { readFile, stat } from 'node:fs/promises'
import * as v from 'valibot'
import { LIMITS } from '../../core/limits.ts'
import { DESK_TYPES } from '../../core/records/kinds.ts'
import { pictureType } from '../../core/records/pictures.ts'
import { oldestFirst } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { listPage, PAGING, type Paging, textPage } from './paging.ts'
import { report } from './results.ts'
import { type Call, defineTool, FIELD, need, readable } from './tool.ts'

async function readShared(call: Call, name: string, paging: Paging): Promise<string> {
  const path = call.folders.sharedPath(call.card, name)
  const info = await stat(path).catch(() => undefined)
  if (!info?.isFile()) throw new Refusal('not-found', `name：没有“${name}”这个文件`, `name: there is no file "${name}"`)
  const megabytes = LIMITS.requestSize / 2 ** 20
  if (info.size > LIMITS.requestSize)
    throw new Refusal('too-large', `name：文件超过了 ${megabytes} MB`, `name: the file is over ${megabytes} MB`)
  const bytes = await readFile(path)
  if (pictureType(bytes))
    return call.t(`这是图片，请用看图的工具打开：${path}`, `This is an image; open it with your image tool: ${path}`)
  try {
    return textPage(call, new TextDecoder('utf-8', { fatal: true }).decode(bytes), paging)
  } catch {
    throw new Refusal('invalid', `name：“${name}”不是 UTF-8 文本`, `name: "${name}" is not UTF-8 text`)
  }
}

export const deskTool = defineTool({
  name: 'persona_desk',
  describe: (t) =>
    t(
      '你的书桌：便签、待办、灵感。list(all=含已完成)；files、read(name)：共享文件。',
      'Your desk: notes, tasks, ideas. list(all=with done); files, read(name): shared files.',
    ),
  fields: {
    id: FIELD.id,
    type: v.picklist(DESK_TYPES),
    text: FIELD.text,
    all: v.boolean(),
    name: FIELD.line,
    ...PAGING,
  },
  unlisted: ['limit'],
  actions: {
    add: {
      writes: 'all',
      keeps: true,
      run(call, args) {
        const { store, shelf, card, t } = call
        const text = need(args, 'text').trim()
        const { type = 'inbox' } = args
        // A finished task may come round again; a used idea may not.
        const same = shelf
          .seenBy('asked', 'note')
          .find((note) => note.type === type && note.text === text && (!note.done || type === 'idea'))
        if (same) return report(call, t('书桌上已经有了。', 'It is already on the desk.'), same)
        return report(
          call,
          t('记下了。', 'Added.'),
          store.add({ kind: 'note', card: card.id, by: 'model', type, text }),
        )
      },
    },
    list: {
      run(call, args) {
        const notes = call.shelf
          .seenBy('asked', 'note')
          .filter((note) => (args.all || !note.done) && (!args.type || note.type === args.type))
        return listPage(call, notes.sort(oldestFirst), args)
      },
    },
    done: {
      writes: 'all',
      run(call, args) {
        const note = readable(call, need(args, 'id'), 'note')
        if (note.done && note.type === 'idea')
          throw new Refusal('conflict', 'id：这个灵感已经用过了', 'id: that idea has been used already')
        return report(call, call.t('好了。', 'Done.'), call.store.update(note, { done: true }))
      },
    },
    files: {
      run(call, args) {
        const files = call.folders.sharedFiles(call.card).map(({ name, size }) => `- ${name} (${size} B)`)
        return files.length > 0
          ? textPage(call, files.join('\n'), args)
          : call.t('共享文件夹是空的。', 'The shared folder is empty.')
      },
    },
    read: { run: (call, args) => readShared(call, need(args, 'name'), args) },
  },
})
