import { itemOf } from '../../core/prompt/items.ts'
import { Day } from '../../core/records/fields.ts'
import { newestFirst, oldestFirst, type Rec } from '../../core/records/schema.ts'
import { Refusal } from '../../core/refusal.ts'
import { withHistory } from './memory-digging.ts'
import { originOf } from './origin.ts'
import { listPage, PAGING, textPage } from './paging.ts'
import { addOnce, moveToTrash } from './results.ts'
import { type Call, defineTool, FIELD, need, readable } from './tool.ts'

const entriesOf = ({ shelf }: Call, day: string | undefined): Rec<'diary'>[] =>
  shelf.all('diary').filter((entry) => (!day || entry.day === day) && shelf.shows('asked', entry))

export const diaryTool = defineTool({
  name: 'persona_diary',
  describe: (t) =>
    t(
      '你的日记。write(text 第一人称，一个片刻)；read(id 或 day)。',
      'Your diary. write(text: one moment, first person); read(id or day).',
    ),
  fields: { id: FIELD.id, text: FIELD.text, title: FIELD.line, tags: FIELD.lines, day: Day, ...PAGING },
  unlisted: ['tags', 'limit'],
  actions: {
    write: {
      writes: 'all',
      keeps: true,
      run(call, args) {
        const { card, t } = call
        if (!card.diary)
          throw new Refusal(
            'forbidden',
            '这张人物卡的日记是关着的，什么也没有写入。',
            "This card's diary is switched off; nothing was written.",
          )
        const { title, tags, day } = args
        const text = need(args, 'text').trim()
        const entry = { card: card.id, by: 'model', text, title, tags, day, ...originOf(call, text) } as const
        return addOnce(
          call,
          { kind: 'diary', ...entry },
          t('写好了。', 'Written.'),
          t('这一篇已经写过了。', 'That entry is already there.'),
        )
      },
    },
    list: { run: (call, args) => listPage(call, entriesOf(call, args.day).sort(newestFirst), args) },
    read: {
      run(call, args) {
        if (args.id || !args.day) return withHistory(call, readable(call, need(args, 'id'), 'diary'), args)
        const entries = entriesOf(call, args.day).sort(oldestFirst)
        if (entries.length === 0) return call.t('这一天没有日记。', 'There is no entry for that day.')
        for (const entry of entries) call.shown.push(entry)
        return textPage(call, entries.map((entry) => itemOf(entry, call)).join('\n'), args)
      },
    },
    delete: { writes: 'all', run: (call, args) => moveToTrash(call, need(args, 'id'), 'diary') },
  },
})
